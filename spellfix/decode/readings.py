"""Turn a decoded line into repairs: short stretches of text, each with the ways to read it.

The line is cut into parts at the places where a token almost surely starts. Doubtful parts that
touch make one repair, for as long as its best reading stays more likely right than wrong.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

import numpy as np

from spellfix.arrays import Floats
from spellfix.decode.edges import Edges
from spellfix.decode.line import Gap, Line, Sort
from spellfix.decode.repair import Reading, Repair
from spellfix.rank.findings import LEAST_FOR_KNOWN

SURE = 0.9
MOST_SHARE = 0.999  # Even a reading with no rival is not certain.
LONGEST_REPAIR = 200  # characters
BEAM = 20  # readings


@dataclass(frozen=True)
class Decoding:
    """A line, with the probability of each way to read each part of it."""

    line: Line
    edges: Edges
    posteriors: Floats  # [edge]
    p_space: Floats  # [place] that a space was meant, if a token starts there
    coverage: float  # as in `Noise`


class _Part(NamedTuple):
    """The characters between two places, or the gap at one."""

    low: int
    high: int
    readings: list[Reading]
    p_typed: float


def repairs(decoding: Decoding, text: str) -> Iterator[Repair]:
    """Yield what is in doubt, and every unknown word, in order."""
    return _Repairs(decoding, text).all()


class _Repairs:
    """The parts of one decoded line."""

    def __init__(self, decoding: Decoding, text: str) -> None:
        line, edges, posteriors = decoding.line, decoding.edges, decoding.posteriors
        self._text, self._line, self._p_space = text, line, decoding.p_space
        self._coverage = decoding.coverage
        self._p_start = np.bincount(edges.start, posteriors, len(line))
        self._log_typed = np.log(posteriors[edges.is_typed] + 1e-300), edges.start[edges.is_typed]
        rows = np.flatnonzero(posteriors > 0)
        rows = rows[np.argsort(edges.start[rows], kind="stable")]
        self._edges, self._posteriors = edges[rows], posteriors[rows]
        self._first_edge = self._edges.start.searchsorted(np.arange(len(line) + 1)).tolist()

        self._p_right = np.zeros(len(line))  # [place] that the token there is right as typed
        is_right = edges.is_typed & (edges.is_known | (line.sort[edges.start] != Sort.LETTER))
        np.add.at(self._p_right, edges.start[is_right], posteriors[is_right])
        self._p_right[line.sort >= Sort.FIXED] = 1

    def all(self) -> Iterator[Repair]:
        line, places = self._line, np.flatnonzero(self._p_start >= SURE)
        has_gap = line.gap[places] != Gap.NONE
        p_changed = np.abs(self._p_space[places] - has_gap) * self._p_start[places].clip(0, 1)
        is_tied = np.r_[(p_changed > 1 - SURE) | ~line.starts_token[places], False]
        is_open = self._p_right[places] < (1 - LEAST_FOR_KNOWN) * self._p_start[places]
        run: list[_Part] = []
        p_best = 1.0
        for n in np.flatnonzero(is_open | is_tied[:-1] | is_tied[1:]).tolist():
            if n + 1 == len(places):
                break
            parts = [self._between(*places[n : n + 2].tolist())]
            parts += [self._gap(parts[0].high, float(p_changed[n + 1]))] if is_tied[n + 1] else []
            p_next = math.prod(part.readings[0].probability for part in parts)
            if run and (p_best * p_next < 0.5 or parts[0].high - run[0].low > LONGEST_REPAIR):
                yield self._repair(run)
                run, p_best = [], 1.0
            run, p_best = run + parts, p_best * p_next
            if not is_tied[n + 1]:
                yield self._repair(run)
                run, p_best = [], 1.0

    def _gap(self, place: int, p_changed: float) -> _Part:
        typed = self._typed(place, place)
        readings = [Reading(typed, 1 - p_changed), Reading("" if typed else " ", p_changed)]
        return _Part(place, place, _best(readings), 1 - p_changed)

    def _between(self, low: int, high: int) -> _Part:
        """Search a beam of the paths between two places, as a Markov chain over the edges."""
        typed, edges = self._typed(low, high), self._edges
        reached: dict[int, list[Reading]] = defaultdict(list, {low: [Reading("", 1.0)]})
        for place in range(low, high if high - low <= LONGEST_REPAIR else low):
            if not (paths := _best(reached.pop(place, []))):
                continue
            if place > low:
                paths = _followed(paths, [Reading(self._space(place), 1.0)])
            for row in range(*self._first_edge[place : place + 2]):
                p_edge = self._posteriors[row] / self._p_start[place]
                step = Reading(edges.text[row], float(p_edge), float(edges.channel[row]))
                reached[edges.end[row]] += _followed(paths, [step])
        found = _best(reached[high]) or [Reading(typed, 1.0)]
        total = sum(path.probability for path in reached[high]) or 1.0
        found = [path._replace(probability=path.probability / total) for path in found]
        return _Part(low, high, found, sum(p.probability for p in found if p.text == typed))

    def _repair(self, run: list[_Part]) -> Repair:
        """Join parts. Their errors are far from independent, so the surest sets the confidence."""
        line, low, high = self._line, run[0].low, run[-1].high
        start = int(line.start[low])
        typed = "".join(self._typed(part.low, part.high) for part in run)
        readings = reduce(lambda a, b: _best(_followed(a, b)), (part.readings for part in run))
        readings = [reading for reading in readings if reading.text != typed]
        total = sum(reading.probability for reading in readings)
        p_best = min(readings[0].probability / total, MOST_SHARE) if total else MOST_SHARE
        logs, starts = self._log_typed
        first = int(starts.searchsorted(low, "right")) - 1
        return Repair(
            start,
            start + len(typed),
            range(line.token[low], line.token[high - 1] + 1),
            float(1 - min(part.p_typed for part in run)),
            readings,
            1 - (1 - p_best) ** self._coverage,
            float(logs[first : first + 1].min(initial=0)),
        )

    def _space(self, place: int) -> str:
        return (self._typed(place, place) or " ") if self._p_space[place] > 0.5 else ""

    def _typed(self, low: int, high: int) -> str:
        start, end = self._line.start[low], self._line.end[high - 1]
        return self._text[start:end] if low < high else self._text[end:start]


def _followed(heads: list[Reading], tails: list[Reading]) -> list[Reading]:
    return [
        Reading(a.text + b.text, a.probability * b.probability, a.channel + b.channel)
        for a in heads
        for b in tails
    ]


def _best(readings: Iterable[Reading]) -> list[Reading]:
    """Pool the readings that have the same text, and return the likeliest."""
    pooled: dict[str, Reading] = {}
    for reading in readings:
        if (same := pooled.setdefault(reading.text, reading)) is not reading:
            pooled[reading.text] = same._replace(probability=same.probability + reading.probability)
    return sorted(pooled.values(), key=lambda reading: -reading.probability)[:BEAM]
