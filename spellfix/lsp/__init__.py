"""The language server: another editor's view of `editing/`."""
