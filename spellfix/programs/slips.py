"""How likely an unknown word in a name is to be a slip.

A name has no sentence around it, and programmers coin words freely. So an unknown word `w` is
weighed by two accounts of how it came to be, and the confidence is the share of the first:

    a slip    P(slip) · Σ P(v) · P(w | v), over the words v that it is near, by the channel
    meant     P(w | meant), which `coinage` gives

P(v) is mixed with the frequency of v in the file itself, so that `procesed` is all the more a
slip beside many a `processed`.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from heapq import nlargest
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA

from spellfix.arrays import lengths, unique
from spellfix.candidates.proposals import Origin, Proposals
from spellfix.candidates.search import Found, Search, merge
from spellfix.lexicon import LONGEST_WORD, Flag
from spellfix.memo import Memo
from spellfix.programs import coinage
from spellfix.rank.findings import LEAST_TO_OFFER, MOST_SUGGESTIONS
from spellfix.text.casing import WORD_IN_NAME
from spellfix.types import Suggestion

# These are natural logarithms, tuned on the development projects of `benchmarks/source.py`.
SLIP = -8.2  # P(slip), for a word of `_FULL_LENGTH` letters or more
PER_LETTER_SHORT = -1.0  # A slip in a short word is soon seen and mended.
SECOND_EDIT = -3.0  # The channel was fitted to prose, whose writers stray further.
SWAP = 2.0  # Hasty fingers swap letters, and the eye passes over that.
IF_LISTED = 5.5  # The lists of misspellings were made to be used on source code.
HOPELESS = -4.5  # odds so low that the word is not worth weighing against its file

AGAIN = 0.2  # that a slip which is in no list is made again, in another name
OWN_SHARE = 0.2  # of P(v) that comes from the file
_SHORTEST_FILE = 1000  # words. A shorter file counts as this long, so that one use proves little.
_SHORTEST, _FULL_LENGTH, _FAR_FROM = 3, 7, 9  # letters; from the last, two edits are searched
_MOST_REPEATS = 4  # Past that, it is a habit, whether right or wrong.


class _Candidate(NamedTuple):
    """A word that may have been meant."""

    word: str
    prior: float  # P(v), before the file is looked at
    slip: float  # P(slip) · P(w | v)
    shortening: float  # P(w | v), if w was meant as a short form of v


class Suspect(NamedTuple):
    """All that is known of an unknown word, apart from its file."""

    meant: float
    is_listed: bool  # as a misspelling
    is_foreign: bool  # It is commoner in another language.
    candidates: list[_Candidate]

    def weighed(self, uses: Counter[str], size: int, names: int) -> tuple[float, list[Suggestion]]:
        """Return the confidence and the suggestions.

        The file has `size` words, each with its `uses`. This one is in so many different `names`.
        """
        meant, slips = self.meant, {}
        for word, prior, slip, shortening in self.candidates:
            prior = (1 - OWN_SHARE) * prior + OWN_SHARE * uses[word] / max(size, _SHORTEST_FILE)
            slips[word] = prior * slip
            meant += prior * shortening
        total, best = sum(slips.values()), nlargest(MOST_SUGGESTIONS, slips, slips.__getitem__)
        shares = ((word, round(slips[word] / total, 4)) for word in best)
        offers = [Suggestion(word, share) for word, share in shares if share >= LEAST_TO_OFFER]
        total *= 1 if self.is_listed else AGAIN ** min(max(0, names - 1), _MOST_REPEATS)
        return round(total / (total + meant), 3), offers


@lru_cache(1 << 16)
def words_of(name: str) -> list[str]:
    """Return the words of a name, in lower case."""
    return " ".join(WORD_IN_NAME.findall(name)).lower().split()


def in_name(name: str, suspects: Mapping[str, Suspect]) -> Iterator[tuple[re.Match[str], Suspect]]:
    """Yield each word of a name that is one of these suspects."""
    if not suspects.keys().isdisjoint(words_of(name)):
        for word in WORD_IN_NAME.finditer(name):
            if suspect := suspects.get(word[0].lower()):
                yield word, suspect


class Suspects:
    """Looks words up, once each. Threads may share one."""

    def __init__(self, search: Search) -> None:
        self._search = search
        self._suspects = Memo(self._looked_up)

    def in_names(self, names: Iterable[str]) -> dict[str, Suspect]:
        """Return those words of some names, in lower case, that are unknown and might be slips."""
        words = sorted(set[str]().union(*map(words_of, names)))
        found = zip(words, self._suspects(words), strict=True)
        return {word: suspect for word, suspect in found if suspect}

    def _looked_up(self, words: list[str]) -> Iterator[Suspect | None]:
        lexicon = self._search.lexicon
        is_wanted = ~lexicon.has(lexicon.find(words), Flag.KNOWN)
        is_wanted &= np.isin(lengths(words), range(_SHORTEST, LONGEST_WORD))
        unknown = [words[row] for row in np.flatnonzero(is_wanted).tolist()]
        return map((self._scored(unknown) if unknown else {}).get, words)

    def _scored(self, words: Sequence[str]) -> dict[str, Suspect]:
        lexicon = self._search.lexicon
        owner, rows = self._near(words)
        suspected, owner = unique(owner)
        words = [words[row] for row in suspected.tolist()]
        ids, fixes = lexicon.find(words), lexicon.keys(rows.first)
        is_listed, entries = lexicon.has(ids, Flag.MISSPELLING), lexicon.entries[ids]
        rate = SLIP + PER_LETTER_SHORT * np.maximum(0, _FULL_LENGTH - lengths(words))
        pairs = list(zip((words[n] for n in owner.tolist()), fixes, strict=True))
        edits = np.array([OSA.distance(word, fix) for word, fix in pairs])
        is_swap = (edits == 1) & np.array([sorted(a) == sorted(b) for a, b in pairs], bool)
        slip = rate[owner] - rows.cost + SWAP * is_swap
        slip += np.where(is_listed[owner], IF_LISTED, SECOND_EDIT * (edits - 1))
        prior, meant = coinage.log_prior(lexicon, rows.first), coinage.log_meant(words, lexicon)
        suspects: dict[str, Suspect] = {}
        for row in np.flatnonzero(prior + slip - meant[owner] > HOPELESS).tolist():
            n, fix = owner[row], fixes[row]
            is_foreign = bool(entries.foreign[n] > entries.frequency[n])
            new = Suspect(math.exp(meant[n]), bool(is_listed[n]), is_foreign, [])
            suspect = suspects.setdefault(words[n], new)
            slipped = math.exp(slip[row]) if fix.isascii() and fix.isalpha() else 0  # as a name is
            shortening = coinage.shortening(words[n], fix)
            suspect.candidates.append(_Candidate(fix, math.exp(prior[row]), slipped, shortening))
        return {word: it for word, it in suspects.items() if any(c.slip for c in it.candidates)}

    def _near(self, words: Sequence[str]) -> Found:
        """Find single words, by spelling and in the lists. Names run words together on purpose."""
        search, limits = self._search, [1 + (len(word) >= _FAR_FROM) for word in words]
        near = (indexes.spellings.near(words, limits) for indexes in search.indexes)
        edits = [(owner, Proposals.of(Origin.EDIT, ids)) for owner, ids, _ in near]
        owner, rows = merge([*edits, search.table.of(search.lexicon.find(words))])
        owner, rows = owner[rows.second < 0], rows[rows.second < 0]
        kept, rows = search.with_channel_costs([words[row] for row in owner.tolist()], rows)
        return owner[kept], rows
