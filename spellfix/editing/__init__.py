"""An open document, with no user interface: its text, findings, undo and saving."""
