"""Find the files of a tree that people wrote."""

import os
import re
from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple

from spellfix.errors import FileError, GitError, SpellfixError
from spellfix.project.baseline import BASELINE
from spellfix.project.boundary import repository_of
from spellfix.project.wordlists import PROJECT_LIST

_TOOLS_FOLDERS = {".git", ".hg", ".svn", ".jj", ".ipynb_checkpoints", "__pycache__", "node_modules"}
_TOOLS_MARKS = "pyvenv.cfg", "CACHEDIR.TAG", "conda-meta"  # in an environment or a cache
_TOOLS_FILES = re.compile(
    r"[.-]lock(?:file|\.\w+)?$|\.min\.\w+$|^(?:go\.sum|npm-shrinkwrap\.json)$|\.egg-info$"
    rf"|^{re.escape(PROJECT_LIST)}$|^{re.escape(BASELINE)}$"
    r"|^~\$|^\.~lock\..*#$"  # Word and LibreOffice keep these beside an open document.
)
_VENDORED = (
    r"(?i)[_.]?(?:vendor(?:ed|s)?|(?:third|3rd)[-_]?party)|bower_components|jspm_packages"
    r"|(?:site|dist)-packages|\.yarn|(?-i:Godeps)"
)
_GENERATED = (
    r"(?i)@generated\b|\bgenerated\b[^`]{0,300}\bdo not (?:edit|modify)"
    r"|\bdo not (?:edit|modify)\b[^`]{0,300}\bgenerated\b"
    r"|\bthis file (?:is|was|has been) (?:auto-?|automatically )?generated"
    r"|(?m:^\W*(?:auto-?|automatically )generated (?:by|from|file)\b)"
    # A comment that names the tool, perhaps after the file's own name, as Autoconf and javadoc do.
    r"|(?m:^[ \t]*+(?:#|//|/\*|<!--|\.\\\")[ \t]*+(?:[\w-]++\.[\w.]++ ++)?"
    r"generated (?:automatically |from \S++ )?by\b)"
)


class Skip(StrEnum):
    """Why a file or folder was not checked."""

    IGNORED = "ignored"
    EXCLUDED = "excluded"
    TOOL = "kept by a tool"
    VENDORED = "vendored"
    GENERATED = "generated"
    LINK = "linked"
    UNKNOWN = "of no known format"
    NOT_TEXT = "not text"
    NOT_ENGLISH = "not English"
    UNCHANGED = "unchanged"


class Skipped(NamedTuple):
    """A file or folder that was not checked."""

    path: Path
    why: Skip


def is_a_tools_own(path: Path, is_folder: bool) -> bool:
    """Say whether a file or folder is kept by some program, as lock files and environments are."""
    if path.name in _TOOLS_FOLDERS or _TOOLS_FILES.search(path.name):
        return True
    return is_folder and any(os.path.lexists(path / mark) for mark in _TOOLS_MARKS)


def is_vendored(folder: Path) -> bool:
    """Say whether a folder's name shows that it holds copies of other people's code."""
    return bool(re.fullmatch(_VENDORED, folder.name))


def is_generated(head: str) -> bool:
    """Say whether the top of a file declares that a program wrote it."""
    head = "\n".join(head.splitlines()[:10])
    return "generated" in head.lower() and bool(re.search(_GENERATED, head))


class _Folder(NamedTuple):
    """A folder that a walk has yet to enter."""

    path: Path
    is_ignored: bool  # Only what git tracks in it is wanted.


_Found = Path | Skipped | SpellfixError


class Walk:
    """The regular files under a folder that git would not ignore, in order. No link is followed.

    What is skipped, and what cannot be listed, is yielded in its place among the files.
    `reason_to_skip` is asked about each path, and is told whether that is a folder.
    """

    def __init__(self, root: Path, reason_to_skip: Callable[[Path, bool], Skip | None]) -> None:
        self._root, self._reason_to_skip = root, reason_to_skip
        self._tracked = cache(_tracked_though_ignored)
        self._check_ignore_files = cache(_check_ignore_files)

    def __iter__(self) -> Iterator[_Found]:
        pending: list[_Found | _Folder] = [_Folder(self._root, is_ignored=False)]
        while pending:
            found = pending.pop()
            path = found.path if isinstance(found, _Folder) else found
            if isinstance(path, Path) and not _is_unicode(str(path)):
                yield FileError(f"{path}: a walk cannot take a name that is not UTF-8; name it")
            elif isinstance(found, _Folder):
                try:
                    pending += reversed(list(self._entries(*found)))
                except OSError as error:
                    yield FileError(f"{path}: {error.strerror or error}")
                except SpellfixError as error:  # Its settings or patterns cannot be read.
                    yield error
            else:
                yield found

    def _entries(self, folder: Path, is_ignored: bool) -> Iterator[_Found | _Folder]:
        with os.scandir(folder) as listing:
            entries = {entry.name: entry for entry in listing if entry.name != ".git"}
        folders = {name for name, entry in entries.items() if entry.is_dir(follow_symlinks=False)}
        real = folder.resolve()
        # To list a folder, rignore reads the patterns above it, in it, and just below it.
        for near in *real.parents, real, *(real / name for name in folders):
            self._check_ignore_files(near)
        repository = repository_of(real)
        is_ignored = is_ignored and real != repository
        # Outside a repository a .gitignore still counts, but inside one, none from above it does.
        kept = set() if is_ignored else _not_ignored(folder, require_git=bool(repository))
        tracked = set[str]()
        if repository and entries.keys() - kept and real in self._tracked(repository):
            # Tracking outranks git's patterns, but not those in .ignore.
            tracked = self._tracked(repository)[real] & _not_ignored(folder, by_git=False)
        for name in sorted(entries):
            path, entry = folder / name, entries[name]
            if name not in kept and name not in tracked and (is_ignored or _is_unicode(name)):
                yield Skipped(path, Skip.IGNORED)
            elif entry.is_symlink():
                yield Skipped(path, Skip.LINK)
            elif why := self._reason_to_skip(path, name in folders):
                yield Skipped(path, why)
            elif name in folders:
                yield _Folder(path, is_ignored=name not in kept)
            else:
                yield path if entry.is_file() else Skipped(path, Skip.NOT_TEXT)


def _check_ignore_files(folder: Path) -> None:
    """Refuse a pipe, or a link to a device such as /dev/zero, which rignore would read for ever."""
    for path in folder / ".gitignore", folder / ".ignore":
        if os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path)):
            raise FileError(f"{path}: not a regular file, so the folders around it are not walked")


def _not_ignored(folder: Path, *, require_git: bool = True, by_git: bool = True) -> set[str]:
    """Return the names in a folder that match no pattern, less those that are not UTF-8."""
    import rignore

    walker = rignore.walk(
        folder,
        max_depth=1,
        ignore_hidden=False,
        require_git=require_git,
        read_git_ignore=by_git,
        read_git_exclude=by_git,
        read_global_git_ignore=by_git,
    )
    names = set[str]()
    while True:
        try:
            if (path := next(walker)) and path != folder:
                names.add(path.name)
        except StopIteration:
            return names
        except ValueError:  # This name is not UTF-8.
            continue


def _tracked_though_ignored(repository: Path) -> dict[Path, set[str]]:
    """Return, for each folder, the names in it that lead to a file which git tracks regardless."""
    from spellfix.project.git import git_fields

    try:
        files = git_fields(repository, "ls-files", "--cached", "--ignored", "--exclude-standard")
    except GitError:
        return {}
    names: dict[Path, set[str]] = {}
    for file in map(Path, files):
        for path in file, *file.parents[:-1]:
            names.setdefault(repository / path.parent, set()).add(path.name)
    return names


def _is_unicode(name: str) -> bool:
    return name.isascii() or not re.search("[\ud800-\udfff]", name)
