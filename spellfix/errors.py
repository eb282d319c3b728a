"""The errors that bad input can cause. Each has a message that can be shown to a user."""


class SpellfixError(Exception):
    """The base class of every error that spellfix raises on purpose."""


class ModelError(SpellfixError):
    """A model file is missing, damaged, out of date, or from a newer release."""


class FileError(SpellfixError):
    """A file cannot be read as text, or cannot be written safely."""


class NotTextError(FileError):
    """A file is binary."""


class ChangedError(FileError):
    """Something else wrote a file after it was read."""


class UnencodableError(FileError):
    """A file's encoding cannot hold a character."""

    def __init__(self, path: str, codec: str, character: str) -> None:
        super().__init__(f"{path}: left alone: {codec} has no {character}")
        self.character = character


class FormatError(SpellfixError):
    """A format is unknown, or a text is not in the format that it was said to be."""


class GitError(SpellfixError):
    """Git is missing, or one of its commands failed."""


class WorkerError(SpellfixError):
    """A worker process died before it finished its task."""


class SettingsError(SpellfixError):
    """A settings file, word list or revision is wrong, so the files under it cannot be checked."""
