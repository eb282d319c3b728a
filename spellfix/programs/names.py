"""Find the misspelt words in names: those that source code defines, and those of files.

A name has no sentence around it, and programmers coin words freely. So an unknown word `w` is
weighed by two accounts of how it came to be, and its confidence is the share of the first:

    a slip    P(slip) · Σ P(v) · P(w | v), over the words v that it is near, by the channel
    meant     P(w | meant), which `coinage` gives

P(v) is mixed with the frequency of v in the file itself, so that `procesed` is all the more a
slip beside many a `processed`.
"""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePath
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA

from spellfix.arrays import lengths
from spellfix.candidates.proposals import Origin, Proposals
from spellfix.candidates.search import Found, Search, merge
from spellfix.document import Document, Misspelling
from spellfix.lexicon import LONGEST_WORD, Flag
from spellfix.programs import coinage
from spellfix.rank.findings import LEAST_TO_OFFER, MOST_SUGGESTIONS
from spellfix.text.casing import WORD_IN_NAME, match_case
from spellfix.types import Kind, Suggestion

# These were tuned on the names of the development projects in `benchmarks/source.py`.
SLIP = -7.0  # ln P(slip) for a word of `_FULL_LENGTH` letters or more
PER_LETTER_SHORT = -1.0  # A slip in a short word is soon seen and mended.
SECOND_EDIT = -3.0  # The channel was fitted to prose, whose writers stray further.
IF_LISTED = 5.0  # The lists of misspellings were made to be used on source code.
OWN_SHARE = 0.2  # of P(v) that comes from the file
_FULL_LENGTH = 7
_SHORTEST, _FAR_FROM = 3, 9  # letters: to be checked at all, and to be searched to two edits
_HOPELESS = -4.5  # log odds that no evidence in a file could raise to a finding
_CACHE_SIZE = 200_000

_OVERRIDES_BEFORE = re.compile(r"\b(?:[Oo]verride|extern)\b(?:\s*+@\w++|[^(){};=])*+\Z")
_OVERRIDES_AFTER = re.compile(r"\([^(){};]*+\)[\w\s]*?\boverride\b")
_REACH = 200  # characters on each side of a name


class _Candidate(NamedTuple):
    """A word that may have been meant."""

    word: str
    prior: float  # P(v), before the file is looked at
    slip: float  # P(slip) · P(w | v)
    shortened: float  # P(w | v) if w is a short form of v, and otherwise 0


class _Suspect(NamedTuple):
    """All that is known of an unknown word apart from its file."""

    meant: float
    candidates: list[_Candidate]


class NameChecker:
    """Checks names. Threads may share one, since they would all cache the same."""

    def __init__(self, search: Search) -> None:
        self._search = search
        self._cache: dict[str, _Suspect | None] = {}

    def prepare(self, documents: Iterable[Document]) -> None:
        """Look up the words of many documents at once, which is far faster than one by one."""
        self._suspects(set[str]().union(*map(_words, documents)))

    def misspellings(self, document: Document) -> list[Misspelling]:
        """Return every suspect word in a document's names, in order, however low its confidence."""
        suspects = self._suspects(_words(document))
        if not suspects:
            return []
        weighed = {word: _weighed(word, suspect, document) for word, suspect in suspects.items()}
        found = []
        for kind, start, typed in _places(document, re.compile("|".join(suspects), re.IGNORECASE)):
            if typed.lower() in weighed:
                confidence, words = weighed[typed.lower()]
                offers = tuple(Suggestion(match_case(typed, word), p) for word, p in words)
                end = start + len(typed) * (kind is Kind.NAME)
                found.append(Misspelling(start, end, typed, kind, confidence, offers))
        return sorted(found, key=lambda misspelling: misspelling[:2])

    def _suspects(self, words: set[str]) -> dict[str, _Suspect]:
        if len(self._cache) > _CACHE_SIZE:
            self._cache = {}
        cache = self._cache
        if new := sorted(word for word in words if word not in cache):
            cache.update(dict.fromkeys(new) | dict(self._looked_up(new)))
        return {word: suspect for word in words if (suspect := cache[word])}

    def _looked_up(self, words: Sequence[str]) -> Iterator[tuple[str, _Suspect]]:
        """Yield the words that are unknown, and might be slips."""
        search, lexicon = self._search, self._search.lexicon
        is_known = lexicon.has(lexicon.find(words), Flag.KNOWN)
        words = [
            word
            for word, known in zip(words, is_known, strict=True)
            if not known and _SHORTEST <= len(word) <= LONGEST_WORD
        ]
        if not words:
            return
        owner, rows = self._near(words)
        kept, rows = search.with_channel_costs([words[row] for row in owner.tolist()], rows)
        suspected, owner = np.unique(owner[kept], return_inverse=True)
        words = [words[row] for row in suspected.tolist()]
        meant, prior = coinage.log_meant(words, lexicon), coinage.log_prior(lexicon, rows.first)
        is_listed = lexicon.has(lexicon.find(words), Flag.MISSPELLING)
        rate = SLIP + PER_LETTER_SHORT * np.maximum(0, _FULL_LENGTH - lengths(words))
        slip = (rate + IF_LISTED * is_listed)[owner] - rows.cost
        hopeful = np.flatnonzero(prior + slip - meant[owner] > _HOPELESS)
        suspects: dict[str, _Suspect] = {}
        for row, fix in zip(hopeful.tolist(), lexicon.keys(rows.first[hopeful]), strict=True):
            word = words[owner[row]]
            more = 0 if is_listed[owner[row]] else OSA.distance(word, fix) - 1
            slipped = math.exp(slip[row] + SECOND_EDIT * more) * (fix.isascii() and fix.isalpha())
            suspect = suspects.setdefault(word, _Suspect(math.exp(meant[owner[row]]), []))
            suspect.candidates.append(
                _Candidate(fix, math.exp(prior[row]), slipped, coinage.shortening(word, fix))
            )
        yield from (pair for pair in suspects.items() if any(c.slip for c in pair[1].candidates))

    def _near(self, words: Sequence[str]) -> Found:
        """Find single words, by spelling and in the lists. Names run words together on purpose."""
        search, limits = self._search, [1 + (len(word) >= _FAR_FROM) for word in words]
        near = (indexes.spellings.near(words, limits) for indexes in search.indexes)
        edits = [(owner, Proposals.of(Origin.EDIT, found)) for owner, found, _ in near]
        owner, rows = merge([*edits, search.table.of(search.lexicon.find(words))])
        return owner[rows.second < 0], rows[rows.second < 0]


def _weighed(
    word: str, suspect: _Suspect, document: Document
) -> tuple[float, list[tuple[str, float]]]:
    """Return the confidence that a word is a slip, and what was meant if so, best first."""
    uses = document.word_counts
    meant, slips = suspect.meant, {}
    for fix, prior, slip, shortened in suspect.candidates:
        prior = (1 - OWN_SHARE) * prior + OWN_SHARE * uses[fix] / max(1000, uses.total())
        slips[fix] = prior * slip
        meant += prior * shortened
    total = sum(slips.values())
    best = sorted(slips, key=slips.__getitem__, reverse=True)[:MOST_SUGGESTIONS]
    offers = [(fix, round(slips[fix] / total, 4)) for fix in best]
    return round(total / (total + meant), 3), [o for o in offers if o[1] >= LEAST_TO_OFFER]


def _words(document: Document) -> set[str]:
    names = " ".join([_stem(document), *document.definitions])
    return set(" ".join(WORD_IN_NAME.findall(names)).lower().split())


def _stem(document: Document) -> str:
    """Return the file's name less its ending."""
    return PurePath(document.path or "").stem


def _places(document: Document, wanted: re.Pattern[str]) -> Iterator[tuple[Kind, int, str]]:
    """Yield the words of the file's name, and of each name that holds a wanted word."""
    for word in dict.fromkeys(WORD_IN_NAME.findall(_stem(document))):
        yield Kind.FILENAME, 0, word
    for name, start in document.definitions.items():
        if wanted.search(name) and not _is_dictated(document.source[:], start, start + len(name)):
            for word in WORD_IN_NAME.finditer(name):
                yield Kind.NAME, start + word.start(), word[0]


def _is_dictated(source: str, start: int, end: int) -> bool:
    """Say whether a name is not this file's to choose, since it only repeats another's."""
    name = source[start:end]
    before, after = source[max(0, start - _REACH) : start], source[end : end + _REACH]
    return bool(
        _OVERRIDES_BEFORE.search(before)
        or _OVERRIDES_AFTER.match(after)
        or before.endswith(f" {name} as ")
        or re.match(rf" *+:?= *+(?:[^\n;=]*?(?:\.|->|::))?{re.escape(name)}\b", after)
    )
