"""Which strings are words, how common each is, and how it is capitalised.

The table also lists strings that are not words (rare names, foreign words, known misspellings),
because having been seen before is evidence too.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntFlag
from itertools import compress, count
from typing import Self

import numpy as np

from spellfix.arrays import Bools, Columns, Floats, Ints, hashes
from spellfix.store import Arrays, nest, part
from spellfix.text.table import WordTable

LONGEST_WORD = 32  # bytes; anything longer is never listed, and gets no suggestions
ZIPF = 20  # Frequencies are stored as this many steps to a Zipf unit: log10 of uses in 10⁹ words.
EVERYDAY_LEVEL, UNLISTED_LEVEL = 35, 100
DICTIONARY_LEVEL = 60  # Up to this SCOWL size, words are in an ordinary dictionary, in every form.
OWN_LEVEL, OWN_FREQUENCY, OWN_ATTESTED = 35, 4 * ZIPF, 100  # as for a fairly common word
_LOG_FREQUENCY = (np.arange(256) / ZIPF - 9) * math.log(10)


class Flag(IntFlag):
    """The facts about an entry that are either true or false."""

    KNOWN = 1  # a word
    LOWER = 2  # may be written without a capital
    SUGGESTED = 4
    OFFENSIVE = 8
    MISSPELLING = 16  # in a list of misspellings, and no word
    NOT_US = 32
    NOT_GB = 64
    OWN = 128  # added by the user
    NOT_CA = 256
    NOT_AU = 512
    REGIONAL = NOT_US | NOT_GB | NOT_CA | NOT_AU


@dataclass(frozen=True)
class Entries(Columns):
    """There is a row for each word id, and a last one for all unlisted strings, whose id is -1."""

    flags: Ints
    level: Ints  # the smallest SCOWL size that has it: 10 (commonest) to 80
    frequency: Ints  # on the web
    foreign: Ints  # its highest frequency in another language
    attested: Ints  # 10 · log2(1 + uses in the corpus)
    apart: Ints  # the same for its uses as two words: "any thing"
    capitalised: Ints  # percentage of its uses inside a sentence that have a capital
    capitals: Ints  # bit i is set if letter i of its proper form is a capital


def capitals_of(form: str) -> int:
    """Return a number with a bit set for each capital among the first 16 letters."""
    return sum(1 << place for place, letter in enumerate(form[:16]) if letter.isupper())


def _with_capitals(key: str, capitals: int) -> str:
    """Undo `capitals_of`."""
    while capitals:
        at = capitals.bit_length() - 1
        key, capitals = key[:at] + key[at : at + 1].upper() + key[at + 1 :], capitals ^ (1 << at)
    return key


class Lexicon:
    """The table of words. Its keys are in lower case and NFC, with straight apostrophes."""

    def __init__(
        self, table: WordTable, entries: Entries, science: Ints, added: Sequence[str] = ()
    ) -> None:
        self.table = table
        self.entries = entries
        self._science = science  # the sorted hashes of terms that are too many to be entries
        self.added = list(added)  # the keys that the table lacks; their ids follow its own
        self._added_ids = dict(zip(added, count(len(table))))

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        table, entries = WordTable(**part(arrays, "table")), Entries(**part(arrays, "entries"))
        return cls(table, entries, arrays["science"])

    @property
    def arrays(self) -> Arrays:
        return {
            **nest(table=self.table.arrays, entries=vars(self.entries)),
            "science": self._science,
        }

    def with_words(self, words: Iterable[str]) -> "Lexicon":
        """Return a lexicon that also knows and suggests these words, in the case given."""
        forms = {word.lower(): word for word in words}
        keys = list(forms)
        lexicon = self._extended([*compress(keys, self.find(keys) < 0)])
        entries, ids = lexicon.entries, lexicon.find(keys)
        capitals = np.array([capitals_of(form) for form in forms.values()], int)
        ordinary = (capitals == 0) | lexicon.has(ids, Flag.LOWER)
        entries.capitals[ids] = np.where(ordinary, 0, capitals)
        entries.capitalised[ids] = np.where(ordinary, 0, 100)
        entries.flags[ids] = Flag.KNOWN | Flag.SUGGESTED | Flag.OWN | ordinary * Flag.LOWER
        entries.level[ids] = np.minimum(entries.level[ids], OWN_LEVEL)
        entries.frequency[ids] = np.maximum(entries.frequency[ids], OWN_FREQUENCY)
        entries.attested[ids] = np.maximum(entries.attested[ids], OWN_ATTESTED)
        return lexicon

    def with_terms(self, forms: Sequence[str]) -> "Lexicon":
        """Return a copy with the next ids for these. They can be candidates, but stay unknown."""
        lexicon = self._extended([form.lower() for form in forms])
        new = slice(len(self.entries) - 1, -1)
        lexicon.entries.capitals[new] = [capitals_of(form) for form in forms]
        lexicon.entries.frequency[new] = OWN_FREQUENCY
        lexicon._added_ids = self._added_ids  # `find` must not see them.
        return lexicon

    def _extended(self, keys: list[str]) -> "Lexicon":
        """Return a copy with more entries, which are like that of an unlisted string."""
        entries = Entries.concatenate([self.entries, self.entries[np.full(len(keys), -1)]])
        return Lexicon(self.table, entries, self._science, self.added + keys)

    def find(self, keys: Sequence[str]) -> Ints:
        """Return each key's id, or -1."""
        ids = self.table.find(keys)
        if self._added_ids:
            rows = (ids < 0).nonzero()[0]
            ids[rows] = [self._added_ids.get(keys[row], -1) for row in rows.tolist()]
        return ids

    def keys(self, ids: Ints) -> list[str]:
        """Return words in lower case."""
        if not self.added:
            return self.table.words(ids)
        size = len(self.table)
        keys = self.table.words(np.minimum(ids, size - 1))
        for row in (ids >= size).nonzero()[0].tolist():
            keys[row] = self.added[ids[row] - size]
        return keys

    def forms(self, ids: Ints) -> list[str]:
        """Return words in their proper case: "London", "iPhone"."""
        return list(map(_with_capitals, self.keys(ids), self.entries.capitals[ids].tolist()))

    def has(self, ids: Ints, flags: int) -> Bools:
        """Say whether each entry has any of these flags."""
        return (self.entries.flags.take(ids) & int(flags)).astype(bool)

    def having(self, flag: Flag) -> Ints:
        """Return the ids of all entries with this flag."""
        return np.flatnonzero(self.entries.flags & int(flag))

    def knows(self, word: str) -> bool:
        return bool(self.has(self.find([word.lower()]), Flag.KNOWN)[0])

    def is_science(self, keys: Sequence[str]) -> Bools:
        """Say which keys are scientific terms so rare that they are accepted but never offered."""
        wanted, science = hashes(keys).astype(np.uint32), self._science
        found: Bools = science.searchsorted(wanted) < science.searchsorted(wanted, "right")
        return found

    def log_frequency(self, ids: Ints) -> Floats:
        """Return ln P(word), whatever the context."""
        return _LOG_FREQUENCY.take(self.entries.frequency.take(ids))
