"""From the paths on a command line to the files to check, each with all that checking it needs."""

import os
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from spellfix import formats
from spellfix.checker import Checker
from spellfix.errors import FileError, FormatError, NotTextError, SettingsError, SpellfixError
from spellfix.files.reading import STANDARD_INPUT, TextFile
from spellfix.project.settings import ancestry, is_repository
from spellfix.project.walk import is_a_tools_own, is_generated, walk
from spellfix.project.workspace import Workspace, absolute, folder_of
from spellfix.types import Finding

if TYPE_CHECKING:
    from spellfix.project.history import Revision


class Target(NamedTuple):
    path: str
    insisted: bool  # It was named, so it is checked whatever it looks like.
    size: int = 0  # in bytes, as a guess at the work ahead


@dataclass(frozen=True)
class Job:
    file: TextFile
    format: str
    checker: Checker
    lines: Container[int] | None = None  # the only ones to report

    def wanted(self, findings: Iterator[Finding]) -> Iterator[Finding]:
        return filter(self._is_wanted, findings)

    def _is_wanted(self, finding: Finding) -> bool:
        rows = range(finding.line, finding.line + finding.text.count("\n") + 1)
        return self.lines is None or any(row in self.lines for row in rows)


@contextmanager
def naming(path: str) -> Iterator[None]:
    """A text that is not in its format is a file that cannot be checked."""
    try:
        yield
    except FormatError as error:
        raise FileError(f"{path}: {error}") from error


class Jobs:
    def __init__(
        self,
        workspace: Workspace,
        since: str | None = None,
        on_skip: Callable[[str, str], object] = lambda path, why: None,
        read: Callable[[str], TextFile] = TextFile.read,
    ) -> None:
        self._workspace, self._since, self._on_skip = workspace, since, on_skip
        self._read = read

    def targets(self, paths: Sequence[str]) -> Iterator[Target | FileError]:
        """Each file once, however many names it is given by."""
        seen = set[object]()
        for target in (target for path in paths for target in self._under(path)):
            key: object = target
            if isinstance(target, Target) and target.path != STANDARD_INPUT:
                with suppress(OSError):
                    status = os.stat(target.path)
                    key = status.st_dev, status.st_ino or os.path.realpath(target.path)
                    target = target._replace(size=status.st_size)
            if key not in seen:
                seen.add(key)
                yield target

    def opened(self, targets: Iterable[Target | FileError]) -> Iterator[Job | SpellfixError]:
        """Errors take their turn, so that reading ahead changes nothing in what is reported."""
        for target in targets:
            try:
                if job := self._open(target) if isinstance(target, Target) else target:
                    yield job
            except SpellfixError as error:
                yield error

    def _open(self, target: Target) -> Job | None:
        """None if the file turns out to be one to skip."""
        path = Path(target.path)
        if not target.insisted and path.suffix and not self._workspace.format(path, ""):
            return self._skip(path, "no known format")
        try:
            file = self._read(target.path)
        except FileError as error:
            is_wanted = not isinstance(error, NotTextError) and self._workspace.format(path, "")
            if target.insisted or is_wanted or not os.path.lexists(path):
                raise
            return self._skip(path, "not text")
        return self._job(file, target.insisted)

    def _job(self, file: TextFile, insisted: bool) -> Job | None:
        path = Path(file.path)
        format_ = self._workspace.format(path, head := file.content[:2000])
        if not insisted and (not format_ or is_generated(head)):
            return self._skip(path, "generated" if format_ else "no known format")
        lines = None
        if self._since is not None:
            if file.path == STANDARD_INPUT:
                raise SettingsError("--since needs files, not standard input")
            lines = _revision(path.resolve().parent, self._since).changed_lines(path, file.text)
            if not lines:
                return self._skip(path, "unchanged")
        return Job(file, format_ or formats.TEXT, self._workspace.checker(folder_of(path)), lines)

    def _under(self, name: str) -> Iterator[Target | FileError]:
        path, workspace = Path(name), self._workspace
        forced = (
            workspace.options.force_exclude or workspace.settings(folder_of(path)).force_exclude
        )
        if name == STANDARD_INPUT:
            yield Target(name, insisted=True)
        elif forced and self._is_unwanted_by_name(path):
            return
        elif name and os.path.isdir(path):
            for found in walk(path, lambda entry: self._is_unwanted(entry, path)):
                yield Target(str(found), insisted=False) if isinstance(found, Path) else found
        else:
            yield Target(name, insisted=not forced)

    def _is_unwanted_by_name(self, path: Path) -> bool:
        """As a walk from the current folder would find."""
        above = [p for p in absolute(path).parents if Path.cwd() in p.parents]
        return any(self._is_unwanted(entry, folder_of(path)) for entry in (*above[::-1], path))

    def _is_unwanted(self, path: Path, root: Path) -> bool:
        why = "excluded" if self._workspace.excludes(path, root) else None
        if why := why or ("a tool's own" if is_a_tools_own(path) else None):
            self._on_skip(str(path), why)
        return bool(why)

    def _skip(self, path: Path, why: str) -> Job | None:
        self._on_skip(str(path), why)
        return None


def _revision(folder: Path, name: str) -> "Revision":
    repository = next(filter(is_repository, ancestry(folder)), None)
    if not repository:
        raise SettingsError(f"--since {name}: {folder} is not in a git repository")
    return _revision_in(repository, name)


@cache
def _revision_in(repository: Path, name: str) -> "Revision":
    from spellfix.project.history import Revision

    return Revision(repository, name)
