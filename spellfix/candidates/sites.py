"""Every candidate for every token of a passage."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from spellfix.arrays import Ints, offsets, ranges
from spellfix.candidates.passage import Passage
from spellfix.candidates.proposals import Origin, Proposals
from spellfix.candidates.search import COMMON, Search
from spellfix.channel import NEVER
from spellfix.lexicon import Flag
from spellfix.text.casing import Shape


@dataclass(frozen=True)
class Candidates(Proposals):
    """Proposals to replace the tokens from `start` up to `end`, for the doubt at token `site`."""

    site: Ints
    start: Ints
    end: Ints

    @classmethod
    def at(cls, rows: Proposals, site: Ints, start: Ints, end: Ints) -> Self:
        return cls(**vars(rows), site=site, start=start, end=end)


def candidates_for(passage: Passage, search: Search) -> Candidates:
    pairs = np.flatnonzero(passage.is_word[:-1] & (passage.is_word | passage.is_possessive)[1:])
    return Candidates.concatenate(
        [
            *_respellings(passage, search),
            _recasings(passage),
            *_joins(passage, pairs, search),
            _moved_spaces(passage, pairs),
            _doublings(passage, pairs),
        ]
    )


def _respellings(passage: Passage, search: Search) -> list[Candidates]:
    """Common words have their neighbours ready. The rest are searched for, each form once."""
    common = ~passage.unknown & (passage.lexicon.entries.frequency[passage.entry] >= COMMON)
    # A finger does not slip onto an accent, so a known word that has one was meant.
    is_accented = ~np.fromiter(map(str.isascii, passage.keys), bool)[passage.tokens.form]
    is_meant = ~passage.unknown & (is_accented | passage.lexicon.has(passage.entry, Flag.OWN))
    open_to_doubt = passage.is_word & ~is_meant
    found = []
    for ready in True, False:
        tokens = np.flatnonzero(open_to_doubt & (common == ready))
        _, firsts, form = np.unique(
            passage.tokens.form[tokens], return_index=True, return_inverse=True
        )
        if ready:
            owner, rows = search.table.of(passage.entry[tokens[firsts]])
        else:
            owner, rows = search.remembered(passage.key[tokens[firsts]].tolist())
        counts = np.bincount(owner, minlength=len(firsts))
        token, row = ranges(offsets(counts)[form], counts[form])
        site = tokens[token]
        found.append(Candidates.at(rows[row], site, site, site + 1))
    return found


def _recasings(passage: Passage) -> Candidates:
    lexicon, entry = passage.lexicon, passage.entry
    slipped = (passage.shape == Shape.SLIPPED) & ~lexicon.has(entry, Flag.OWN)
    site = np.flatnonzero((passage.lacks_capital | slipped) & lexicon.has(entry, Flag.KNOWN))
    typed = [passage.tokens.forms[form] for form in passage.tokens.form[site]]
    site = site[np.array(typed, object) != np.array(lexicon.forms(entry[site]), object)]
    return Candidates.at(Proposals.of(Origin.CASE, entry[site]), site, site, site + 1)


# The channel does not price the repairs below, which span two tokens. They are few enough for all
# to reach the decision model, which knows each by its origin.


def _joins(passage: Passage, pairs: Ints, search: Search) -> list[Candidates]:
    """A word or a listed misspelling typed as two, or a plural typed as a possessive."""
    plural = passage.is_possessive[pairs + 1]
    is_own = passage.lexicon.has(passage.entry[pairs], Flag.OWN)
    splits, owners = np.flatnonzero(passage.joined >= 0), pairs[plural & ~is_own]
    plurals = [key + "s" for key in passage.key[owners]]
    plurals += [key[:-1] + "ies" if key[-1] == "y" else key + "es" for key in passage.key[owners]]
    start = np.concatenate([splits, owners, owners])
    origin = np.where(passage.is_possessive[start + 1], Origin.APOSTROPHE, Origin.JOIN)
    ids = np.concatenate([passage.joined[splits], passage.lexicon.find(plurals)])
    misspelt = np.flatnonzero(passage.lexicon.has(ids[: len(splits)], Flag.MISSPELLING))
    owner, listed = search.table.of(ids[misspelt])
    listed = replace(listed, origin=np.full_like(listed.origin, Origin.JOIN))
    is_one = listed.second < 0
    at, listed = splits[misspelt[owner[is_one]]], listed[is_one]
    # A word with another after it is no misspelling of itself.
    is_whole = (listed.first != passage.entry[at]) & (listed.first != passage.entry[at + 1])
    listed = replace(listed, letter_cost=np.full_like(listed.letter_cost, NEVER))
    return [
        _over_pairs(passage, start, Proposals.of(origin, ids)),
        _over_pairs(passage, at[is_whole], listed[is_whole]),
    ]


def _moved_spaces(passage: Passage, pairs: Ints) -> Candidates:
    """A space typed one letter early or late."""
    pairs = pairs[
        (passage.unknown[pairs] | passage.unknown[pairs + 1]) & passage.is_word[pairs + 1]
    ]
    words = list(zip(passage.key[pairs], passage.key[pairs + 1], strict=True))
    first = passage.lexicon.find([a[:-1] for a, _ in words] + [a + b[0] for a, b in words])
    second = passage.lexicon.find([a[-1] + b for a, b in words] + [b[1:] for _, b in words])
    rows = Proposals.of(Origin.SPACE, first, second)
    return _over_pairs(passage, np.tile(pairs, 2)[second >= 0], rows[second >= 0])


def _doublings(passage: Passage, pairs: Ints) -> Candidates:
    start = pairs[passage.entry[pairs] == passage.entry[pairs + 1]]
    return _over_pairs(passage, start, Proposals.of(Origin.DOUBLED, passage.entry[start]))


def _over_pairs(passage: Passage, start: Ints, rows: Proposals) -> Candidates:
    """Those rows that are fit to offer, at each unknown word of the pair, or else at its first."""
    lexicon = passage.lexicon
    fit = np.ones(len(rows), bool)
    for word in rows.first, rows.last:
        fit &= lexicon.has(word, Flag.SUGGESTED) & ~lexicon.has(word, Flag.OFFENSIVE)
    at_second = fit & passage.unknown[start + 1]
    at_first = fit & (passage.unknown[start] | ~at_second)
    return Candidates.concatenate(
        [
            Candidates.at(rows, start + step, start, start + 2)[chosen]
            for step, chosen in enumerate((at_first, at_second))
        ]
    )
