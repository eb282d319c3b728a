"""The `spellfix` command. Each subcommand is a module with `add_arguments` and `run`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from spellfix.cli.terminal import (
    PRE_COMMIT,
    Exit,
    add_commands,
    complain,
    discard,
    importing,
    version,
)
from spellfix.errors import SpellfixError
from spellfix.report.text import printable

COMMANDS = (
    "check",
    "fix",
    "correct",
    "edit",
    "init",
    "baseline",
    "lsp",
    "words",
    "learn",
    "explain",
    "lm",
)


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    _prepare_for_numpy()
    argv = sys.argv[1:] if argv is None else argv
    with importing():
        parser = _parser([name for name in argv[:1] if name in COMMANDS] or COMMANDS)
    args = parser.parse_args(_with_plain_names(argv) if PRE_COMMIT in argv else argv)
    try:
        status: int = args.command(args)
        sys.stdout.flush()
    except SpellfixError as error:
        complain(error)
        return Exit.ERROR
    except KeyboardInterrupt:
        return Exit.INTERRUPTED
    except OSError as error:
        # Python flushes standard output once more as it exits, and would report that failure too.
        discard(sys.stdout)
        if isinstance(error, BrokenPipeError):
            return Exit.FINDINGS
        complain(f"cannot write the output: {error.strerror}")
        return Exit.ERROR
    return status


def _prepare_for_numpy() -> None:
    """Tune this process. The library leaves such choices to the program that imports it."""
    # Cores are shared out by file and block. Threads within numpy would only compete for them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # glibc hands freed arrays back to the system, and the next ones must be faulted in again. Once
    # it has freed a block this large, it keeps them for reuse: see M_MMAP_THRESHOLD in mallopt(3).
    bytes(30_000_000)


def _with_plain_names(argv: Sequence[str]) -> list[str]:
    """Put "./" before each of the last arguments that names a file and starts with a dash.

    pre-commit appends the staged files to the user's options, with no "--" between them.
    """
    start, first = len(argv), argv.index(PRE_COMMIT) + 1
    while start > first and os.path.isfile(argv[start - 1]):
        start -= 1
    return [*argv[:start], *("./" * name.startswith("-") + name for name in argv[start:])]


class _Parser(argparse.ArgumentParser):
    """A parser whose complaints are safe to show, though they may quote a file's name."""

    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


class _Version(argparse.Action):
    """Prints the version, which is slow to look up, only when it is asked for."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        print("spellfix", version())
        parser.exit()


def _parser(commands: Sequence[str]) -> argparse.ArgumentParser:
    """Return a parser for only these commands, since each takes a while to import."""
    parser = _Parser(
        prog="spellfix", description="An English spelling corrector that reads the sentence."
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    add_commands(parser, "command", [import_module(f"{__name__}.{name}") for name in commands])
    return parser
