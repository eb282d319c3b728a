"""Decode a whole text at once, with spaces as edits. Start reading at `decoder.py`."""
