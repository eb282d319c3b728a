"""Folders of files: their settings, word lists, and which of them to check."""
