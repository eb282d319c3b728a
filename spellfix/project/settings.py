"""Settings, from `spellfix.toml` or the `[tool.spellfix]` table of `pyproject.toml`."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from spellfix import formats
from spellfix.errors import FormatError, SettingsError
from spellfix.files.reading import TextFile
from spellfix.lm.hub import DEFAULT_MASKED_MODEL
from spellfix.project.boundary import confined
from spellfix.project.wordlists import check_lengths
from spellfix.types import MIN_CONFIDENCE, Dialect


@dataclass(frozen=True)
class Settings:
    """What one settings file says."""

    folder: Path | None = None  # that of the settings file; paths and patterns start there
    dialect: str | None = None
    min_confidence: float = MIN_CONFIDENCE
    words: list[str] = field(default_factory=list)
    word_lists: list[str] = field(default_factory=list)
    exclude: list[str] = field(default_factory=list)
    force_exclude: bool = False
    deep: bool = False
    deep_model: str = DEFAULT_MASKED_MODEL
    formats: Mapping[str, str] = field(default_factory=dict)  # by pattern

    def path(self, name: str, option: str) -> Path:
        """Return the path that a setting names, if it is in the project. `option` has no limit."""
        folder = self.folder or Path.cwd()
        return confined(folder / os.path.expanduser(name), folder, option)


def _are_strings(values: Any) -> bool:
    return all(isinstance(value, str) for value in values)


_STRINGS = "a list of strings", lambda v: isinstance(v, list) and _are_strings(v)
_SWITCH = "true or false", lambda v: isinstance(v, bool)
_KEYS: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "dialect": ('"us" or "gb"', lambda v: v in list(Dialect)),
    "min-confidence": ("a number from 0 to 1", lambda v: type(v) in (int, float) and 0 <= v <= 1),
    "words": _STRINGS,
    "word-lists": _STRINGS,
    "exclude": _STRINGS,
    "force-exclude": _SWITCH,
    "deep": _SWITCH,
    "deep-model": ("a model's hub name or folder", lambda v: isinstance(v, str) and bool(v)),
    "formats": ("a table of strings", lambda v: isinstance(v, dict) and _are_strings(v.values())),
}


def settings_in(folder: Path) -> Settings | None:
    if os.path.isfile(own := folder / "spellfix.toml"):
        return _checked(own, _parse(own, TextFile.read(str(own)).text))
    if os.path.isfile(shared := folder / "pyproject.toml"):
        text = TextFile.read(str(shared)).text
        # Others' broken files, such as templates, are not ours to complain of.
        tools = _parse(shared, text).get("tool") if "spellfix" in text else None
        if isinstance(tools, dict) and "spellfix" in tools:
            return _checked(shared, tools["spellfix"])
    return None


def _parse(path: Path, text: str) -> dict[str, Any]:
    import tomllib

    confined(path, path.parent)
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise SettingsError(f"{path}: not valid TOML: {error}") from error


def _checked(path: Path, table: object) -> Settings:
    if not isinstance(table, dict):
        raise SettingsError(f"{path}: tool.spellfix must be a table")
    for key, value in table.items():
        if key not in _KEYS:
            raise SettingsError(f"{path}: unknown key {key!r}; the keys are {', '.join(_KEYS)}")
        wanted, is_valid = _KEYS[key]
        if not is_valid(value):
            raise SettingsError(f"{path}: {key} must be {wanted}, not {value!r}")
    check_lengths(path, table.get("words", []))
    try:
        for format_ in table.get("formats", {}).values():
            formats.reader(format_)
    except FormatError as error:
        raise SettingsError(f"{path}: {error}") from error
    return Settings(path.parent, **{key.replace("-", "_"): value for key, value in table.items()})
