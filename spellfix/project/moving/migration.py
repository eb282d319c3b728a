"""The settings that are being put together, and the way that each configuration adds to them."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from spellfix.errors import SettingsError, SpellfixError
from spellfix.files.reading import TextFile
from spellfix.project.boundary import confined
from spellfix.project.ignoring import IgnorePattern
from spellfix.project.moving.globs import literal, rebased
from spellfix.project.patterns import matcher
from spellfix.project.settings import is_phrase
from spellfix.project.wordlists import read_words
from spellfix.types import Dialect

Table = dict[str, Any]


@dataclass
class Migration:
    """New settings for the project in `root`, and an account of where they came from."""

    root: Path
    tables: dict[tuple[str, ...], Table] = field(default_factory=dict)  # by patterns; none for all
    carried: dict[Path, None] = field(default_factory=dict)  # the files that gave something
    left: dict[tuple[Path, str], None] = field(default_factory=dict)  # what was not carried
    done: set[object] = field(default_factory=set)  # the files that were read, each with its tool

    def settings(self) -> Table:
        """Return the settings as they are to be written."""
        tables = {
            files: {k: [*dict.fromkeys(v)] if isinstance(v, list) else v for k, v in table.items()}
            for files, table in self.tables.items()
        }
        overrides = [{"files": list(files), **table} for files, table in tables.items() if files]
        return tables.get((), {}) | ({"overrides": overrides} if overrides else {})

    def excludes(self, path: Path) -> bool:
        name = path.relative_to(self.root).as_posix() + "/" * os.path.isdir(path)
        return matcher(*self.tables.get((), {}).get("exclude", ()))(name)


@dataclass(frozen=True)
class Config:
    """One configuration file, or one section of it, with a method for each thing that it says."""

    migration: Migration
    path: Path
    folder: Path  # It governs the files in here, and its patterns start here.
    files: tuple[str, ...] = ()  # A section governs only these. They start from the root.

    def read(self, carry: Callable[["Config"], object]) -> None:
        """Carry the file over, unless that has been done."""
        if (key := (os.path.realpath(self.path), carry)) not in self.migration.done:
            self.migration.done.add(key)
            with self.tolerating():
                carry(self)

    @contextmanager
    def tolerating(self, what: str = "some or all of it") -> Iterator[None]:
        """If something cannot be read or translated, note that, and go on with what follows."""
        try:
            yield
        except (SpellfixError, ValueError, RecursionError) as error:
            self.leave(what, " ".join(str(error).split()))

    def text(self, path: Path | None = None) -> str:
        """Return the text of this file or of one that it names, which must be in the project."""
        return TextFile.read(str(self._checked(path or self.path))).text

    def lines(self, path: Path) -> list[str]:
        """Return the lines that are not blank in a file that this one names."""
        text = ""
        with self.tolerating("a file that it names"):
            text = self.text(path)
        return [line for line in text.splitlines() if line.strip()]

    def section(self, patterns: Iterable[str]) -> "Config | None":
        """Return the config for a section about some files, unless no pattern can be carried."""
        return replace(self, files=files) if (files := tuple(self._rebased(patterns))) else None

    def accept(self, words: Iterable[str], *, in_any_case: bool = False) -> None:
        """Add words. To be accepted `in_any_case`, each is added in lower case too."""
        for word in filter(None, map(str.strip, words)):
            if is_phrase(word):
                self._add("words", [word, word.lower()] if in_any_case else [word])
            else:
                self.leave(f"the word '{word:.40}'", "it is too long, or not printable")

    def use_list(self, path: Path) -> None:
        with self.tolerating("a word list"):
            read_words(self._checked(path))
            self._add("word-lists", [self._name(path)])

    def prefer(self, wrong: str, rights: Sequence[str]) -> None:
        if len(rights) == 1 and is_phrase(wrong) and is_phrase(rights[0]):
            self._table().setdefault("spellings", {})[wrong] = rights[0]
        else:
            self.leave(f"the ban on '{wrong:.40}'", "`spellings` needs one right spelling for it")

    def ignore(self, pattern: str) -> None:
        with self.tolerating(f"the regular expression '{pattern:.80}'"):
            IgnorePattern(pattern)
            self._add("ignore-patterns", [pattern])

    def exclude(self, patterns: Iterable[str]) -> None:
        """Skip what matches these patterns, which are written as in a .gitignore file."""
        self._add("exclude", self._rebased(patterns), everywhere=True)

    def exclude_file(self, path: Path) -> None:
        if os.path.isfile(path) and Path(os.path.abspath(path)).is_relative_to(self.migration.root):
            self._add("exclude", ["/" + literal(self._name(path))], everywhere=True)

    def exclude_all(self, key: str) -> None:
        """Skip all that this config governs, as `key` asks, unless that is the whole project."""
        if not self._scope:
            self.leave(key, "it would leave nothing to check")
        self._add("exclude", self._scope, everywhere=True)

    def disable(self, kind: str) -> None:
        self._add("disable", [kind])

    def use_locale(self, locale: str) -> None:
        """Set the dialect, if the locale is one such as en-GB. Plain English, or two, set none."""
        locales = set(re.findall(r"[\w-]+", locale.lower().replace("_", "-")))
        dialects = {f"en-{dialect}": dialect.value for dialect in Dialect}
        if others := sorted(locales - {"en", *dialects}):
            self.leave(f"the language {', '.join(others):.80}", "spellfix has no words for it")
        elif len(locales) == 1 and (dialect := dialects.get(locales.pop())):
            self._table()["dialect"] = dialect

    def leave(self, what: str, why: str = "spellfix has no such setting") -> None:
        """Note something that is not carried over."""
        self.migration.left[self.path, f"{what}: {why:.300}"] = None

    @property
    def _scope(self) -> tuple[str, ...]:
        is_top = self.folder == self.migration.root
        return self.files or (() if is_top else (f"/{literal(self._name(self.folder))}/",))

    def _add(self, key: str, values: Sequence[str], everywhere: bool = False) -> None:
        if values:
            self._table(everywhere).setdefault(key, []).extend(values)

    def _table(self, everywhere: bool = False) -> Table:
        self.migration.carried[self.path] = None
        return self.migration.tables.setdefault(() if everywhere else self._scope, {})

    def _rebased(self, patterns: Iterable[str]) -> list[str]:
        """Make patterns that start from this config's folder start from the root."""
        valid = []
        for pattern in (rebased(pattern, self._name(self.folder)) for pattern in patterns):
            with self.tolerating(f"the pattern '{pattern:.80}'"):
                if ".." in pattern.split("/"):
                    raise ValueError("it leads out of its folder")
                matcher(pattern)
                valid.append(pattern)
        return valid

    def _checked(self, path: Path) -> Path:
        if not os.path.isfile(confined(path, self.migration.root)):
            raise SettingsError(f"{self._name(path)}: no such file")
        return path

    def _name(self, path: Path) -> str:
        return Path(os.path.relpath(path, self.migration.root)).as_posix()
