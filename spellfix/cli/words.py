"""add, remove or list the words that spellfix should accept

The project's list is the nearest spellfix-words.txt. Your personal list applies everywhere."""

import argparse
from pathlib import Path

from spellfix.cli.terminal import Exit, complain
from spellfix.project.wordlists import add_words, personal_list, read_words, remove_words
from spellfix.project.workspace import Options, Workspace
from spellfix.report.text import counted, printable

_ACTIONS = {
    "add": "add words, each in its proper case",
    "remove": "remove words",
    "list": "print the words",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    for name, summary in _ACTIONS.items():
        action = actions.add_parser(name, help=summary, description=summary)
        action.add_argument(
            "--personal", action="store_true", help="use your own list, not the project's"
        )
        if name != "list":
            action.add_argument("words", nargs="+", metavar="WORD", help=f"a word to {name}")


def run(args: argparse.Namespace) -> Exit:
    path = personal_list() if args.personal else Workspace(Options()).project_list(Path.cwd())
    if args.action == "list":
        for word in read_words(path) if path.exists() else []:
            print(printable(word))
    elif args.action == "add":
        print(printable(f"Added {counted(len(add_words(path, args.words)), 'word')} to {path}"))
    else:
        removed = remove_words(path, args.words)
        print(printable(f"Removed {counted(len(removed), 'word')} from {path}"))
        if len(removed) < len(set(args.words)):
            complain(f"not in that list: {', '.join(w for w in args.words if w not in removed)}")
            return Exit.FINDINGS
    return Exit.CLEAN
