"""Change a word list or a baseline, which several programs may want to change at once."""

from collections.abc import Callable
from pathlib import Path

import platformdirs

from spellfix.errors import FileError
from spellfix.files.reading import read_bytes
from spellfix.files.writing import overwrite


def update(path: Path, change: Callable[[bytes], bytes]) -> None:
    """Replace a file's bytes, under a lock so that no change is lost. Readers need no lock.

    A missing file is made, and starts empty.
    """
    from filelock import FileLock

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        locks = platformdirs.user_cache_path("spellfix", appauthor=False, ensure_exists=True)
        with FileLock(locks / "words.lock"):
            if not path.exists():
                path.touch()
            if (new := change(old := read_bytes(str(path)))) != old:
                overwrite(path, old, new)
    except OSError as error:
        raise FileError(f"{error.filename or path}: {error.strerror}") from error
