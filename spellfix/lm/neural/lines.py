"""Cut a stream of word ids into lines, and pad those of similar length into batches."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from spellfix.arrays import Bools, Columns, Ints, ranges


@dataclass(frozen=True)
class Lines(Columns):
    """Spans of a stream. Each starts with the previous one's last token, as its history."""

    start: Ints
    length: Ints

    @classmethod
    def of(cls, is_predicted: Bools, is_boundary: Bools, longest: int) -> Self:
        """A line ends at a boundary, before a token that is not predicted, or at its longest."""
        opens = ~is_predicted[:-1] | is_boundary[:-1]
        starts = np.flatnonzero(opens & is_predicted[1:])
        ends = np.flatnonzero(is_predicted & (is_boundary | ~np.append(is_predicted[1:], False)))
        line, piece = ranges(np.zeros_like(starts), -((starts - ends) // longest))
        start = starts[line] + piece * longest
        return cls(start, np.minimum(ends[line] - start, longest) + 1)

    def batches(self, tokens: int, random: np.random.Generator | None = None) -> list[Self]:
        """Return batches of about this many tokens each, shuffled if `random` is given."""
        ties = random.random(len(self)) if random else np.zeros(len(self))
        order = np.lexsort((ties, self.length))
        cuts = np.flatnonzero(np.diff(np.cumsum(self.length[order]) // tokens)) + 1
        parts = np.split(order, cuts) if len(order) else []
        turns = random.permutation(len(parts)) if random else range(len(parts))
        return [self[parts[n]] for n in turns]

    def positions(self) -> tuple[Ints, Bools]:
        """Return each [line, place] as an index into the stream, and whether it is in the line."""
        places = np.arange(self.length.max())
        inside = places < self.length[:, None]
        return self.start[:, None] + places * inside, inside
