"""What the commands that take files share: their options, and the loop over those files."""

import argparse
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from spellfix import formats, office
from spellfix.cli import models
from spellfix.cli.tally import Tally
from spellfix.cli.terminal import PRE_COMMIT, Exit, Progress, at_least, progress_bar
from spellfix.errors import FileError, FormatError, SettingsError, SpellfixError
from spellfix.files.reading import STANDARD_INPUT, TextFile
from spellfix.profiles import Profile
from spellfix.project.faults import blamed_on
from spellfix.project.jobs import Job, Jobs, Target
from spellfix.project.pool import MOST_BY_DEFAULT, Pool, usable_cores
from spellfix.project.runner import Runner
from spellfix.project.walk import Skipped
from spellfix.project.workspace import Options, Workspace
from spellfix.types import MIN_CONFIDENCE, Dialect, Finding, Kind

Handler = Callable[[Job, Iterator[Finding], Progress], Exit]
Reader = Callable[[str], TextFile]


def add_paths(parser: argparse.ArgumentParser, what: str) -> None:
    """Take any number of paths. `each_job` reads none as the current folder."""
    parser.add_argument(
        "paths", nargs="*", metavar="PATH", help=f"{what} (default: the current folder)"
    )


def add_choice_of_files(parser: argparse.ArgumentParser) -> None:
    """Add the options that choose files. The defaults let `options_of` do without the others."""
    parser.set_defaults(dialect=None, min_confidence=None, word_list=[])
    parser.set_defaults(lm=None, mix=None, mix_with=None, deep=None, deep_model=None)
    parser.set_defaults(profile=None, disable=[], strings=None, names=None, baseline=True)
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
    files.add_argument(
        PRE_COMMIT,
        dest="force_exclude",
        action="store_true",
        help="for hooks: implies --force-exclude, and lets a file's name start with a dash",
    )
    files.add_argument(
        "--since", metavar="REV", help="check only the lines changed since this git revision"
    )
    files.add_argument("-v", "--verbose", action="store_true", help="say what is skipped, and why")
    add_format(files)


def add_format(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--as",
        dest="read_as",
        type=_format,
        metavar="FORMAT",
        help=f"{', '.join(formats.FORMATS)}, or a language such as python (default: by file name)",
    )


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add all the options of a command that checks files."""
    add_choice_of_files(parser)
    add_ways_to_check(parser)
    speed = parser.add_argument_group("speed")
    speed.add_argument(
        "-j",
        "--jobs",
        type=at_least(1),
        metavar="N",
        help=f"use this many cores (default: all, up to {MOST_BY_DEFAULT})",
    )
    speed.add_argument(
        "--no-cache",
        dest="cache",
        action="store_false",
        help="neither use nor keep the findings of earlier runs",
    )


def add_ways_to_check(parser: argparse.ArgumentParser) -> None:
    reading = parser.add_argument_group("how to check")
    reading.add_argument(
        "--deep",
        action=argparse.BooleanOptionalAction,
        help="also score suspect words with RoBERTa: slower, more accurate, and a 500 MB download",
    )
    reading.add_argument(
        "--deep-model", metavar="NAME", help="use this masked model instead: a hub name or a folder"
    )
    reading.add_argument(
        "--dialect",
        choices=[d.value for d in Dialect],
        help="flag the spellings of other dialects",
    )
    reading.add_argument(
        "--profile",
        choices=[profile.value for profile in Profile],
        help="where the text came from (default: prose)",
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
    reading.add_argument(
        "--disable",
        action="append",
        default=[],
        choices=[kind.value for kind in Kind],
        metavar="KIND",
        help=f"report no finding of this kind: {', '.join(Kind)}",
    )
    reading.add_argument(
        "--strings",
        action=argparse.BooleanOptionalAction,
        help="check the prose in strings and in data files (the default)",
    )
    reading.add_argument(
        "--names",
        action=argparse.BooleanOptionalAction,
        help="check the names that source code defines (the default)",
    )
    reading.add_argument(
        "--no-baseline",
        dest="baseline",
        action="store_false",
        help="report the findings in the baseline too",
    )
    models.add_arguments(parser)


def options_of(args: argparse.Namespace) -> Options:
    """Return the options that bear on how a file is checked."""
    return Options(
        format=args.read_as,
        dialect=args.dialect,
        min_confidence=args.min_confidence,
        word_lists=args.word_list,
        exclude=args.exclude,
        force_exclude=args.force_exclude,
        lm=models.chosen(args),
        deep=args.deep,
        deep_model=args.deep_model,
        profile=args.profile,
        disable=args.disable,
        strings=args.strings,
        names=args.names,
        uses_baseline=args.baseline,
    )


def each_job(
    args: argparse.Namespace,
    do: Handler,
    finish: Callable[[], object] = lambda: None,
    read: Reader = office.read,
    workspace: Workspace | None = None,
) -> Exit:
    """Check each file and hand its findings to `do`. Return the worst status of them all.

    A file that fails gets one line, and the rest go on. `finish` runs before the summary line.
    """
    if args.read_as and not args.paths:
        raise SettingsError("--as needs a path: a file, a folder, or - for standard input")
    paths, status = args.paths or [os.curdir], Exit.CLEAN
    with ExitStack() as stack:
        cache = None
        if args.cache and STANDARD_INPUT not in paths:
            from spellfix.project.cache import Cache  # SQLite and hashlib are slow to import.

            cache = stack.enter_context(closing(Cache()))
        jobs = Jobs(workspace or Workspace(options_of(args)), args.since, read)
        targets = list(jobs.targets(paths))
        size = sum(target.size for target in targets if isinstance(target, Target))
        progress = stack.enter_context(progress_bar(size))
        pool = stack.enter_context(closing(Pool(args.jobs or usable_cores())))
        tally = Tally(args.verbose, progress.make_room)
        for checked in Runner(pool, cache, progress.advance, size).run(jobs.opened(targets)):
            if isinstance(checked, Skipped):
                tally.skip(*checked)
                continue
            try:
                if isinstance(checked, SpellfixError):
                    raise checked
                job, result = checked
                progress.begin(len(job.file.data))
                with blamed_on(job.file.path, OSError):  # An OSError comes from the output.
                    status = max(status, do(job, iter(result.findings), progress))
                tally.count(job, result.is_english)
            except (FileError, SettingsError) as error:
                tally.fail(error)
    finish()
    tally.sum_up(paths)
    return Exit.ERROR if tally.failed else status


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
