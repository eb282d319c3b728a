"""write the project's settings, from those of codespell, typos or cspell

It makes spellfix.toml at the top of the repository, or else in this folder. It changes no file that
exists, and runs nothing."""

import argparse
import os
import sys
from pathlib import Path

from spellfix.cli.terminal import Exit, tell
from spellfix.errors import SettingsError
from spellfix.files.writing import create
from spellfix.project.settings import SETTINGS
from spellfix.project.workspace import Options, Workspace, absolute
from spellfix.report.text import printable

_TOOLS = "codespell", "typos", "cspell"
_HEADER = "# Settings for spellfix. Paths and patterns start from this folder.\n"
_EXAMPLES = """
# dialect = "us"
# exclude = ["/tests/fixtures/"]
# words = ["kubelet"]
# spellings = { Github = "GitHub" }
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--print", action="store_true", help="write no file, and print the settings instead"
    )
    for tool in _TOOLS:
        parser.add_argument(
            f"--{tool}",
            action="append",
            default=[],
            type=Path,
            metavar="FILE",
            help=f"also read this configuration of {tool}",
        )


def run(args: argparse.Namespace) -> Exit:
    import tomli_w  # These would slow `spellfix --help`.

    from spellfix.project.moving import migrate

    workspace, report = Workspace(Options()), sys.stderr if args.print else sys.stdout
    root = workspace.project(Path.cwd())
    if not args.print and (workspace.settings(root).folder or os.path.lexists(root / SETTINGS)):
        raise SettingsError(
            f"{root} has settings already, and they are left alone; "
            "`spellfix init --print` shows what would have been written"
        )
    migration = migrate(root, [(t, absolute(path)) for t in _TOOLS for path in getattr(args, t)])
    text = _HEADER + (tomli_w.dumps(migration.settings()) or _EXAMPLES)
    lines = [f"Carried over from {os.path.relpath(path)}." for path in migration.carried]
    lines += (f"Not carried from {os.path.relpath(path)}: {note}." for path, note in migration.left)
    lines = lines or [f"Found nothing to carry over from {', '.join(_TOOLS[:-1])} or {_TOOLS[-1]}."]
    if args.print and sys.stdout.isatty():
        print(*map(printable, text.split("\n")), sep="\n", end="")
    elif args.print:
        sys.stdout.buffer.write(text.encode())  # TOML is UTF-8, whatever the locale.
    else:
        create(str(root / SETTINGS), text.encode())
        lines.append(f"Wrote {os.path.relpath(root / SETTINGS)}.")
        lines.append(
            "Next: `spellfix check`, then `spellfix baseline` to accept what you will not fix."
        )
    tell("\n".join(map(printable, lines)), report)
    return Exit.CLEAN
