"""Failures that are the input's fault, each with a message fit to show a user."""


class SpellfixError(Exception):
    """Base of every error that spellfix raises on purpose."""


class ModelError(SpellfixError):
    """A model file is missing, damaged, or from a newer release."""


class FileError(SpellfixError):
    """A file cannot be read as text."""
