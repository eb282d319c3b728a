"""The configuration of cspell, and of its extension for VS Code."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from spellfix.project.moving.filetypes import PATTERNS
from spellfix.project.moving.globs import from_braces, rebased
from spellfix.project.moving.migration import Config, Table
from spellfix.project.moving.syntax import is_off, parsed, string, strings, table, tables

NESTS = ".config", ".vscode"  # A configuration in one of these is for the folder above.
_DATA, _SCRIPTS = ".json .jsonc .yaml .yml .toml".split(), ".js .cjs .mjs .ts .cts .mts".split()
PLACES = [
    "package.json",
    ".vscode/settings.json",
    *(
        f"{folder}{dot}{name}"
        for folder in ("", *(f"{nest}/" for nest in NESTS))
        for dot in ("", ".")
        for name in (
            *"cspell.json cSpell.json cspell.jsonc cspell.yaml cspell.yml".split(),
            *(f"cspell.config{ending}" for ending in _DATA + _SCRIPTS),
        )
    ),
]

# These are read with another key, only shape cspell's output, or ask for what spellfix does anyway.
_NEEDLESS = (
    "$schema addWords allowCompoundWords cache caseSensitive description dictionaryDefinitions "
    "enableFiletypes enableGlobDot engines failFast features filename gitignoreRoot globRoot id "
    "ignoreRandomStrings import languageId maxDuplicateProblems maxNumberOfProblems name "
    "noSuggest noSuggestDictionaries numSuggestions patterns readonly reporters scope showStatus "
    "spellCheckDelayMs suggestionNumChanges suggestionsTimeout useGitignore "
    "validateDirectives version"
).split()
# The names of cspell's own patterns. spellfix never reads what the first ones match.
_NEVER_READ = (
    "base64 base64multiline base64singleline commithash commithashlink csshexvalue cstylehexvalue "
    "email escapecharacters hashstrings hexvalues href publickey rsacert sha spellcheckerdisable "
    "spellcheckerdisableblock spellcheckerdisableline spellcheckerdisablenext "
    "spellcheckerignoreindocsetting sshrsa unicoderef urls uuid"
).split()
_OTHER_NAMES = "cstylecomment", "everything", "phpheredoc", "string"
_LITERAL = re.compile(r"(?s)\s*/(.*)/([gimsuxy]*)\s*")  # /pattern/flags
_SPECIAL_ENTRY = re.compile(r"^[!~]|[*+]")  # forbidden, in any case, or part of a compound


def carry(config: Config) -> None:
    """Carry over a configuration file, and those that it imports."""
    files = [*_with_imports(config, set())]
    carrier = _Carrier(files)
    for each, settings in files:
        carrier.carry(each, settings)


def _with_imports(config: Config, seen: set[str]) -> Iterator[tuple[Config, Table]]:
    """Yield the settings of each file that a file imports, and then its own."""
    seen.add(os.path.realpath(config.path))
    settings = _settings(config)
    for name in strings(settings.get("import")):
        path = config.path.parent / name
        if not os.path.isfile(path):
            config.leave(f"the import of {name:.80}", "it is not a file of this project")
        elif os.path.realpath(path) not in seen:
            imported = replace(config, path=Path(os.path.abspath(path)))
            with imported.tolerating():
                yield from _with_imports(imported, seen)
    yield config, settings


def _settings(config: Config) -> Table:
    name, ending = config.path.name, config.path.suffix
    if ending in _SCRIPTS:
        config.leave("all of it", "spellfix runs no program")
        return {}
    text = config.text()
    if name in ("package.json", "settings.json") and "cspell" not in text.lower():
        return {}
    settings = parsed(text, ending)
    if name == "settings.json":
        return {k.partition(".")[2]: v for k, v in settings.items() if k.startswith("cSpell.")}
    return table(settings, "cspell") if name == "package.json" else settings


class _Carrier:
    """Carries files that import one another, and so share their dictionaries and named patterns."""

    def __init__(self, files: Iterable[tuple[Config, Table]]) -> None:
        self._dictionaries: dict[str, tuple[Path, Table]] = {}  # each with its file's folder
        self._patterns: dict[str, list[str]] = {}
        self._in_any_case = True
        for config, settings in files:
            sections = tables(settings.get("overrides")) + tables(settings.get("languageSettings"))
            for section in settings, *sections:
                for each in tables(section.get("dictionaryDefinitions")):
                    self._dictionaries[string(each.get("name"))] = config.path.parent, each
                for each in tables(section.get("patterns")):
                    self._patterns[string(each.get("name")).lower()] = strings(each.get("pattern"))
            self._in_any_case = is_off(settings.get("caseSensitive", not self._in_any_case))

    def carry(self, config: Config, settings: Table, is_section: bool = False) -> None:
        for key, value in settings.items():
            match key:
                case "words" | "ignoreWords" | "userWords":
                    self._carry_words(config, strings(value))
                case "flagWords" | "suggestWords":
                    for wrong, *rights in (re.split("->|[:,]", entry) for entry in strings(value)):
                        config.prefer(wrong.strip(), [right.strip() for right in rights])
                case "ignorePaths":
                    config.exclude(_patterns(config, settings, value))
                case "ignoreRegExpList":
                    for name in strings(value):
                        self._carry_pattern(config, name)
                case "dictionaries":
                    self._carry_dictionaries(config, strings(value))
                case "customDictionaries":
                    for each in table(value).values():
                        self._carry_dictionary(config, config.folder, each)
                case "language":
                    config.use_locale(string(value))
                case "enabled":
                    if is_off(value):
                        config.exclude_all(key)
                case "overrides" if not is_section:
                    for each in tables(value):
                        files = _patterns(config, settings, each.get("filename"))
                        if section := config.section(files):
                            self.carry(section, each, is_section=True)
                case "languageSettings" if not is_section:
                    for each in tables(value):
                        self._carry_language(config, each)
                case "files":
                    if not {"**", "**/*"} & set(_patterns(config, settings, value)):
                        config.leave(key, "name those files in the command, or exclude the others")
                case _ if key not in _NEEDLESS:
                    config.leave(key)

    def _carry_words(self, config: Config, entries: Iterable[str]) -> None:
        for entry in entries:
            if entry.startswith("!"):
                config.prefer(entry[1:], [])
            else:
                config.accept([entry.strip("~*+")], in_any_case=self._in_any_case)

    def _carry_pattern(self, config: Config, name: str) -> None:
        for pattern in self._patterns.get(name.lower(), [name]):
            for each in self._patterns.get(pattern.lower(), [pattern]):  # A list may hold names.
                if each.lower() in _OTHER_NAMES:
                    config.leave(f"the pattern named {each}", "it is one of cspell's own")
                elif each.lower() not in _NEVER_READ:
                    config.ignore(_from_javascript(each))

    def _carry_dictionaries(self, config: Config, names: Iterable[str]) -> None:
        wanted = [name for name in names if not name.startswith("!")]
        for name in filter(self._dictionaries.__contains__, wanted):
            self._carry_dictionary(config, *self._dictionaries[name])
        if others := [name for name in wanted if name not in self._dictionaries]:
            config.leave(f"the dictionaries {', '.join(others):.200}", "they come with cspell")

    def _carry_dictionary(self, config: Config, folder: Path, definition: Any) -> None:
        if not isinstance(definition, dict):
            return  # VS Code's settings may only switch one on.
        if "path" not in definition:
            lists = {k: v for k, v in definition.items() if k.lower().endswith("words")}
            self.carry(config, lists, is_section=True)
            return
        name = re.sub(r"^\$\{(?:cwd|workspace\w*)\}", ".", written := string(definition["path"]))
        path = (folder if name == written else config.folder) / name
        if path.suffix in (".gz", ".trie", ".btrie"):
            config.leave(f"the dictionary {name:.80}", "it is compiled")
            return
        lines = config.lines(path)
        entries = [line.partition("#")[0].strip() for line in lines]
        if any(map(_SPECIAL_ENTRY.search, entries)):
            self._carry_words(config, entries)
        elif lines:
            config.use_list(path)

    def _carry_language(self, config: Config, settings: Table) -> None:
        names = re.findall(r"[^\s,]+", string(settings.get("languageId")))
        for name in sorted({*names} - {*PATTERNS, "*"}):
            config.leave(f"the settings for {name:.40}", "its files are not known")
        files = ["*"] if "*" in names else [p for name in names for p in PATTERNS.get(name, [])]
        if section := config.section(files):
            self.carry(section, settings, is_section=True)


def _patterns(config: Config, settings: Table, globs: Any) -> list[str]:
    """Return globs as .gitignore patterns that start from the config's folder."""
    home = config.path.parent
    root = string(settings.get("globRoot")).replace("${cwd}", str(config.folder))
    start = home / root if root else home.parent if home.name in NESTS else home
    prefix, patterns = Path(os.path.relpath(start, config.folder)).as_posix(), list[str]()
    for entry in globs if isinstance(globs, list) else [globs]:
        glob = string(entry.get("glob") if isinstance(entry, dict) else entry)
        with config.tolerating(f"the pattern '{glob:.80}'"):
            patterns += (rebased(p, prefix) for p in from_braces(glob.removeprefix("${cwd}")) if p)
    return patterns


def _from_javascript(pattern: str) -> str:
    """Translate `/pattern/flags`, or a bare pattern, which cspell matches in any case."""
    literal = _LITERAL.fullmatch(pattern)
    body, flags = literal.groups() if literal else (pattern.strip(), "i")
    kept = "".join(flag for flag in "isx" if flag in flags)
    return f"(?{kept})" * bool(kept) + body.replace("[^]", r"[\s\S]")
