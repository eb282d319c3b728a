"""apply the corrections that are safe to make automatically, and report the rest

Exit status: 0 if nothing is left to correct, 1 if something is, 2 if a file could not be read or
written."""

import argparse
import os
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from spellfix import office
from spellfix.cli import selection
from spellfix.cli.terminal import Exit, Progress, complain, output, style, tell
from spellfix.errors import SettingsError
from spellfix.files.reading import STANDARD_INPUT, TextFile, read_bytes
from spellfix.files.writing import overwrite
from spellfix.office import OfficeFile
from spellfix.project.jobs import Job
from spellfix.report.patch import changed_sentences, patch
from spellfix.report.text import counted
from spellfix.types import Finding


def add_arguments(parser: argparse.ArgumentParser) -> None:
    selection.add_paths(
        parser, "a file, a folder, or - to filter standard input to standard output"
    )
    parser.add_argument(
        "--diff",
        action="store_true",
        help="change nothing; print a patch for git apply, or an office file's changed sentences",
    )
    selection.add_arguments(parser)


def run(args: argparse.Namespace) -> Exit:
    fixer = _Fixer(args.diff, filters=STANDARD_INPUT in args.paths)
    if fixer.filters and len(args.paths) > 1:
        raise SettingsError("standard input cannot be fixed together with files")
    if fixer.filters:
        return _filter(args, fixer)
    return selection.each_job(args, fixer.fix, fixer.sum_up)


class _Fixer:
    """Writes the automatic fixes to each file, a patch or standard output, and reports them."""

    def __init__(self, diff: bool, filters: bool) -> None:
        self.diff, self.filters = diff, filters
        self.has_delivered = False
        self._report = sys.stderr if diff or filters else sys.stdout
        self._style = style(self._report)
        self._fixed = "would fix" if diff else "fixed"
        self._counts: Counter[bool] = Counter()  # by `autofix`

    def fix(self, job: Job, found: Iterator[Finding], progress: Progress) -> Exit:
        file, findings = job.file, list(found)
        edits = file.automatic_edits(findings)
        if findings:
            progress.make_room()
        self._deliver(file, file.edited(edits) if edits else file.data, findings)
        if findings:
            tell("\n".join(map(self._line, findings)), self._report)
        self._counts.update(finding.autofix for finding in findings)
        if findings and isinstance(file, OfficeFile) and file.read_only:
            complain(f"{file.path}: left alone: {file.read_only}")
        remaining = len(findings) - (0 if self.diff else len(edits))
        return Exit.FINDINGS if remaining else Exit.CLEAN

    def sum_up(self) -> None:
        if self._counts:
            fixed = f"{self._fixed.capitalize()} {counted(self._counts[True], 'error')}"
            tell(f"{fixed}; {self._counts[False]} left for you.", self._report)

    def _line(self, finding: Finding) -> str:
        place = self._style.place(finding)
        if finding.autofix:
            return f"{place} {self._fixed} {self._style.advice(finding, alternatives=0)}"
        return f"{place} left {self._style.advice(finding)}"

    def _deliver(self, file: TextFile, data: bytes, findings: list[Finding]) -> None:
        self.has_delivered = True
        if self.diff and isinstance(file, OfficeFile):
            output(changed_sentences(findings))
        elif self.diff:
            output(patch(_patch_name(file.path), file.data, data) if data != file.data else [])
        elif self.filters:
            output([data])
        elif data != file.data:
            overwrite(file.path, file.data, data)


def _patch_name(path: str) -> str:
    """Return the real path from the current folder, since git applies nothing through a link."""
    real = os.path.realpath(path)
    with suppress(ValueError):  # On Windows, no relative path leads to another drive.
        real = os.path.relpath(real)
    return real.replace(os.path.sep, "/")


def _filter(args: argparse.Namespace, fixer: _Fixer) -> Exit:
    """Fix standard input. If that fails it is passed on unchanged, or an editor would lose it."""
    data = read_bytes(STANDARD_INPUT)
    try:
        return selection.each_job(args, fixer.fix, fixer.sum_up, partial(office.decode, data=data))
    finally:
        output([data] if not (fixer.has_delivered or args.diff) else [])
