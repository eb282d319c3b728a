"""Find the files of a tree that people wrote."""

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from spellfix.errors import FileError
from spellfix.project.settings import ancestry, is_repository
from spellfix.project.wordlists import PROJECT_LIST

_TOOLS_FOLDERS = {".git", ".hg", ".svn", ".jj", ".ipynb_checkpoints", "__pycache__", "node_modules"}
_TOOLS_MARKS = "pyvenv.cfg", "CACHEDIR.TAG", "conda-meta"  # in an environment or a cache
_TOOLS_FILES = re.compile(
    r"[.-]lock(?:file|\.\w+)?$|\.min\.\w+$|^(?:go\.sum|npm-shrinkwrap\.json)$|\.egg-info$"
    rf"|^{re.escape(PROJECT_LIST)}$"
)
_GENERATED = re.compile(
    r"(?i)@generated\b|\bgenerated\b[^`]{0,300}\bdo not (?:edit|modify)"
    r"|\bdo not (?:edit|modify)\b[^`]{0,300}\bgenerated\b"
    r"|\bthis file (?:is|was|has been) (?:auto-?|automatically )?generated"
    r"|(?m:^\W*(?:auto-?|automatically )generated (?:by|from|file)\b)"
)


def is_a_tools_own(path: Path) -> bool:
    """Whether a file or folder is kept by some program, as lock files and environments are."""
    if path.name in _TOOLS_FOLDERS or _TOOLS_FILES.search(path.name):
        return True
    return any(os.path.lexists(path / mark) for mark in _TOOLS_MARKS)


def is_generated(text: str) -> bool:
    """Whether a file says so at its top."""
    return bool(_GENERATED.search("\n".join(text[:2000].splitlines()[:10])))


def walk(folder: Path, unwanted: Callable[[Path], bool]) -> Iterator[Path | FileError]:
    """The regular files that git would not ignore, in order. No link is followed."""
    import rignore

    failures: list[Exception] = []

    def is_pruned(path: Path) -> bool:
        try:
            return bool(failures) or os.path.islink(path) or unwanted(path)
        except Exception as error:  # The walker would print it, and go on.
            failures.append(error)
            return True

    walker = rignore.walk(
        folder,
        ignore_hidden=False,
        # Outside a repository a .gitignore still counts, but inside one, none from above it does.
        require_git=any(map(is_repository, ancestry(folder.resolve()))),
        should_exclude_entry=is_pruned,
    )
    found = []
    while True:
        try:
            found.append(next(walker))
        except StopIteration:
            break
        except OSError as error:
            yield FileError(str(error))
    if failures:
        raise failures[0]
    yield from sorted(path for path in found if path and os.path.isfile(path))
