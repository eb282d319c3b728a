"""The options that pre-commit hooks and GitHub actions give to the other tools."""

import os
import re
import shlex
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from spellfix.project.moving import codespell, cspell, typos
from spellfix.project.moving.globs import from_regex
from spellfix.project.moving.migration import Config, Table
from spellfix.project.moving.syntax import parsed, string, strings, table, tables

_PRE_COMMIT = ".pre-commit-config.yaml"
TOOLS = {"codespell": codespell, "typos": typos, "cspell": cspell}
_HOOK = re.compile(r"(codespell|typos|cspell)(?:-docker|-src)?")
_ACTION = re.compile(
    r"codespell-project/actions-(codespell)@|crate-ci/(typos)@|\S+/(cspell)-action@"
)
_SHORT_OPTIONS = {
    "codespell": {
        "D": "dictionary",
        "I": "ignore-words",
        "L": "ignore-words-list",
        "r": "regex",
        "S": "skip",
        "x": "exclude-file",
    },
    "typos": {"c": "config"},
    "cspell": {"c": "config", "e": "exclude"},
}
_OPTION = re.compile(r"(?s)--([\w-]+)[= ]?(.*)|-(\w)[= ]?(.*)")


def files_in(root: Path) -> Iterator[Path]:
    workflows = sorted((root / ".github/workflows").glob("*.y*ml"))
    return filter(os.path.isfile, [root / _PRE_COMMIT, *workflows])


def carry(config: Config) -> None:
    """Carry over the options in a pre-commit configuration or a workflow."""
    if not _HOOK.search(text := config.text()):
        return
    settings = parsed(text, ".yaml")
    for repository in tables(settings.get("repos")):
        for hook in tables(repository.get("hooks")):
            if tool := _HOOK.fullmatch(string(hook.get("id"))):
                _carry_hook(config, tool[1], hook)
    for job in table(settings, "jobs").values():
        for step in tables(table(job).get("steps")):
            if tool := _ACTION.match(string(step.get("uses"))):
                inputs = ((key, string(value)) for key, value in table(step, "with").items())
                _carry_options(config, tool[tool.lastindex or 0], _from_inputs(inputs))


def _carry_hook(config: Config, tool: str, hook: Table) -> None:
    arguments = list[str]()
    for each in strings(hook.get("args")):
        is_file = tool == "codespell" and each.startswith("@")
        lines = config.lines(config.folder / each[1:]) if is_file else [shlex.quote(each)]
        arguments += (argument for line in lines for argument in shlex.split(line))
    _carry_options(config, tool, _from_arguments(tool, arguments))
    if regex := string(hook.get("exclude")):
        with config.tolerating(f"`exclude` of the {tool} hook"):
            config.exclude(from_regex(regex))
    for key in "files", "types", "types_or", "exclude_types":
        if key in hook:
            config.leave(f"`{key}` of the {tool} hook", "copy it to spellfix's own hook")


def _from_arguments(tool: str, arguments: list[str]) -> Iterator[tuple[str, str]]:
    """Yield each option's long name and its value, which may be the next argument."""
    for argument, following in zip(arguments, [*arguments[1:], ""], strict=False):
        if option := _OPTION.fullmatch(argument):
            value = option[2] or option[4] or ("" if following.startswith("-") else following)
            if name := option[1] or _SHORT_OPTIONS[tool].get(option[3]):
                yield name, value


def _from_inputs(inputs: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    for key, value in inputs:
        if value and key != "only_warn":
            yield key.replace("_", "-").replace("words-file", "words"), value


def _carry_options(config: Config, tool: str, options: Iterable[tuple[str, str]]) -> None:
    for key, value in options:
        if key in ("config", "toml"):
            path = Path(os.path.abspath(config.folder / value))
            replace(config, path=path).read(TOOLS[tool].carry)
        elif tool == "codespell":
            codespell.carry_options(config, [(key, value)])
        elif key == "exclude":
            config.exclude([value])
        elif key == "locale":
            config.use_locale(value)
        elif key == "files":
            config.leave(f"`files` of the {tool} action", "name those files in the command")
