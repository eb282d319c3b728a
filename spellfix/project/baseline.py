"""The baseline: a project's file of findings that it has accepted, and that are not reported."""

import os
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path

from spellfix.errors import SettingsError
from spellfix.files.reading import TextFile, read_bytes
from spellfix.project.places import Place, Words
from spellfix.project.updating import update
from spellfix.types import Finding

BASELINE = "spellfix-baseline.toml"
VERSION = 1
_HEADER = "# Findings that spellfix does not report. To record them again: spellfix baseline\n"
_MOST_COMPARED = 100  # unmatched entries of one word, for each finding; more would be quadratic

Entries = dict[str, list[Place]]  # by the name of their file


class Baseline:
    """A baseline file, which need not exist yet."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def name_of(self, file: Path) -> str:
        """Return the name that a file has here. It is the same on every system."""
        relative = Path(os.path.abspath(file)).relative_to(self.path.parent).as_posix()
        return unicodedata.normalize("NFC", os.fsencode(relative).decode(errors="backslashreplace"))

    def read(self) -> Mapping[str, Sequence[Place]]:
        return _parse(self.path, read_bytes(str(self.path))) if os.path.isfile(self.path) else {}

    def change(self, edit: Callable[[Entries], object]) -> None:
        """Let a function edit the entries, as they are now, and write them back."""

        def changed(data: bytes) -> bytes:
            entries = {name: list(places) for name, places in _parse(self.path, data).items()}
            edit(entries)
            return _written(entries).replace("\n", "\r\n" if b"\r\n" in data else "\n").encode()

        update(self.path, changed)


class Accepted:
    """The entries of a baseline as they were when it was read, arranged for look-up."""

    def __init__(self, baseline: Baseline) -> None:
        self._baseline, self._entries = baseline, baseline.read()

    def __bool__(self) -> bool:
        return bool(self._entries)

    def for_file(self, file: Path, words: Iterable[Words]) -> list[Place]:
        """Return a file's own entries, and those for these words from the files that are gone.

        So a file keeps its entries when it is renamed, or merged into another.
        """
        own = self._baseline.name_of(file)
        orphans = (entry for each in dict.fromkeys(words) for entry in self._orphans.get(each, ()))
        return [*self._entries.get(own, ()), *(place for name, place in orphans if name != own)]

    @cached_property
    def _orphans(self) -> dict[Words, list[tuple[str, Place]]]:
        orphans = defaultdict(list)
        for name, places in self._entries.items():
            if not os.path.lexists(self._baseline.path.parent / name):
                for place in places:
                    orphans[place.words].append((name, place))
        return orphans


def new_findings(
    found: Sequence[tuple[Finding, Place]], accepted: Sequence[Place]
) -> Iterator[Finding]:
    """Yield the findings that have no entry. Each entry stands for one finding at most."""
    unused, new = Counter(accepted), list[tuple[Finding, Place]]()
    for finding, place in found:
        if unused[place]:
            unused[place] -= 1
        else:
            new.append((finding, place))
    left = defaultdict[Words, list[Place]](list)
    for place in unused.elements():
        left[place.words].append(place)
    for finding, place in new:
        if entry := next(filter(place.resembles, islice(left[place.words], _MOST_COMPARED)), None):
            left[place.words].remove(entry)
        else:
            # spellfix: ignore-next-line
            # Of two copies of a line, either may be the one that was accepted.
            yield replace(finding, autofix=False) if place in unused else finding


@lru_cache(4)  # An editor reads the file again at every pause in the typing.
def _parse(path: Path, data: bytes) -> Mapping[str, Sequence[Place]]:
    import tomllib

    if not data:
        return {}
    try:
        table = tomllib.loads(TextFile.decode(str(path), data).text)
        version = table.get("version")
        if type(version) is int and version > VERSION:
            raise SettingsError(f"{path}: written by a newer spellfix; upgrade to read it")
        if version != VERSION:
            raise ValueError("it has no version")
        return {name: _places(rows) for name, rows in table.get("findings", {}).items()}
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        advice = "mend it, or delete it and run `spellfix baseline`"
        raise SettingsError(f"{path}: not a valid baseline ({error}); {advice}") from error


def _places(rows: Iterable[str]) -> tuple[Place, ...]:
    return tuple(map(Place.parse, rows))


def _written(entries: Entries) -> str:
    """Return a baseline's text. Entries are sorted by word, so that moving text makes no diff."""
    import tomli_w

    rows = {name: [*map(str, sorted(entries[name]))] for name in sorted(entries) if entries[name]}
    return _HEADER + tomli_w.dumps({"version": VERSION, "findings": rows})
