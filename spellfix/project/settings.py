"""Settings, from `spellfix.toml` or the `[tool.spellfix]` table of `pyproject.toml`."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from spellfix import formats
from spellfix.errors import FormatError, SettingsError
from spellfix.files.reading import TextFile
from spellfix.lm.hub import DEFAULT_MASKED_MODEL
from spellfix.profiles import Profile
from spellfix.project.boundary import confined
from spellfix.project.ignoring import IgnorePattern
from spellfix.project.wordlists import LONGEST_ENTRY, check_lengths
from spellfix.types import MIN_CONFIDENCE, Dialect, Kind

SETTINGS = "spellfix.toml"
_EMPTY: Mapping[str, str] = MappingProxyType({})


class Override(NamedTuple):
    """Settings for the files that match some patterns."""

    files: Sequence[str]
    values: Mapping[str, Any]  # by the name of a field of `Settings`


class Settings(NamedTuple):
    """What one settings file says."""

    folder: Path | None = None  # that of the settings file; paths and patterns start there
    dialect: str | None = None
    profile: str = Profile.PROSE
    min_confidence: float = MIN_CONFIDENCE
    words: Sequence[str] = ()
    word_lists: Sequence[str] = ()
    spellings: Mapping[str, str] = _EMPTY  # the right one for each wrong one
    disable: Sequence[str] = ()  # kinds of finding
    ignore_patterns: Sequence[IgnorePattern] = ()
    strings: bool = True
    names: bool = True
    vendored: bool = False
    exclude: Sequence[str] = ()
    force_exclude: bool = False
    deep: bool = False
    deep_model: str = DEFAULT_MASKED_MODEL
    formats: Mapping[str, str] = _EMPTY  # by pattern
    overrides: Sequence[Override] = ()

    def path(self, name: str, option: str) -> Path:
        """Return the path that a setting names, if it is in the project. `option` has no limit."""
        folder = self.folder or Path.cwd()
        return confined(folder / os.path.expanduser(name), folder, option)

    def updated(self, values: Mapping[str, Any]) -> "Settings":
        """Return a copy in which these values add to a list or a table, and replace any other."""
        changes = {name: _merged(getattr(self, name), value) for name, value in values.items()}
        return self._replace(**changes)


def _merged(old: Any, new: Any) -> Any:
    if isinstance(old, Mapping):
        return {**old, **new}
    return [*old, *new] if isinstance(old, list | tuple) else new


def _list_of(is_valid: Callable[[Any], bool]) -> Callable[[Any], bool]:
    return lambda values: isinstance(values, list) and all(map(is_valid, values))


def _table_of(is_valid: Callable[[Any], bool]) -> Callable[[Any], bool]:
    return lambda table: isinstance(table, dict) and all(map(is_valid, [*table, *table.values()]))


def _one_of(choices: Sequence[str]) -> tuple[str, Callable[[Any], bool]]:
    return " or ".join(f'"{choice}"' for choice in choices), lambda value: value in choices


def _is_string(value: Any) -> bool:
    return isinstance(value, str)


def is_phrase(value: Any) -> bool:
    """Say whether a value can stand on either side of an entry in `spellings`."""
    is_short = isinstance(value, str) and 0 < len(value) <= LONGEST_ENTRY
    return is_short and value.isprintable() and value == value.strip()


Keys = dict[str, tuple[str, Callable[[Any], bool]]]  # what each must be, and the test of that

_STRINGS = "a list of strings", _list_of(_is_string)
_SWITCH = "true or false", lambda v: isinstance(v, bool)
_FOR_ANY_FILES: Keys = {
    "dialect": _one_of(list(Dialect)),
    "profile": _one_of(list(Profile)),
    "min-confidence": ("a number from 0 to 1", lambda v: type(v) in (int, float) and 0 <= v <= 1),
    "words": _STRINGS,
    "word-lists": _STRINGS,
    "spellings": ("a table of words or short phrases", _table_of(is_phrase)),
    "disable": (f"a list of kinds ({', '.join(Kind)})", _list_of(lambda v: v in list(Kind))),
    "ignore-patterns": _STRINGS,
    "strings": _SWITCH,
    "names": _SWITCH,
    "vendored": _SWITCH,
}
_OVERRIDE_KEYS: Keys = {"files": _STRINGS, **_FOR_ANY_FILES}
_KEYS: Keys = {
    **_FOR_ANY_FILES,
    "exclude": _STRINGS,
    "force-exclude": _SWITCH,
    "deep": _SWITCH,
    "deep-model": ("a model's hub name or folder", lambda v: isinstance(v, str) and bool(v)),
    "formats": ("a table of strings", _table_of(_is_string)),
    "overrides": (
        "a list of tables that each have `files`",
        _list_of(lambda v: isinstance(v, dict) and "files" in v),
    ),
}


def settings_in(folder: Path) -> Settings | None:
    """Return the settings that this very folder holds, if it has any."""
    if os.path.isfile(own := folder / SETTINGS):
        return _checked(own, _parse(own, TextFile.read(str(own)).text))
    if os.path.isfile(shared := folder / "pyproject.toml"):
        text = TextFile.read(str(shared)).text
        # A file that does not mention us is not parsed, since it may be a template or broken.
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
    values = _values(path, table, _KEYS)
    overrides = [_values(path, each, _OVERRIDE_KEYS) for each in values.pop("overrides", [])]
    return Settings(
        path.parent, overrides=[Override(o.pop("files"), o) for o in overrides], **values
    )


def _values(path: Path, table: dict[str, Any], keys: Keys) -> dict[str, Any]:
    """Check a table, and return its values under the names of their fields."""
    for key, value in table.items():
        if key not in keys:
            where = " in overrides" * (keys is _OVERRIDE_KEYS)
            raise SettingsError(
                f"{path}: unknown key {key!r}{where}; the keys are {', '.join(keys)}"
            )
        wanted, is_valid = keys[key]
        if not is_valid(value):
            raise SettingsError(f"{path}: {key} must be {wanted}, not {value!r}")
    check_lengths(path, table.get("words", []))
    try:
        for format_ in table.get("formats", {}).values():
            formats.reader(format_)
    except FormatError as error:
        raise SettingsError(f"{path}: {error}") from error
    values = {key.replace("-", "_"): value for key, value in table.items()}
    return values | {
        "ignore_patterns": [_compiled(path, p) for p in table.get("ignore-patterns", [])]
    }


def _compiled(path: Path, pattern: str) -> IgnorePattern:
    try:
        return IgnorePattern(pattern)
    except ValueError as error:
        raise SettingsError(f"{path}: ignore-patterns: '{pattern:.80}': {error}") from error
