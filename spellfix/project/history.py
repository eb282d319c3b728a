"""Which lines have changed since a git revision."""

import hashlib
from collections import Counter
from functools import cached_property
from pathlib import Path

from rapidfuzz.distance import Postfix

from spellfix import office
from spellfix.errors import FileError, GitError, SettingsError
from spellfix.files.reading import TextFile
from spellfix.project.boundary import repository_of
from spellfix.project.git import git, git_fields
from spellfix.text.positions import LINE_END

_SUBMODULE = "160000"  # its mode, in a tree or the index


class History:
    """The revision that the user named, in each repository that a run comes to."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._revisions: dict[Path, _Revision | SettingsError] = {}

    def changed_lines(self, file: TextFile) -> set[int]:
        """Return their numbers, from 1. A line that only moved has not changed."""
        path = Path(file.path).resolve()
        if not (repository := repository_of(path.parent)):
            raise SettingsError(f"--since {self._name}: {path.parent} is not in a git repository")
        try:
            old = self._revision(repository).old_text(path, file)
        except GitError as error:
            raise FileError(
                f"{file.path}: git lacks what it needs to compare this with {self._name}; in a "
                f"partial clone, `git diff {self._name}` fetches that ({error})"
            ) from error
        return _new_lines([] if old is None else LINE_END.split(old), LINE_END.split(file.text))

    def _revision(self, repository: Path) -> "_Revision":
        """Git is asked once for each repository, even if it refuses."""
        if repository not in self._revisions:
            try:
                self._revisions[repository] = self._revision_in(repository)
            except SettingsError as error:
                self._revisions[repository] = error
        if isinstance(revision := self._revisions[repository], SettingsError):
            raise SettingsError(str(revision))
        return revision

    def _revision_in(self, repository: Path) -> "_Revision":
        """Seen from outside, a submodule is compared with the commit that its parent recorded."""
        parent = repository_of(repository.parent)
        is_inside = Path.cwd().is_relative_to(repository)
        if parent and not is_inside and _is_submodule(repository, parent):
            return _Revision(repository, self._revision(parent).old_object(repository, "commit"))
        name = self._name + "^{object}"
        try:
            commit = git(repository, "rev-parse", "--verify", "--end-of-options", name)
        except GitError as error:
            raise SettingsError(
                f"--since {self._name}: no such revision in {repository} ({error})"
            ) from error
        return _Revision(repository, commit.decode().strip())


class _Revision:
    """The files of one repository at one commit. With no commit, it has no files."""

    def __init__(self, repository: Path, commit: str | None) -> None:
        self._repository, self._commit = repository, commit

    def old_text(self, path: Path, file: TextFile) -> str | None:
        """Return the text that a file had, or None if the file is new."""
        if not (blob := self.old_object(path, "blob")):
            return None
        if blob == _blob_id(file.data, like=blob):
            return file.text
        data = git(self._repository, "cat-file", "blob", blob)
        try:
            return office.decode(file.path, data).text
        except FileError:  # One bad byte, since mended, must not make every line new.
            return data.decode(file.codec, "replace").removeprefix("\ufeff")

    def old_object(self, path: Path, kind: str) -> str | None:
        """Return the id of the blob or commit that was at a path, or was renamed to it."""
        if not self._commit:
            return None
        name = path.relative_to(self._repository).as_posix()
        old_name = name if name in self._objects else self._old_names.get(name, name)
        old_kind, object_id = self._objects.get(old_name, (None, None))
        return object_id if old_kind == kind else None

    @cached_property
    def _objects(self) -> dict[str, list[str]]:
        """The kind and the id of each path's object."""
        rows = git_fields(self._repository, "ls-tree", "-r", str(self._commit))
        return {name: facts.split()[1:] for facts, name in (row.split("\t", 1) for row in rows)}

    @cached_property
    def _old_names(self) -> dict[str, str]:
        options = "--cached", "-M", "--diff-filter=R", "--name-status", "--ignore-submodules=dirty"
        fields = git_fields(self._repository, "diff-index", *options, str(self._commit), "--")
        return dict(zip(fields[2::3], fields[1::3], strict=True))


def _is_submodule(repository: Path, parent: Path) -> bool:
    try:
        entries = git_fields(parent, "ls-files", "--stage", "--", str(repository))
    except GitError:
        return False
    return any(entry.startswith(_SUBMODULE) for entry in entries)


def _blob_id(data: bytes, like: str) -> str:
    """Hash bytes as git does, which spares a process for each file that has not changed."""
    digest = hashlib.new("sha1" if len(like) == 40 else "sha256", usedforsecurity=False)
    digest.update(b"blob %d\0" % len(data))
    digest.update(data)
    return digest.hexdigest()


def _new_lines(old: list[str], new: list[str]) -> set[int]:
    same_end = Postfix.similarity(old, new)
    unmatched, changed = Counter(old[: len(old) - same_end]), set()
    for number, line in enumerate(new[: len(new) - same_end], 1):
        unmatched[line] -= 1
        if unmatched[line] < 0:
            changed.add(number)
    return changed
