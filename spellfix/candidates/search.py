"""Search the lexicon for what a string might be a misspelling of."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress, pairwise
from typing import Self

import numpy as np
from rapidfuzz.distance import OSA

from spellfix.arrays import Bools, Ints, best_first, lengths, offsets, starts_run
from spellfix.candidates.index import EditIndex
from spellfix.candidates.proposals import Origin, Proposals, ProposalTable
from spellfix.channel import NEVER, STEPS, Channel
from spellfix.english.possessives import as_possessives
from spellfix.english.sounds import sound_keys
from spellfix.lexicon import LONGEST_WORD, ZIPF, Flag, Lexicon
from spellfix.memo import Memo
from spellfix.store import Arrays, nest, part

SHORTLIST = 16  # This many near spellings, and as many near sounds, go on to the channel.
KEPT = 14  # This many words, and as many phrases, go on to the language model.
TABULATED_FROM = 2 * ZIPF  # Known words this frequent have their proposals in the table.
_USUAL_SLIP = STEPS  # A slip of this listed cost or less is over a third of its phrase's slips.
_PACKED = np.dtype([(k, v.dtype) for k, v in vars(Proposals.of(0, np.zeros(0, int))).items()])

Found = tuple[Ints, Proposals]  # rows, each with the index of the string it is for


class Indexes:
    """The words that can be suggested, by spelling and by sound."""

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self.spellings = EditIndex(part(arrays, "spellings"))
        self.sounds = EditIndex(part(arrays, "sounds"))

    @classmethod
    def build(cls, lexicon: Lexicon, ids: Ints) -> Self:
        ids = ids[lengths(lexicon.keys(ids)) <= LONGEST_WORD]
        keys = lexicon.keys(ids)
        spellings, sounds = EditIndex.build(keys, ids), EditIndex.build(sound_keys(keys), ids)
        return cls(nest(spellings=spellings.arrays, sounds=sounds.arrays))


class Search:
    """A search for candidates. Threads may share one."""

    def __init__(
        self,
        lexicon: Lexicon,
        channel: Channel,
        indexes: Sequence[Indexes],
        table: ProposalTable,
        breadth: int = 1,
    ) -> None:
        """A `breadth` over 1 keeps that many times the candidates, and seeks them farther away."""
        self.lexicon = lexicon
        self.channel = channel
        self.indexes = indexes
        self.table = table
        self._breadth = breadth
        self._packed = Memo(self._pack)

    def cached(self, keys: Sequence[str]) -> Found:
        """Do as `propose` does, but search once for each string, however many blocks have it."""
        found = self._packed(keys)
        owner = np.repeat(np.arange(len(keys)), lengths(found) // _PACKED.itemsize)
        packed = np.frombuffer(b"".join(found), _PACKED)
        return owner, Proposals(**{name: packed[name].copy() for name in _PACKED.names or ()})

    def propose(self, words: Sequence[str]) -> Found:
        """Return the likeliest intended phrases for each string: words first, and best first."""
        keys = [word.lower() if len(word) <= LONGEST_WORD else "" for word in words]
        ids = self.lexicon.find(keys)
        near = self._near(keys, ids, np.array([word == word.lower() for word in words], bool))
        owner, rows = merge([*near, self._cuts(keys), self.table.of(ids)])
        wanted = ((rows.first != ids[owner]) | (rows.second >= 0)) & (lengths(keys)[owner] > 0)
        owner, rows = owner[wanted], rows[wanted]
        kept, rows = self.with_channel_costs([keys[index] for index in owner.tolist()], rows)
        owner = owner[kept]
        rows = _trusting_usual_splits(owner, rows)
        prior = rows.log_frequency(self.lexicon) - rows.cost
        order, place = best_first(2 * owner + (rows.second >= 0), prior)
        best = order[place < KEPT * self._breadth]
        return owner[best], rows[best]

    def with_channel_costs(self, typed: Sequence[str], rows: Proposals) -> Found:
        """Fill in the channel's costs, and drop what is offensive and was not nearly typed."""
        intended = rows.texts(self.lexicon)
        steps = self.channel.steps(typed, intended)
        pairs = zip(typed, intended, strict=True)
        same_letters = np.array([a.replace("'", "") == b.replace("'", "") for a, b in pairs], bool)
        origin = np.where(same_letters, np.uint8(Origin.APOSTROPHE), rows.origin)
        fit = ~self.lexicon.has(rows.second, Flag.OFFENSIVE)
        for row in self.lexicon.has(rows.first, Flag.OFFENSIVE).nonzero()[0].tolist():
            fit[row] = rows.second[row] < 0 and OSA.distance(typed[row], intended[row]) <= 1
        kept = fit.nonzero()[0]
        return kept, replace(rows, origin=origin, letter_cost=steps)[kept]

    def _pack(self, keys: list[str]) -> list[bytes]:
        """Return each key's rows as bytes, which take far less memory than small arrays."""
        owner, rows = self.propose(keys)
        packed = np.empty(len(rows), _PACKED)
        for name, column in vars(rows).items():
            packed[name] = column
        edges = offsets(np.bincount(owner, minlength=len(keys))).tolist()
        return [packed[start:end].tobytes() for start, end in pairwise(edges)]

    def _near(self, keys: Sequence[str], ids: Ints, is_lower: Bools) -> Iterator[Found]:
        """Search by spelling and by sound, and farther for a longer word.

        A slip that lands on a listed word or name is nearly always small. An unlisted word with a
        capital is nearly always a name, so it is not worth the farthest search either.
        """
        sounds = sound_keys(keys)
        is_far = (ids < 0) | self.lexicon.has(ids, Flag.MISSPELLING)
        if self._breadth > 1:
            is_far |= ~self.lexicon.has(ids, Flag.KNOWN)
        sizes = lengths(keys)
        further = (sizes >= 4).astype(int) + (is_lower & (sizes >= 7))
        spelling_limits = (1 + is_far * further).tolist()
        sound_limits = (is_far & is_lower & (lengths(sounds) > 3)).astype(int).tolist()
        for indexes in self.indexes:
            yield self._closest(Origin.EDIT, *indexes.spellings.near(keys, spelling_limits))
            yield self._closest(Origin.SOUND, *indexes.sounds.near(sounds, sound_limits))

    def _closest(self, origin: Origin, owner: Ints, ids: Ints, distance: Ints) -> Found:
        """Keep a shortlist, on which an edit counts as being a thousand times rarer."""
        order, place = best_first(owner, self.lexicon.entries.frequency[ids] / ZIPF - 3 * distance)
        best = order[place < SHORTLIST * self._breadth]
        return owner[best], Proposals.of(origin, ids[best])

    def _cuts(self, keys: Sequence[str]) -> Found:
        """Read each string as two words run together, or a possessive without its apostrophe."""
        cuts = [
            (n, key[:at], key[at:])
            for n, key in enumerate(keys)
            for at in range(1, len(key))
            if key[at] != "'"
        ]
        cuts += [(n, *pair) for n, key in enumerate(keys) for pair in as_possessives(key)]
        first = self.lexicon.find([head for _, head, _ in cuts])
        starts_well = self._is_half(first)
        first, cuts = first[starts_well], [*compress(cuts, starts_well.tolist())]
        second = self.lexicon.find([tail for _, _, tail in cuts])
        ends_well = self._is_half(second)
        cuts = [*compress(cuts, ends_well.tolist())]
        origin = [Origin.APOSTROPHE if tail[0] == "'" else Origin.SPLIT for _, _, tail in cuts]
        rows = Proposals.of(np.array(origin, np.uint8), first[ends_well], second[ends_well])
        return np.array([n for n, _, _ in cuts], int), rows

    def _is_half(self, ids: Ints) -> Bools:
        """A misspelling is no half of a cut, even if it is also a name, as `alot` is an acronym."""
        return self.lexicon.has(ids, Flag.SUGGESTED) & ~self.lexicon.has(ids, Flag.MISSPELLING)


def _trusting_usual_splits(owner: Ints, rows: Proposals) -> Proposals:
    """Where a string is the usual way to run two words together, drop its other records.

    One learner's `upto` for "into" would otherwise make that nearly as cheap as "up to".
    """
    is_split, listed = rows.origin == Origin.SPLIT.value, rows.listed_cost.copy()
    for trusted in owner[is_split & (listed <= _USUAL_SLIP)].tolist():
        listed[(owner == trusted) & ~is_split] = NEVER
    return replace(rows, listed_cost=listed)


def merge(found: Sequence[Found]) -> Found:
    """Keep one row for each string and phrase, with the first origin and the least listed cost."""
    owner = np.concatenate([owner for owner, _ in found])
    rows = Proposals.concatenate([rows for _, rows in found])
    phrase = (rows.first.astype(np.int64) << 32) + rows.second
    order = np.lexsort((rows.origin, phrase, owner))
    owner = owner[order]
    starts = (starts_run(owner) | starts_run(phrase[order])).nonzero()[0]
    listed = np.minimum.reduceat(rows.listed_cost[order], starts)
    return owner[starts], replace(rows[order[starts]], listed_cost=listed)
