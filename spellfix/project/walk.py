"""Find the files of a tree that people wrote."""

import os
import re
from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import cache
from pathlib import Path

from spellfix.errors import FileError, GitError, SpellfixError
from spellfix.project.baseline import BASELINE
from spellfix.project.boundary import is_repository, repository_of
from spellfix.project.wordlists import PROJECT_LIST

_TOOLS_FOLDERS = {".git", ".hg", ".svn", ".jj", ".ipynb_checkpoints", "__pycache__", "node_modules"}
_TOOLS_MARKS = "pyvenv.cfg", "CACHEDIR.TAG", "conda-meta"  # in an environment or a cache
_TOOLS_FILES = re.compile(
    r"[.-]lock(?:file|\.\w+)?$|\.min\.\w+$|^(?:go\.sum|npm-shrinkwrap\.json)$|\.egg-info$"
    rf"|^{re.escape(PROJECT_LIST)}$|^{re.escape(BASELINE)}$"
    r"|^~\$|^\.~lock\..*#$"  # Word and LibreOffice keep these beside an open document.
)
_VENDORED = re.compile(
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


def is_a_tools_own(path: Path) -> bool:
    """Whether a file or folder is kept by some program, as lock files and environments are."""
    if path.name in _TOOLS_FOLDERS or _TOOLS_FILES.search(path.name):
        return True
    return os.path.isdir(path) and any(os.path.lexists(path / mark) for mark in _TOOLS_MARKS)


def is_vendored(path: Path) -> bool:
    """Whether this is a folder whose name says that it holds copies of other people's code."""
    return bool(_VENDORED.fullmatch(path.name)) and os.path.isdir(path)


def is_generated(text: str) -> bool:
    """Whether a file says so at its top."""
    head = "\n".join(text[:2000].splitlines()[:10])
    return "generated" in head.lower() and bool(re.search(_GENERATED, head))


class Walk:
    """The regular files under a folder that git would not ignore, in order. No link is followed."""

    def __init__(
        self,
        root: Path,
        is_unwanted: Callable[[Path], bool],
        on_skip: Callable[[Path, Skip], object],
    ) -> None:
        self._root, self._is_unwanted, self._on_skip = root, is_unwanted, on_skip
        self._tracked = cache(_tracked_though_ignored)
        self._check_ignore_files = cache(_check_ignore_files)

    def __iter__(self) -> Iterator[Path | SpellfixError]:
        pending = [(self._root, False)]  # each with whether only what git tracks in it is wanted
        while pending:
            path, is_ignored = pending.pop()
            if not _is_unicode(str(path)):
                yield FileError(f"{path}: a walk cannot take a name that is not UTF-8; name it")
            elif os.path.isdir(path):
                try:
                    pending += reversed(list(self._entries(path, is_ignored)))
                except OSError as error:
                    yield FileError(f"{path}: {error.strerror or error}")
                except SpellfixError as error:  # Its settings or patterns cannot be read.
                    yield error
            elif os.path.isfile(path):
                yield path
            else:
                self._on_skip(path, Skip.NOT_TEXT)

    def _entries(self, folder: Path, is_ignored: bool) -> Iterator[tuple[Path, bool]]:
        real = folder.resolve()
        with os.scandir(folder) as entries:
            is_folder = {entry.name: entry.is_dir(follow_symlinks=False) for entry in entries}
        repository, names = repository_of(real), is_folder.keys() - {".git"}
        # To list a folder, rignore reads the patterns above it, in it, and just below it.
        for near in *real.parents, real, *(real / name for name in names if is_folder[name]):
            self._check_ignore_files(near)
        is_ignored = is_ignored and not is_repository(real)
        # Outside a repository a .gitignore still counts, but inside one, none from above it does.
        kept = set() if is_ignored else _not_ignored(folder, require_git=bool(repository))
        tracked = (
            self._tracked(repository).get(real, set()) if repository and names - kept else set()
        )
        if tracked:  # Tracking outranks git's patterns, but not those in .ignore.
            tracked = tracked & _not_ignored(folder, by_git=False)
        for name in sorted(names):
            path = folder / name
            if name not in kept and name not in tracked and (is_ignored or _is_unicode(name)):
                self._on_skip(path, Skip.IGNORED)
            elif os.path.islink(path):
                self._on_skip(path, Skip.LINK)
            elif not self._is_unwanted(path):
                yield path, name not in kept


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
    return not re.search("[\ud800-\udfff]", name)
