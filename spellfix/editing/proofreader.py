"""Check a changing text again and again, redoing only the blocks that each change affects."""

import threading
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field, replace
from enum import IntEnum
from itertools import accumulate

import numpy as np
from rapidfuzz.distance import Postfix, Prefix

from spellfix.arrays import Ints
from spellfix.checker import Checker
from spellfix.editing.marks import Marks, Note
from spellfix.judge import Judge
from spellfix.rank.summary import Summary
from spellfix.rank.verdicts import Doubt
from spellfix.reading import Reading
from spellfix.text.blocks import blocks

SCREENFUL = 8_000  # characters in a block, which takes about 30 ms to check
_BLOCKS_PER_REPORT, _FEW_BLOCKS = 25, 3


@dataclass(frozen=True)
class Request:
    """All that a check needs, so that it can run in another thread while the document changes."""

    revision: int
    text: str
    format: str
    checker: Checker
    focus: int  # The text near this offset is checked first.


@dataclass(frozen=True)
class Report:
    """The findings so far in one revision. A check of a long text gives several reports."""

    revision: int
    marks: Marks
    complete: bool  # Every block has findings, though some may be from an earlier revision.
    final: bool = False  # The findings are those of a fresh check, and no report follows.


class _Depth(IntEnum):
    """How thoroughly a block has been checked: not yet, without the masked model, or with it."""

    STALE = 0
    QUICK = 1
    DEEP = 2


@dataclass
class _Block:
    """A run of paragraphs, with the results of its last check."""

    text: str
    summary: Summary | None = None
    doubts: list[Doubt] | None = None
    depth: _Depth = _Depth.STALE
    looked_up: list[Ints] = field(default_factory=list)  # words whose counts that check used


class _RecordingSummary(Summary):
    """A copy of a summary that appends to `looked_up` the words whose counts it is asked for."""

    looked_up: list[Ints]

    def __init__(self, summary: Summary, looked_up: list[Ints]) -> None:
        vars(self).update(vars(summary), looked_up=looked_up)

    def uses(self, hashes: Ints, document: Ints | int = 0) -> Ints:
        self.looked_up.append(hashes)
        return super().uses(hashes, document)


class Proofreader:
    """An incremental checker for one document. Checks from several threads take turns."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._blocks: list[_Block] = []
        self._checked_with: tuple[Judge, float] | None = None  # and the threshold
        self._summary = Summary.merge([])
        self._finished = _Depth.STALE  # the deepest pass that has ever run to its end

    def check(self, request: Request) -> Generator[Report | None, None, None]:
        """Yield after each step, so that the caller can stop. Work that was done is kept."""
        with self._lock:
            judge = request.checker.judge
            reading = Reading(request.text, request.format, judge.names)
            self._split_into_blocks(reading.prose.text[:])
            if self._checked_with != (settings := (judge, request.checker.min_confidence)):
                self._blocks = [_Block(block.text, None, block.doubts) for block in self._blocks]
                self._checked_with = settings
            if not self._finished and len(self._blocks) > _BLOCKS_PER_REPORT:
                yield self._preview(request, reading, replace(judge, deep=None))
            for block in self._blocks:
                block.summary = block.summary or judge.summarise(block.text)
                yield None
            self._update_summary()
            # The masked model caches its answers, so a small change goes straight to it. A quick
            # pass first would briefly bring back the findings that it had dismissed.
            is_small = sum(block.doubts is None for block in self._blocks) <= _FEW_BLOCKS
            if not (judge.deep and self._finished is _Depth.DEEP and is_small):
                yield from self._pass(request, reading, replace(judge, deep=None), _Depth.QUICK)
                yield Report(request.revision, self._marks(reading), True, final=not judge.deep)
            if judge.deep:
                yield from self._pass(request, reading, judge, _Depth.DEEP)
                yield Report(request.revision, self._marks(reading), True, final=True)

    def _preview(self, request: Request, reading: Reading, judge: Judge) -> Report:
        """Check the block at the cursor by its neighbours alone, since a full summary is slow."""
        near = self._queue(request, reading, _Depth.DEEP)[:_FEW_BLOCKS]
        summary = Summary.merge(judge.summarise(block.text) for block in near)
        near[0].doubts = judge.doubts(near[0].text, summary, request.checker.min_confidence)
        return Report(request.revision, self._marks(reading), False)

    def _pass(
        self, request: Request, reading: Reading, judge: Judge, depth: _Depth
    ) -> Iterator[Report | None]:
        """Bring every block to this depth, with a report now and then on the way."""
        queue = self._queue(request, reading, depth)
        for done, block in enumerate(queue, 1):
            block.looked_up = []
            summary = _RecordingSummary(self._summary, block.looked_up)
            block.doubts = judge.doubts(block.text, summary, request.checker.min_confidence)
            block.depth = depth
            is_due = done < len(queue) and (depth is _Depth.DEEP or done % _BLOCKS_PER_REPORT == 1)
            # After the first complete report, an incomplete one would make marks flicker.
            is_complete = all(block.doubts is not None for block in self._blocks)
            if is_due and (is_complete or not self._finished):
                yield Report(request.revision, self._marks(reading), is_complete)
            yield None
        self._finished = max(self._finished, depth)

    def _split_into_blocks(self, prose: str) -> None:
        """Keep the blocks before and after what changed, and split the middle again."""
        old = "".join(block.text for block in self._blocks)
        if prose == old:
            return
        head = Prefix.similarity(old, prose)
        tail = min(Postfix.similarity(old, prose), min(len(old), len(prose)) - head)
        edges = [0, *accumulate(len(block.text) for block in self._blocks)]
        margin = 100  # The break between two paragraphs is itself text, and may be what changed.
        first = sum(edge < head - margin for edge in edges[1:])
        last = sum(edge <= len(old) - tail + margin for edge in edges[:-1])
        middle = prose[edges[first] : edges[last] + len(prose) - len(old)]
        self._blocks[first:last] = [_Block(text) for _, text in blocks(middle, SCREENFUL)]

    def _update_summary(self) -> None:
        """Summarise the whole document, and mark as stale each block that used what has changed."""
        old, new = self._summary, Summary.merge(b.summary for b in self._blocks if b.summary)
        words = np.r_[old.words, new.words]
        recounted = words[old.uses(words) != new.uses(words)]
        affects_all = _document_features(old) != _document_features(new)
        for block in self._blocks:
            if affects_all or any(np.isin(used, recounted).any() for used in block.looked_up):
                block.depth = _Depth.STALE
        self._summary = new

    def _queue(self, request: Request, reading: Reading, depth: _Depth) -> list[_Block]:
        """Return the blocks that are not yet checked to this depth, nearest the cursor first."""
        focus = request.focus * len(reading.prose.text) / max(1, len(request.text))
        starts = accumulate((len(block.text) for block in self._blocks), initial=0)
        stale = [(b, at) for b, at in zip(self._blocks, starts, strict=False) if b.depth < depth]
        stale.sort(key=lambda pair: max(pair[1] - focus, focus - pair[1] - len(pair[0].text)))
        return [block for block, _ in stale]

    def _marks(self, reading: Reading) -> Marks:
        starts = accumulate((len(block.text) for block in self._blocks), initial=0)
        doubts = (
            replace(doubt, start=at + doubt.start, end=at + doubt.end)
            for block, at in zip(self._blocks, starts, strict=False)
            for doubt in block.doubts or ()
        )
        return Marks.of(
            Note(finding, reading.prose.text[doubt.start : doubt.end], doubt.scores)
            for doubt, finding in reading.findings(doubts)
        )


def _document_features(summary: Summary) -> object:
    """Return the document-wide features. If they change, every block must be checked again."""
    return summary.outline, set(summary.terms.get(0, ()))
