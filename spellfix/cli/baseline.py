"""accept today's findings, so that only new ones are reported

They are recorded in spellfix-baseline.toml, for you to commit. Running it again replaces the
entries of the files that it checks, and drops those of files that are gone."""

import argparse
import os
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from spellfix.cli import selection
from spellfix.cli.terminal import Exit, Progress
from spellfix.errors import SettingsError
from spellfix.files.reading import STANDARD_INPUT
from spellfix.project.baseline import Baseline, Entries
from spellfix.project.boundary import ancestry
from spellfix.project.jobs import Job
from spellfix.project.workspace import Workspace, absolute, folder_of
from spellfix.report.text import counted, printable
from spellfix.types import Finding


def add_arguments(parser: argparse.ArgumentParser) -> None:
    selection.add_paths(parser, "a file or a folder")
    selection.add_arguments(parser)


def run(args: argparse.Namespace) -> Exit:
    if args.since is not None or STANDARD_INPUT in args.paths:
        raise SettingsError("a baseline records whole files, so it takes neither --since nor -")
    # The baseline is shared, so it must hold what CI finds without this user's own words.
    options = selection.options_of(args)._replace(uses_field=False, uses_personal_list=False)
    workspace = Workspace(options._replace(uses_baseline=False))
    recording = _Recording(workspace, [absolute(Path(path)) for path in args.paths or [os.curdir]])
    return selection.each_job(args, recording.add, recording.save, workspace=workspace)


class _Recording:
    """The findings under some paths, on their way into the baselines that they belong in."""

    def __init__(self, workspace: Workspace, roots: Sequence[Path]) -> None:
        self._workspace, self._roots = workspace, set(roots)
        self._folders = [root for root in roots if os.path.isdir(root)]
        self._found = defaultdict[Path, Entries](dict)  # by the path of their baseline
        for folder in self._folders:  # It may hold stale entries, though no file is left to check.
            self._found.setdefault(self._baseline_for(folder).path, {})

    def add(self, job: Job, findings: Iterator[Finding], progress: Progress) -> Exit:
        path = Path(job.file.path)
        baseline, policy = self._baseline_for(folder_of(path)), self._workspace.policy(path)
        places = [policy.place(job.file.in_whole_text(f), job.file.content) for f in findings]
        self._found[baseline.path][baseline.name_of(path)] = places
        return Exit.CLEAN

    def save(self) -> None:
        due = [p for p, found in self._found.items() if p.exists() or any(found.values())]
        for path in due:
            changes = Counter[str]()
            Baseline(path).change(partial(self._merge, path, changes))
            total = f"{os.path.relpath(path)} accepts {counted(changes['total'], 'finding')}"
            print(
                printable(f"{total}: {changes['added']:,} added, {changes['dropped']:,} dropped.")
            )
        if not due:
            print("No findings to record.")

    def _merge(self, path: Path, changes: Counter[str], entries: Entries) -> None:
        gone: Entries = {name: [] for name in entries if self._is_gone(path.parent / name)}
        for name, places in (gone | self._found[path]).items():
            old, new = Counter(entries.get(name, [])), Counter(places)
            changes.update(added=(new - old).total(), dropped=(old - new).total())
            entries[name] = places
        changes["total"] = sum(map(len, entries.values()))

    def _is_gone(self, file: Path) -> bool:
        return not os.path.lexists(file) and not self._roots.isdisjoint(file.parents)

    def _baseline_for(self, folder: Path) -> Baseline:
        """Return the nearest baseline. A new one goes high enough to serve all the run's files."""
        own, above = self._workspace.baseline(folder), [*ancestry(folder)]
        if own.path.exists():
            return own
        tops = (
            self._workspace.baseline(top) for top in (Path.cwd(), *self._folders) if top in above
        )
        return next(tops, own)
