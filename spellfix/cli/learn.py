"""learn the terms and phrasing of your documents

From then on their terms pass and are suggested, and their phrasing guides ranking and word
prediction. Learning again replaces what was learned."""

import argparse
from pathlib import Path

from spellfix.cli import selection
from spellfix.cli.tally import Tally
from spellfix.cli.terminal import Exit, progress_bar
from spellfix.document import Document
from spellfix.errors import FileError, SettingsError, SpellfixError
from spellfix.project.boundary import ancestry
from spellfix.project.faults import blamed_on
from spellfix.project.jobs import Jobs
from spellfix.project.walk import Skipped
from spellfix.project.workspace import Workspace, field_path
from spellfix.report.text import counted, printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="a file or a folder")
    parser.add_argument(
        "--personal",
        action="store_true",
        help="use what is learned for all your files, not only this project's",
    )
    parser.add_argument("--forget", action="store_true", help="delete what was learned")
    selection.add_choice_of_files(parser)


def run(args: argparse.Namespace) -> Exit:
    if bool(args.paths) == args.forget:
        raise SettingsError("give either the documents to learn from, or --forget")
    workspace = Workspace(selection.options_of(args)._replace(uses_field=False, deep=False))
    project = None if args.personal else workspace.project(Path.cwd())
    try:
        return _forget(project) if args.forget else _learn(args, workspace, project)
    except OSError as error:
        raise FileError(f"{error.filename}: {error.strerror}") from error


def _learn(args: argparse.Namespace, workspace: Workspace, project: Path | None) -> Exit:
    from spellfix.learning import learn_from

    documents, tally = [], Tally(args.verbose)
    jobs = Jobs(workspace, args.since)
    for job in jobs.opened(jobs.targets(args.paths)):
        try:
            if isinstance(job, SpellfixError):
                raise job
            if isinstance(job, Skipped):
                tally.skip(*job)
                continue
            with blamed_on(job.file.path):
                documents.append(Document(job.source[:], job.format))
        except FileError as error:
            tally.fail(error)
    with progress_bar(size := sum(len(document.source) for document in documents)) as progress:
        progress.begin(size)
        field = learn_from(documents, workspace.checker(Path.cwd()), progress.advance)
    path = field_path(project)
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    field.save(path)
    for line in (
        f"Learned {counted(len(field.terms), 'term')} and the phrasing of "
        f"{counted(len(documents), 'file')} (weight {field.weight:.2f}), for "
        + (f"use in {project}." if project else "use everywhere."),
        f"It is stored in {path}, and holds fragments of the text.",
        f"To delete it: spellfix learn --forget{' --personal' * args.personal}",
    ):
        print(printable(line))
    return Exit.ERROR if tally.failed else Exit.CLEAN


def _forget(project: Path | None) -> Exit:
    """Delete the field that applies here, which may have been learned in a folder above."""
    paths = map(field_path, ancestry(project) if project else [None])
    if path := next((path for path in paths if path.exists()), None):
        path.unlink()
        print(printable(f"Deleted {path}"))
    else:
        print(printable(f"Nothing was learned for {project or 'use everywhere'}."))
    return Exit.CLEAN
