"""The words that a span might be a slip for, each with its channel cost."""

import re
from collections.abc import Sequence

import numpy as np

from spellfix.arrays import Bools, Floats, Ints
from spellfix.candidates.index import EditIndex
from spellfix.candidates.proposals import Origin, Proposals
from spellfix.candidates.search import Found, Search, merge
from spellfix.channel import STEPS
from spellfix.english.dialects import respelled
from spellfix.lexicon import LONGEST_WORD, Flag
from spellfix.text.casing import Shape, match_case, shape_of
from spellfix.types import Dialect

WORST_ODDS = -13.0  # Context seldom makes up for worse ln odds against a listed string.

# A finger does not slip onto an accent, and a string with few letters is no word.
_MOSTLY_LETTERS = re.compile(r"[a-z]{2}|(?=(?:.?[a-z]){2})[ -~]{3,}")
_digits = re.compile(r"(?<![a-z]{2})\d|\d(?![a-z]{2})").findall
_REGIONAL = Flag.NOT_US | Flag.NOT_GB


class Respeller:
    """Searches the lexicon for words that are spelled, sound or look like a string."""

    def __init__(
        self,
        search: Search,
        dialect: Dialect | None,
        lookalikes: Sequence[Sequence[str]] = (),
        everything: EditIndex | None = None,
    ) -> None:
        """Each of `lookalikes` is a group of characters, and one that it is misread for.

        `everything` indexes all of the lexicon's strings, even those that it does not suggest.
        """
        self._search, self._lexicon, self._dialect = search, search.lexicon, dialect
        self._lookalikes, self._everything = lookalikes, everything

    def propose(self, keys: Sequence[str], is_searched: Bools) -> tuple[Ints, list[str], Floats]:
        """Return rows of a key's index, a word in its proper case, and -ln P(key | word)."""
        lexicon, entry = self._lexicon, self._lexicon.find(keys)
        is_spelled = np.array([bool(_MOSTLY_LETTERS.fullmatch(key)) for key in keys], bool)
        searched = np.flatnonzero(is_searched & is_spelled)
        owner, rows = self._search.cached([keys[n] for n in searched.tolist()])
        found = [(searched[owner], rows)]
        if self._lookalikes:
            found.append(self._by_shape(keys))
        if self._everything:
            found.append(self._obscure(self._everything, keys, searched[entry[searched] < 0]))
        owner, rows = merge(found)
        odds = rows.log_frequency(lexicon) - rows.cost - lexicon.log_frequency(entry[owner])
        is_hopeful = (odds > WORST_ODDS) | lexicon.has(rows.first, Flag.OWN) | (entry[owner] < 0)
        owner, rows = owner[is_hopeful], rows[is_hopeful]
        is_variant = lexicon.has(entry[owner], _REGIONAL) & lexicon.has(rows.first, _REGIONAL)
        ids = respelled(self._dialect, lexicon, rows.first) if self._dialect else rows.first
        kept = (rows.second < 0) & ~is_variant & (ids != entry[owner])  # The lattice has splits.
        if self._lookalikes:  # People confuse other words than scanners do.
            is_word = ~lexicon.has(entry[owner], Flag.MISSPELLING)
            costs = np.where(is_word, rows.letter_cost / STEPS, rows.cost)
            return owner[kept], lexicon.forms(ids[kept]), costs[kept]
        # Another digit makes another product. Only one inside a word may be a slip.
        coded = np.flatnonzero(
            np.array([bool(_digits(key)) for key in keys], bool)[owner] | lexicon.has(ids, Flag.OWN)
        )
        pairs = zip(owner[coded].tolist(), lexicon.keys(ids[coded]), strict=True)
        kept[coded] &= np.array([_digits(key) == _digits(keys[n]) for n, key in pairs], bool)
        return owner[kept], lexicon.forms(ids[kept]), rows.cost[kept]

    def _obscure(self, index: EditIndex, keys: Sequence[str], unlisted: Ints) -> Found:
        """Find the names and rare words that are one edit away."""
        owner, ids, _ = index.near([keys[n] for n in unlisted.tolist()], [1] * len(unlisted))
        kept = ~self._lexicon.has(ids, Flag.SUGGESTED | Flag.MISSPELLING | Flag.OFFENSIVE)
        return self._with_costs(keys, unlisted[owner[kept]], ids[kept])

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

    def _with_costs(self, keys: Sequence[str], owner: Ints, ids: Ints) -> Found:
        typed, rows = [keys[n] for n in owner.tolist()], Proposals.of(Origin.EDIT, ids)
        kept, rows = self._search.with_channel_costs(typed, rows)
        return owner[kept], rows


def _replaced(key: str, old: str, new: str) -> list[str]:
    parts = key.split(old)
    if len(parts) == 2:
        return [new.join(parts)]
    singly = [old.join(parts[:n]) + new + old.join(parts[n:]) for n in range(1, len(parts))]
    return [new.join(parts), *singly]


def typed_case(typed: str, intended: str) -> str:
    """Return a word with the capitals that were typed, and no others."""
    if shape_of(typed) is Shape.LOWER:
        return intended.lower()
    return match_case(typed, intended)


def printed_case(typed: str, intended: str, starts_sentence: bool) -> str:
    """Return a word with the capitals that were printed. A misread character's case is no guide."""
    kept = [c for c in typed if c.isalpha() and c.lower() in intended.lower()]
    if len(kept) > 1 and all(map(str.isupper, kept)):
        return intended.upper()
    is_first_read = typed[0].lower() == intended[0].lower()
    has_capital = typed[0].isupper() if is_first_read else starts_sentence
    has_capital |= typed[0].isupper() and typed[0] != "I"  # That one is the shape of "l".
    return intended[0].upper() + intended[1:] if has_capital and intended.islower() else intended
