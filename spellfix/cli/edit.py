"""write or review in a terminal editor

A text file opens ready to type, even if it does not exist yet. An office file opens for review.
Given a folder or several files, it reviews those that have findings. Given none, it opens an empty
page. F1 shows the keys."""

import argparse
import os
import sys
from collections.abc import Iterator

from spellfix.cli import selection
from spellfix.cli.terminal import Exit, Progress, complain, importing
from spellfix.files.reading import STANDARD_INPUT
from spellfix.project.jobs import Job
from spellfix.types import Finding


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="a file or a folder")
    selection.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    if not (sys.stdin.isatty() and sys.stdout.isatty()) or STANDARD_INPUT in args.paths:
        complain("edit needs a terminal, and cannot read a pipe; use `spellfix check` or `fix`")
        return Exit.ERROR
    paths, status = args.paths or [""], Exit.CLEAN
    reviews_each = len(paths) > 1 or os.path.isdir(paths[0])
    with importing():  # At the top, this would slow `spellfix --help`.
        from spellfix.editing.marked import check_size
        from spellfix.tui.app import SpellfixApp
        from spellfix.tui.display import shown

    if reviews_each:
        paths = []

        def note(job: Job, findings: Iterator[Finding], progress: Progress) -> Exit:
            if next(findings, None):
                check_size(job.file.path, job.file.text)
                paths.append(job.file.path)
            return Exit.CLEAN

        status = selection.each_job(args, note)
        if not paths:
            print("No findings.")
            return status
    app = SpellfixApp(paths, selection.options_of(args), reviews_each)
    app.run()
    if app.copied_page:  # No terminal says whether it took the copy, so the text is kept in view.
        print(shown(app.copied_page))
    return app.return_code or status
