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
_GENERATED = (
    r"(?i)@generated\b|\bgenerated\b[^`]{0,300}\bdo not (?:edit|modify)"
    r"|\bdo not (?:edit|modify)\b[^`]{0,300}\bgenerated\b"
    r"|\bthis file (?:is|was|has been) (?:auto-?|automatically )?generated"
    r"|(?m:^\W*(?:auto-?|automatically )generated (?:by|from|file)\b)"
)


def is_a_tools_own(path: Path) -> bool:
    """Whether a file or folder is kept by some program, as lock files and environments are."""
    if path.name in _TOOLS_FOLDERS or _TOOLS_FILES.search(path.name):
        return True
    return os.path.isdir(path) and any(os.path.lexists(path / mark) for mark in _TOOLS_MARKS)


def is_generated(text: str) -> bool:
    """Whether a file says so at its top."""
    head = "\n".join(text[:2000].splitlines()[:10])
    return "generated" in head.lower() and bool(re.search(_GENERATED, head))


def walk(folder: Path, unwanted: Callable[[Path], bool]) -> Iterator[Path | FileError]:
    """The regular files that git would not ignore, in order. No link is followed."""
    # Outside a repository a .gitignore still counts, but inside one, none from above it does.
    in_repository = any(map(is_repository, ancestry(folder.resolve())))
    pending = [folder]
    while pending:
        path = pending.pop()
        if not _is_unicode(path):
            yield FileError(f"{path}: a walk cannot take a name that is not UTF-8; name the file")
        elif os.path.isdir(path):
            try:
                entries = sorted(_not_ignored(path, in_repository))
            except OSError as error:
                yield FileError(f"{path}: {error.strerror or error}")
                continue
            pending += reversed([e for e in entries if not (os.path.islink(e) or unwanted(e))])
        elif os.path.isfile(path):
            yield path


def _not_ignored(folder: Path, in_repository: bool) -> set[Path]:
    import rignore

    walker = rignore.walk(folder, ignore_hidden=False, require_git=in_repository, max_depth=1)
    entries: set[Path] = set()
    while True:
        try:
            entries.add(next(walker) or folder)
        except StopIteration:
            return entries - {folder}
        except ValueError:  # It does not say which name it could not take.
            entries.update(path for path in folder.iterdir() if not _is_unicode(path))


def _is_unicode(path: Path) -> bool:
    return not re.search("[\ud800-\udfff]", str(path))
