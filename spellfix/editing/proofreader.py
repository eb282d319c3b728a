"""Check a changing text again and again, doing only the work that each change calls for."""

import threading
from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import accumulate

import numpy as np
from rapidfuzz.distance import Postfix, Prefix

from spellfix.checker import Checker
from spellfix.editing.marks import Marks, Note
from spellfix.judge import Judge
from spellfix.rank.summary import Summary
from spellfix.rank.verdicts import Doubt
from spellfix.reading import Reading
from spellfix.text.blocks import blocks

SCREENFUL = 8_000  # characters in a block: some 30 ms of work
_BLOCKS_A_REPORT, _FEW_BLOCKS = 25, 3


@dataclass(frozen=True)
class Request:
    """All that a check needs, so that it can run in another thread while the document changes."""

    revision: int
    text: str
    format: str
    checker: Checker
    focus: int  # What is near this offset is checked first.


@dataclass(frozen=True)
class Report:
    revision: int
    marks: Marks
    complete: bool


class _Depth(IntEnum):
    STALE = 0
    QUICK = 1
    DEEP = 2


@dataclass
class _Block:
    text: str
    summary: Summary | None = None
    doubts: list[Doubt] | None = None
    depth: _Depth = _Depth.STALE


class Proofreader:
    """Keeps each block of prose with its doubts. Checks from several threads take turns."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._blocks: list[_Block] = []
        self._standard: tuple[Judge, float] | None = None  # what the blocks were judged by
        self._summary = Summary.merge([])
        self._finished = _Depth.STALE  # the deepest pass that has ever come to its end

    def check(self, request: Request) -> Generator[Report | None, None, None]:
        """Yields after each step, so the caller can stop; what was done is kept for next time."""
        with self._lock:
            judge = request.checker.judge
            reading = Reading(request.text, request.format, judge.names)
            self._recut(reading.prose.text[:])
            if self._standard != (standard := (judge, request.checker.min_confidence)):
                self._blocks = [_Block(block.text, None, block.doubts) for block in self._blocks]
                self._standard = standard
            if not self._finished and len(self._blocks) > _BLOCKS_A_REPORT:
                yield self._first_glance(request, reading, replace(judge, deep=None))
            for block in self._blocks:
                block.summary = block.summary or judge.summarise(block.text)
                yield None
            self._summarise()
            # A masked model remembers its answers, so a small change goes straight to it, and the
            # marks that it had cleared do not flicker back.
            is_small = sum(block.depth is _Depth.STALE for block in self._blocks) <= _FEW_BLOCKS
            if not (judge.deep and self._finished is _Depth.DEEP and is_small):
                yield from self._pass(request, reading, replace(judge, deep=None), _Depth.QUICK)
            if judge.deep:
                yield from self._pass(request, reading, judge, _Depth.DEEP)

    def _first_glance(self, request: Request, reading: Reading, judge: Judge) -> Report:
        """Summarising a long text takes a while, so the screen is first judged by what is near."""
        near = self._queue(request, reading, _Depth.DEEP)[:_FEW_BLOCKS]
        summary = Summary.merge(judge.summarise(block.text) for block in near)
        line = request.checker.min_confidence
        near[0].doubts = judge.doubts(near[0].text, summary, line)
        return Report(request.revision, self._marks(reading), False)

    def _pass(
        self, request: Request, reading: Reading, judge: Judge, depth: _Depth
    ) -> Iterator[Report | None]:
        queue, line = self._queue(request, reading, depth), request.checker.min_confidence
        for done, block in enumerate(queue, 1):
            block.doubts = judge.doubts(block.text, self._summary, line)
            block.depth = depth
            is_due = done < len(queue) and (depth is _Depth.DEEP or done % _BLOCKS_A_REPORT == 1)
            # Once there has been a whole report, one with holes would make marks flicker.
            is_whole = all(block.doubts is not None for block in self._blocks)
            if is_due and (is_whole or not self._finished):
                yield Report(request.revision, self._marks(reading), is_whole)
            yield None
        self._finished = max(self._finished, depth)
        yield Report(request.revision, self._marks(reading), True)

    def _recut(self, prose: str) -> None:
        """Keep the blocks before and after what changed, and cut the middle anew."""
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

    def _summarise(self) -> None:
        """An unchanged block is judged again if the rest now says something new about it."""
        old, new = self._summary, Summary.merge(b.summary for b in self._blocks if b.summary)
        odd = np.r_[old.words[old.oddity > 0], new.words[new.oddity > 0]]
        recounted = odd[old.uses(odd) != new.uses(odd)]
        is_another_sort = old.outline != new.outline
        for block in self._blocks:
            has_word = block.summary and len(recounted) and block.summary.uses(recounted).any()
            if is_another_sort or has_word:
                block.depth = _Depth.STALE
        self._summary = new

    def _queue(self, request: Request, reading: Reading, depth: _Depth) -> list[_Block]:
        """The blocks not yet judged this deeply, nearest the cursor first."""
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
