"""The words that a span might be a slip for, each with its channel cost."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from spellfix.arrays import Bools, Ints
from spellfix.candidates.index import EditIndex
from spellfix.candidates.proposals import Origin, Proposals
from spellfix.candidates.search import Found, Search, merge
from spellfix.channel import NEVER
from spellfix.english.dialects import respelled
from spellfix.lexicon import LONGEST_WORD, Flag
from spellfix.memo import Memo
from spellfix.profiles import Noise
from spellfix.text.casing import match_case
from spellfix.types import Dialect

WORST_ODDS = -13.0  # Context seldom makes up for worse ln odds against a listed string.

# A finger does not slip onto an accent, and a string with few letters is no word.
_MOSTLY_LETTERS = re.compile(r"[a-z]{2}|(?=(?:.?[a-z]){2})[ -~]{3,}")
_MAY_BE_CODE = re.compile(rf"{_MOSTLY_LETTERS.pattern}|(?=.*[a-z])[a-z0-9]{{3,}}")
_DIGIT_NOT_IN_A_WORD = re.compile(r"(?<![a-z]{2})\d|\d(?![a-z]{2})")
_REGIONAL = Flag.NOT_US | Flag.NOT_GB


class Suspect(NamedTuple):
    """A string to be respelled."""

    typed: str
    starts_sentence: bool
    is_searched: bool  # If not, only its shapes may have been mistaken.


class Respeller(ABC):
    """Searches the lexicon for the words that strings may stand for. Threads may share one."""

    def __init__(self, search: Search, dialect: Dialect | None) -> None:
        self._search, self._lexicon, self._dialect = search, search.lexicon, dialect
        self._respelled = Memo(self._respell)

    def respell(self, suspects: Sequence[Suspect]) -> list[dict[str, float]]:
        """Return, for each suspect, the words that it may be for and -ln P(typed | word)."""
        return self._respelled(suspects)

    def _respell(self, suspects: list[Suspect]) -> list[dict[str, float]]:
        found = [dict[str, float]() for _ in suspects]
        for n, word, cost in self._propose(suspects):
            text = self._cased(suspects[n], word)
            found[n][text] = min(cost, found[n].get(text, cost))
        return found

    def _propose(self, suspects: list[Suspect]) -> Iterator[tuple[int, str, float]]:
        """Yield rows of a suspect's index, a word in its proper case, and its channel cost."""
        lexicon, keys = self._lexicon, [s.typed.lower().replace("’", "'") for s in suspects]
        entry = lexicon.find(keys)
        owner, rows = self._find(keys, entry, np.array([s.is_searched for s in suspects]))
        typed = entry[owner]
        odds = rows.log_frequency(lexicon) - rows.cost - lexicon.log_frequency(typed)
        kept = (odds > WORST_ODDS) | lexicon.has(rows.first, Flag.OWN) | (typed < 0)
        kept &= ~(lexicon.has(typed, _REGIONAL) & lexicon.has(rows.first, _REGIONAL))
        kept &= rows.second < 0  # The lattice has the splits.
        ids = respelled(self._dialect, lexicon, rows.first) if self._dialect else rows.first
        kept &= ids != typed
        words = lexicon.forms(ids[kept])
        return zip(owner[kept].tolist(), words, rows.cost[kept].tolist(), strict=True)

    @abstractmethod
    def _cased(self, suspect: Suspect, intended: str) -> str:
        """Return a word, given in its proper case, with the capitals that its text calls for."""

    @abstractmethod
    def _find(self, keys: Sequence[str], entry: Ints, is_searched: Bools) -> Found:
        """Return the candidates, with their channel costs."""

    def _searched(self, keys: Sequence[str], wanted: Bools, pattern: re.Pattern[str]) -> Found:
        searched = [n for n in np.flatnonzero(wanted).tolist() if pattern.fullmatch(keys[n])]
        owner, rows = self._search.propose([keys[n] for n in searched])
        return np.array(searched, int)[owner], rows

    def _with_costs(self, keys: Sequence[str], owner: Ints, ids: Ints) -> Found:
        typed, rows = [keys[n] for n in owner.tolist()], Proposals.of(Origin.EDIT, ids)
        kept, rows = self._search.with_channel_costs(typed, rows)
        return owner[kept], rows


class TypingRespeller(Respeller):
    """Respells what was typed."""

    def __init__(self, search: Search, dialect: Dialect | None, noise: Noise) -> None:
        super().__init__(search, dialect)
        self._noise = noise

    @cached_property
    def _everything(self) -> EditIndex:
        """An index of the whole lexicon, which is built when a string is first not found there."""
        return EditIndex.over(self._lexicon.table)

    def _cased(self, suspect: Suspect, intended: str) -> str:
        is_caseless = not self._noise.has_case and suspect.typed.islower()
        return intended.lower() if is_caseless else match_case(suspect.typed, intended)

    def _find(self, keys: Sequence[str], entry: Ints, is_searched: Bools) -> Found:
        """Keep a model number's digits, since with others it would be another product."""
        found = [self._searched(keys, is_searched, _MAY_BE_CODE)]
        if self._noise.has_rare_words and (is_unlisted := is_searched & (entry < 0)).any():
            found.append(self._obscure(keys, is_unlisted))
        owner, rows = merge(found)
        digits = list(map(_DIGIT_NOT_IN_A_WORD.findall, keys))
        is_coded = np.array([*map(bool, digits)], bool)[owner]
        coded = np.flatnonzero(is_coded | self._lexicon.has(rows.first, Flag.OWN))
        pairs = zip(owner[coded].tolist(), self._lexicon.keys(rows.first[coded]), strict=True)
        kept = np.ones(len(owner), bool)
        kept[coded] = [_DIGIT_NOT_IN_A_WORD.findall(word) == digits[n] for n, word in pairs]
        return owner[kept], rows[kept]

    def _obscure(self, keys: Sequence[str], wanted: Bools) -> Found:
        """Find the names and rare words one edit away, which are never suggested in prose."""
        rows = [n for n in np.flatnonzero(wanted).tolist() if _MOSTLY_LETTERS.fullmatch(keys[n])]
        owner, ids, _ = self._everything.near([keys[n] for n in rows], [1] * len(rows))
        kept = ~self._lexicon.has(ids, Flag.SUGGESTED | Flag.MISSPELLING | Flag.OFFENSIVE)
        return self._with_costs(keys, np.array(rows, int)[owner[kept]], ids[kept])


class PrintRespeller(Respeller):
    """Respells what was read from print, where a group of characters may look like another."""

    def __init__(self, search: Search, dialect: Dialect | None, lookalikes: Iterable[str]) -> None:
        """Each of `lookalikes` is a group as it is read, a space, and the group as printed."""
        super().__init__(search, dialect)
        self._lookalikes = list(map(str.split, lookalikes))

    def _cased(self, suspect: Suspect, intended: str) -> str:
        """Go by the letters that were read right, since a misread one's case is no guide."""
        (typed, starts_sentence, _), key = suspect, intended.lower()
        if typed.isupper() and sum(letter in key for letter in typed.lower()) > 1:
            return intended.upper()
        has_capital = typed[0].isupper() if typed[0].lower() == key[0] else starts_sentence
        has_capital |= typed[0].isupper() and typed[0] != "I"  # That one is the shape of "l".
        return intended.capitalize() if has_capital and intended == key else intended

    def _find(self, keys: Sequence[str], entry: Ints, is_searched: Bools) -> Found:
        """Search by spelling and by shape. People's recorded slips count only for non-words."""
        searched = self._searched(keys, is_searched, _MOSTLY_LETTERS)
        owner, rows = merge([searched, self._by_shape(keys)])
        rows.listed_cost[~self._lexicon.has(entry[owner], Flag.MISSPELLING)] = NEVER
        return owner, rows

    def _by_shape(self, keys: Sequence[str]) -> Found:
        """Replace each group that looks like another, at one place or at all."""
        tried = [
            (n, variant)
            for seen, meant in self._lookalikes
            for n, key in enumerate(keys)
            if seen in key and len(key) <= LONGEST_WORD
            for variant in _replaced(key, seen, meant)
        ]
        ids = self._lexicon.find([variant for _, variant in tried])
        is_word = self._lexicon.has(ids, Flag.SUGGESTED)
        return self._with_costs(keys, np.array([n for n, _ in tried], int)[is_word], ids[is_word])


def _replaced(key: str, old: str, new: str) -> list[str]:
    """Return the key with every `old` replaced, and with each one replaced alone."""
    parts = key.split(old)
    if len(parts) == 2:
        return [new.join(parts)]
    singly = [old.join(parts[:n]) + new + old.join(parts[n:]) for n in range(1, len(parts))]
    return [new.join(parts), *singly]
