"""The configuration of typos."""

import re

from spellfix.project.moving.filetypes import PATTERNS
from spellfix.project.moving.migration import Config, Table
from spellfix.project.moving.syntax import is_off, parsed, string, strings, table
from spellfix.types import Kind

PLACES = "typos.toml", "_typos.toml", ".typos.toml", "Cargo.toml", "pyproject.toml"

_SHARED_FILES: dict[str, list[tuple[str, ...]]] = {
    "Cargo.toml": [("workspace", "metadata", "typos"), ("package", "metadata", "typos")],
    "pyproject.toml": [("tool", "typos")],
}
_NEEDLESS = "binary", "extend-glob", "identifier-leading-digits", "ignore-hex", "unicode"
_CRLF_FLAG = re.compile(r"(\(\?[a-zA-Z]*?)R(?=[a-zA-Z-]*[:)])")  # Our patterns never need it.
_TOKEN = re.compile(r"\\.|\[\^?\]?(?:\\.|\[:\w+:\]|[^]\\])*+\]|[.^$]")  # an escape, a set or a sign
_IN_A_WORD = {".": r"\w", "^": r"\b", "$": r"\b"}


def carry(config: Config) -> None:
    """Carry over a file of typos, or its table in a file that other tools share."""
    text, shared = config.text(), _SHARED_FILES.get(config.path.name)
    if shared and "typos" not in text:
        return
    for keys in shared or [()]:
        for key, value in table(parsed(text, ".toml"), *keys).items():
            match key:
                case "files":
                    _carry_files(config, table(value))
                case "default":
                    _carry_checks(config, table(value))
                case "type":
                    for name, checks in table(value).items():
                        _carry_type(config, name, table(checks))
                case _:
                    config.leave(key)


def _carry_files(config: Config, files: Table) -> None:
    for key, value in files.items():
        if key == "extend-exclude":
            config.exclude(strings(value))
        elif key == "ignore-hidden":
            config.exclude([] if is_off(value) else [".*"])
        elif is_off(value) or not key.startswith("ignore-"):
            config.leave(f"files.{key}")


def _carry_type(config: Config, name: str, checks: Table) -> None:
    if section := config.section([*PATTERNS.get(name, []), *strings(checks.get("extend-glob"))]):
        _carry_checks(section, checks)
    else:
        config.leave(f"type.{name}", "its files are not known; add it to `overrides`")


def _carry_checks(config: Config, checks: Table) -> None:
    for key, value in checks.items():
        match key:
            case "extend-words" | "extend-identifiers":
                for typed, right in table(value).items():
                    _carry_entry(config, typed, string(right), key == "extend-words")
            case "extend-ignore-re":
                for pattern in strings(value):
                    config.ignore(_CRLF_FLAG.sub(r"\1", pattern).replace("(?)", ""))
            case "extend-ignore-words-re" | "extend-ignore-identifiers-re":
                for pattern in strings(value):
                    config.ignore(_for_whole_words(pattern))
            case "locale":
                config.use_locale(string(value))
            case "check-filename" if is_off(value):
                config.disable(Kind.FILENAME.value)
            case "check-file" if is_off(value):
                config.exclude_all(key)
            case _ if key not in (*_NEEDLESS, "check-file", "check-filename"):
                config.leave(key)


def _carry_entry(config: Config, typed: str, right: str, is_word: bool) -> None:
    """Carry over a word, in any case, or an identifier, which is accepted only as a whole."""
    if typed != right:
        config.prefer(typed.lower() if is_word else typed, [right])
    elif is_word:
        config.accept([typed], in_any_case=True)
    else:
        config.ignore(rf"\b{re.escape(typed)}\b")


def _for_whole_words(pattern: str) -> str:
    """Translate a pattern that typos tries on one word at a time into one for the whole text."""
    pattern = re.sub(r"^\^?\.\*(?![?+])|(?<!\\)\.\*\$?$", "", pattern)  # These match anything.
    # The first repeat is greedy, since `regex` would search the rest of the file after a lazy one.
    return rf"\b\w*(?:{_TOKEN.sub(_kept_in_a_word, pattern)})\w*"


def _kept_in_a_word(token: re.Match[str]) -> str:
    is_wide = token[0].startswith(("[^", r"\S", r"\D"))
    return rf"(?:(?=\w){token[0]})" if is_wide else _IN_A_WORD.get(token[0], token[0])
