"""Check a changing text again and again, redoing only the blocks that each change affects."""

import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import IntEnum
from itertools import accumulate

import numpy as np
from rapidfuzz.distance import Postfix, Prefix

from spellfix.arrays import Ints
from spellfix.checker import Checker
from spellfix.document import Document
from spellfix.editing.marks import Marks, Note
from spellfix.formats import Format
from spellfix.pipeline import Pipeline
from spellfix.rank.findings import ProseFinding
from spellfix.rank.stats import DocumentStats
from spellfix.text.blocks import blocks
from spellfix.types import Finding

SCREENFUL = 8_000  # characters in a block, which takes about 30 ms to check
_BLOCKS_PER_REPORT, _FEW_BLOCKS = 25, 3


@dataclass(frozen=True)
class Request:
    """All that a check needs, so that it can run in another thread while the document changes."""

    revision: int
    text: str
    format: Format
    checker: Checker
    focus: int  # The text near this offset is checked first.
    path: str | None = None
    # Given all the findings and the text, this says which the settings and the baseline leave.
    reported: Callable[[list[Finding], str], Iterable[Finding]] | None = None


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
    stats: DocumentStats | None = None
    found: list[ProseFinding] | None = None
    depth: _Depth = _Depth.STALE
    looked_up: list[Ints] = field(default_factory=list)  # words whose counts that check used


class _RecordingStats(DocumentStats):
    """A copy of the statistics that notes in `looked_up` each word that it is asked about."""

    looked_up: list[Ints]

    def __init__(self, stats: DocumentStats, looked_up: list[Ints]) -> None:
        vars(self).update(vars(stats), looked_up=looked_up)

    def uses(self, hashes: Ints, document: Ints | int = 0) -> Ints:
        self.looked_up.append(hashes)
        return super().uses(hashes, document)


class Proofreader:
    """An incremental checker for one document. Checks from several threads take turns."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._blocks: list[_Block] = []
        self._checked_with: tuple[Pipeline, float] | None = None  # and the threshold
        self._stats = DocumentStats.merge([])
        self._finished = _Depth.STALE  # the deepest pass that has ever run to its end

    def check(self, request: Request) -> Generator[Report | None, None, None]:
        """Yield after each step, so that the caller can stop. Work that was done is kept."""
        with self._lock:
            pipeline, has_deep = request.checker.pipeline, request.checker.options.masked_model
            document = request.checker.read(request.text, request.format, request.path)
            self._split_into_blocks(document.prose.text[:])
            if self._checked_with != (settings := (pipeline, request.checker.min_confidence)):
                self._blocks = [_Block(block.text, None, block.found) for block in self._blocks]
                self._checked_with = settings
            if not self._finished and len(self._blocks) > _BLOCKS_PER_REPORT:
                yield self._preview(request, document)
            for block in self._blocks:
                block.stats = block.stats or _count(request, block)
                yield None
            self._update_stats()
            # The masked model caches its answers, so a small change goes straight to it. A quick
            # pass first would briefly bring back the findings that it had dismissed.
            is_small = sum(block.found is None for block in self._blocks) <= _FEW_BLOCKS
            if not (has_deep and self._finished is _Depth.DEEP and is_small):
                yield from self._pass(request, document, _Depth.QUICK)
                yield Report(
                    request.revision, self._marks(request, document), True, final=not has_deep
                )
            if has_deep:
                yield from self._pass(request, document, _Depth.DEEP)
                yield Report(request.revision, self._marks(request, document), True, final=True)

    def _preview(self, request: Request, document: Document) -> Report:
        """Check the block at the cursor by its neighbours alone, since full statistics are slow."""
        near = self._queue(request, document, _Depth.DEEP)[:_FEW_BLOCKS]
        stats = DocumentStats.merge(_count(request, block) for block in near)
        near[0].found = _check(request, near[0], stats, _Depth.QUICK)
        return Report(request.revision, self._marks(request, document), False)

    def _pass(self, request: Request, document: Document, depth: _Depth) -> Iterator[Report | None]:
        """Bring every block to this depth, with a report now and then on the way."""
        queue = self._queue(request, document, depth)
        for done, block in enumerate(queue, 1):
            block.looked_up = []
            stats = _RecordingStats(self._stats, block.looked_up)
            block.found = _check(request, block, stats, depth)
            block.depth = depth
            is_due = done < len(queue) and (depth is _Depth.DEEP or done % _BLOCKS_PER_REPORT == 1)
            # After the first complete report, an incomplete one would make marks flicker.
            is_complete = all(block.found is not None for block in self._blocks)
            if is_due and (is_complete or not self._finished):
                yield Report(request.revision, self._marks(request, document), is_complete)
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

    def _update_stats(self) -> None:
        """Count the whole document, and mark as stale each block that used what has changed."""
        old, new = self._stats, DocumentStats.merge(b.stats for b in self._blocks if b.stats)
        words = np.r_[old.words, new.words]
        recounted = words[old.uses(words) != new.uses(words)]
        affects_all = old.fingerprint != new.fingerprint
        for block in self._blocks:
            if affects_all or any(np.isin(used, recounted).any() for used in block.looked_up):
                block.depth = _Depth.STALE
        self._stats = new

    def _queue(self, request: Request, document: Document, depth: _Depth) -> list[_Block]:
        """Return the blocks that are not yet checked to this depth, nearest the cursor first."""
        focus = request.focus * len(document.prose.text) / max(1, len(request.text))
        starts = accumulate((len(block.text) for block in self._blocks), initial=0)
        stale = [(b, at) for b, at in zip(self._blocks, starts, strict=False) if b.depth < depth]
        stale.sort(key=lambda pair: max(pair[1] - focus, focus - pair[1] - len(pair[0].text)))
        return [block for block, _ in stale]

    def _marks(self, request: Request, document: Document) -> Marks:
        starts = accumulate((len(block.text) for block in self._blocks), initial=0)
        found = (
            replace(finding, start=at + finding.start, end=at + finding.end)
            for block, at in zip(self._blocks, starts, strict=False)
            for finding in block.found or ()
        )
        checker = request.checker
        placed = checker.pipeline.report(document, found, checker.min_confidence)
        # Findings with empty spans may share a place. One mark then stands for those of one word.
        pairs = {(finding.start, finding.text): (own, finding) for own, finding in placed}
        findings = [finding for _, finding in pairs.values()]
        kept = request.reported(findings, request.text) if request.reported else findings
        return Marks.of(_note(f, pairs[f.start, f.text][0], document) for f in kept)


def _note(finding: Finding, own: ProseFinding, document: Document) -> Note:
    """A finding in a name has no span in the prose."""
    word = document.prose.text[own.start : own.end]
    offers = tuple(offer.text for offer in (own if word else finding).suggestions)
    return Note(finding, word or finding.text, offers, own.scores, document.may_correct(own))


def _count(request: Request, block: _Block) -> DocumentStats:
    return DocumentStats.of(request.checker.pipeline.tokenize([block.text]))


def _check(
    request: Request, block: _Block, stats: DocumentStats, depth: _Depth
) -> list[ProseFinding]:
    pipeline, threshold = request.checker.pipeline, request.checker.min_confidence
    batch = pipeline.tokenize([block.text])
    return pipeline.accept(threshold, batch, stats, deep=depth is _Depth.DEEP)[0]
