"""What the commands that take files share: their options, and the loop over those files."""

import argparse
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from spellfix import formats
from spellfix.checker import MIN_CONFIDENCE
from spellfix.cli import models
from spellfix.cli.terminal import Exit, Progress, complain, file_size, progress_bar
from spellfix.errors import FileError, FormatError
from spellfix.project.jobs import Job, Jobs, Target
from spellfix.project.workspace import Options, Workspace
from spellfix.types import Dialect


def add_choice_of_files(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(dialect=None, min_confidence=None, word_list=[])
    parser.set_defaults(lm=None, mix=None, mix_with=None, deep=None, deep_model=None)
    files = parser.add_argument_group("which files")
    files.add_argument(
        "--exclude",
        action="append",
        default=[],
        metavar="PATTERN",
        help="skip what matches this pattern, written as in .gitignore",
    )
    files.add_argument(
        "--force-exclude",
        action="store_true",
        help="skip even a named file if it is excluded, generated or of no known format",
    )
    files.add_argument("--since", metavar="REV", help="only lines changed since this git revision")
    files.add_argument("-v", "--verbose", action="store_true", help="say what is skipped, and why")
    files.add_argument(
        "--as",
        dest="read_as",
        type=_format,
        metavar="FORMAT",
        help=f"{', '.join(formats.FORMATS)}, or a language such as python (default: by file name)",
    )


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_choice_of_files(parser)
    reading = parser.add_argument_group("how to check them")
    reading.add_argument(
        "--deep",
        action=argparse.BooleanOptionalAction,
        help="ask RoBERTa about doubtful words: slower, surer, and a 500 MB download",
    )
    reading.add_argument(
        "--deep-model", metavar="NAME", help="ask this masked model instead: a hub name or a folder"
    )
    reading.add_argument(
        "--dialect", choices=[d.value for d in Dialect], help="flag the other one's spellings"
    )
    reading.add_argument(
        "--word-list",
        action="append",
        default=[],
        type=Path,
        metavar="FILE",
        help="accept the words in this file too",
    )
    reading.add_argument(
        "--min-confidence",
        type=_probability,
        metavar="P",
        help=f"report what is at least this likely to be wrong (default {MIN_CONFIDENCE}); "
        "0 lists every unknown word",
    )
    models.add_arguments(parser)


def options_of(args: argparse.Namespace) -> Options:
    reading = args.read_as, args.dialect, args.min_confidence, args.word_list
    return Options(
        *reading, args.exclude, args.force_exclude, models.chosen(args), args.deep, args.deep_model
    )


def jobs_of(args: argparse.Namespace, workspace: Workspace | None = None) -> Jobs:
    def on_skip(path: str, why: str) -> None:
        if args.verbose:
            complain(f"{path}: skipped: {why}")

    return Jobs(workspace or Workspace(options_of(args)), args.since, on_skip)


def each_job(
    args: argparse.Namespace,
    do: Callable[[Job, Progress], Exit],
    workspace: Workspace | None = None,
) -> Exit:
    """The worst status of them all. A file that fails gets one line, and the rest go on."""
    jobs, status = jobs_of(args, workspace), Exit.CLEAN
    targets = list(jobs.targets(args.paths))
    sizes = [file_size(target.path) if isinstance(target, Target) else 0 for target in targets]
    with progress_bar(sum(sizes)) as progress:
        for target, size in zip(targets, sizes, strict=True):
            try:
                if isinstance(target, FileError):
                    raise target
                job = jobs.open(target)
                progress.begin(size, len(job.file.data) if job else 0)
                status = max(status, do(job, progress) if job else Exit.CLEAN)
            except FileError as error:
                progress.make_room()
                complain(error)
                status = Exit.ERROR
    return status


def _format(name: str) -> str:
    try:
        formats.reader(name)
    except FormatError as error:
        raise argparse.ArgumentTypeError(error) from error
    return name


def _probability(text: str) -> float:
    with suppress(ValueError):
        if 0 <= float(text) <= 1:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0 to 1")
