"""Parse other tools' files as plain data, and check the shape of what they hold."""

import tomllib
from typing import Any

import json5
import yaml

from spellfix.project.moving.migration import Table


def parsed(text: str, ending: str) -> Table:
    """Parse TOML, YAML or else JSON with comments. Raises `ValueError`."""
    if ending == ".toml":
        return tomllib.loads(text)
    if ending not in (".yaml", ".yml"):
        return table(json5.loads(text if text.strip() else "{}"))
    try:  # This loader makes only strings, lists and tables, so the word "no" stays a word.
        return table(yaml.load(text, yaml.BaseLoader))
    except yaml.YAMLError as error:
        raise ValueError(error) from error


def table(value: Any, *keys: str) -> Table:
    """Return the table under these keys. A missing one is empty."""
    if not isinstance(value := value or {}, dict):
        raise ValueError("a table was expected")
    return table(value.get(keys[0]), *keys[1:]) if keys else value


def tables(value: Any) -> list[Table]:
    return [table(each) for each in _listed(value)]


def strings(value: Any) -> list[str]:
    """Return a list of strings, given that or one string."""
    values = _listed(value)
    if not all(isinstance(each, str) for each in values):
        raise ValueError("a string or a list of strings was expected")
    "".join(values).encode()  # JSON can hold half of a surrogate pair, which TOML cannot.
    return values


def string(value: Any) -> str:
    return ",".join(strings(value))


def is_off(value: Any) -> bool:
    return value in (False, "false", "False")


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []
