"""From the paths on a command line to the files to check, each with all that checking it needs."""

import os
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from spellfix import formats, office
from spellfix.checker import Checker
from spellfix.errors import FileError, GitError, NotTextError, SettingsError, SpellfixError
from spellfix.files.reading import STANDARD_INPUT, TextFile
from spellfix.office import OfficeFile
from spellfix.project.faults import blamed_on
from spellfix.project.policy import Policy
from spellfix.project.walk import Skip, Skipped, Walk, is_generated
from spellfix.project.workspace import Workspace, absolute, folder_of
from spellfix.text.lazy import Text
from spellfix.types import Finding

_HEAD = 2000  # characters of a file in which to look for its format, or for its generator

Unchecked = Skipped | SpellfixError  # what stands in the place of a file that is not checked


class Target(NamedTuple):
    """A file that has been found, but not yet opened."""

    path: str
    insisted: bool  # It was named, so it is checked whatever it looks like.
    size: int = 0  # in bytes, as a guess at the work ahead


class Result(NamedTuple):
    """The result of checking one file."""

    findings: Iterable[Finding]
    is_english: bool  # Most of its prose is English.


class Job(NamedTuple):
    """An open file, with all that checking it needs."""

    file: TextFile
    format: formats.Format
    policy: Policy
    insisted: bool = True
    lines: Container[int] | None = None  # the only ones to report
    comment_marker: str | None = None  # of a commit message, if git's settings give one

    @property
    def checker(self) -> Checker:
        return self.policy.checker

    @property
    def source(self) -> Text:
        """The text to check. Its offsets are those of the file's text."""
        if not self.comment_marker:
            return self.file.content
        from spellfix.formats.commit import with_usual_marker

        return with_usual_marker(self.file.text, self.comment_marker)

    def wanted(self, findings: Iterator[Finding]) -> Iterator[Finding]:
        """Given all the file's findings, yield those to report, in the form that users see."""
        wanted = filter(self._is_wanted, self.policy.reported(findings, self.file.content))
        yield from self.file.located(wanted) if isinstance(self.file, OfficeFile) else wanted

    def _is_wanted(self, finding: Finding) -> bool:
        rows = range(finding.line, finding.line + finding.text.count("\n") + 1)
        return self.lines is None or any(row in self.lines for row in rows)


class Jobs:
    """Finds the files that paths stand for, and opens them."""

    def __init__(
        self,
        workspace: Workspace,
        since: str | None,
        read: Callable[[str], TextFile] = office.read,
    ) -> None:
        self._workspace, self._read = workspace, read
        self._history = None
        if since is not None:
            from spellfix.project.history import History  # Most runs need no git.

            self._history = History(since)

    def targets(self, paths: Sequence[str]) -> Iterator[Target | Unchecked]:
        """Yield each file once, however many names it is given by."""
        seen = set[object]()
        for target in (target for path in paths for target in self._under(path)):
            key: object = target
            if isinstance(target, Target) and target.path != STANDARD_INPUT:
                with suppress(OSError):
                    status = os.stat(target.path)
                    key = status.st_dev, status.st_ino or os.path.realpath(target.path)
                    target = Target(target.path, target.insisted, status.st_size)
            if key not in seen:
                seen.add(key)
                yield target

    def opened(self, targets: Iterable[Target | Unchecked]) -> Iterator[Job | Unchecked]:
        """Yield each open file, or why there is none, so that reading ahead changes no report."""
        return (self._outcome(each) if isinstance(each, Target) else each for each in targets)

    def _outcome(self, target: Target) -> Job | Unchecked:
        path = Path(target.path)
        try:
            with blamed_on(target.path):
                job = self._open(target, path)
        except SpellfixError as error:
            return error
        return job if isinstance(job, Job) else Skipped(path, job)

    def _open(self, target: Target, path: Path) -> Job | Skip:
        may_be_read = not path.suffix or formats.format_if_unknown(path.name, target.insisted)
        if not (may_be_read or self._has_known_name(path)):
            return Skip.UNKNOWN
        try:
            file = self._read(target.path)
        except FileError as error:
            is_wanted = not isinstance(error, NotTextError) and self._has_known_name(path)
            if target.insisted or is_wanted or not os.path.lexists(path):
                raise
            return Skip.NOT_TEXT
        return self._job(file, path, target.insisted)

    def _has_known_name(self, path: Path) -> bool:
        return office.is_named(path) or bool(self._workspace.format(path, ""))

    def _job(self, file: TextFile, path: Path, insisted: bool) -> Job | Skip:
        head, is_input = file.content[:_HEAD], file.path == STANDARD_INPUT
        format_ = (
            file.layout if isinstance(file, OfficeFile) else self._workspace.format(path, head)
        )
        format_ = format_ or (
            formats.TEXT if is_input else formats.format_if_unknown(path.name, insisted)
        )
        if not format_ or (not insisted and is_generated(head)):
            return Skip.GENERATED if format_ else Skip.UNKNOWN
        lines = None
        if self._history:
            if is_input:
                raise SettingsError("--since needs files, not standard input")
            if not (lines := self._history.changed_lines(file)):
                return Skip.UNCHANGED
        marker = _comment_marker(folder_of(path)) if format_ == "commit" else None
        return Job(file, format_, self._workspace.policy(path), insisted, lines, marker)

    def _under(self, name: str) -> Iterator[Target | Unchecked]:
        path, workspace = Path(name), self._workspace
        try:
            settings = workspace.settings(folder_of(path))
            forced = workspace.options.force_exclude or settings.force_exclude
            if name == STANDARD_INPUT:
                yield Target(name, insisted=True)
            elif forced and (skipped := self._skipped_by_name(path)):
                yield skipped
            elif name and os.path.isdir(path):
                for found in Walk(path, partial(workspace.reason_to_skip, root=path)):
                    yield Target(str(found), insisted=False) if isinstance(found, Path) else found
            else:
                yield Target(name, insisted=not forced)
        except SpellfixError as error:
            yield error

    def _skipped_by_name(self, path: Path) -> Skipped | None:
        """Find whether a walk from the current folder would skip this path, or a folder above."""
        above = [p for p in absolute(path).parents if Path.cwd() in p.parents]
        for entry in *reversed(above), path:
            if why := self._workspace.reason_to_skip(entry, os.path.isdir(entry), folder_of(path)):
                return Skipped(entry, why)
        return None


def _comment_marker(folder: Path) -> str | None:
    """Return what git's settings say starts a comment, unless they leave it to the message."""
    from spellfix.project.git import git_fields

    try:
        settings = git_fields(folder, "config", "--get-regexp", r"^core\.comment(char|string)$")
    except GitError:
        return None
    marker = settings[-1].partition("\n")[2]  # The two keys are one setting, so the last counts.
    return None if marker.lower() == "auto" else marker
