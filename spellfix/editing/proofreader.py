"""Check a changing text again and again, redoing only the blocks that each change affects.

A block's findings depend on its own text, and on the statistics of the whole document. So it is
checked again if it changed, or if any statistic that its last check used has changed. The findings
are then those of a fresh check.
"""

import threading
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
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

QUIET = 0.15  # seconds without a change, after which an editor should ask for a check
SCREENFUL = 8_000  # characters in a block

_FEW = 3  # blocks; so few are checked sooner than a report on the way would be of use
_BATCH = 16  # blocks that are checked together, which is much faster than one by one
_BATCHES_PER_REPORT = 4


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
    looked_up: frozenset[int] = frozenset()  # the words whose counts that check used


class _SharedStats(DocumentStats):
    """One document's statistics, for a batch in which each text is a block of that document."""

    looked_up: list[set[int]]  # [text] the words whose counts were asked for

    def __init__(self, stats: DocumentStats, texts: int) -> None:
        vars(self).update(
            vars(stats),
            counts=stats.counts.repeat(texts, axis=0),
            features={name: column.repeat(texts) for name, column in stats.features.items()},
            terms=dict.fromkeys(range(texts), stats.terms[0]) if stats.terms else {},
            looked_up=[set() for _ in range(texts)],
        )

    def uses(self, hashes: Ints, document: Ints | int = 0) -> Ints:
        for text, words in enumerate(self.looked_up):
            words.update(hashes[np.broadcast_to(document == text, hashes.shape)].tolist())
        return super().uses(hashes)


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
            checker = request.checker
            document = checker.read(request.text, request.format, request.path)
            self._split_into_blocks(document.prose.text[:])
            if self._checked_with != (settings := (checker.pipeline, checker.min_confidence)):
                self._blocks = [_Block(block.text, None, block.found) for block in self._blocks]
                self._checked_with = settings
            if not self._finished and len(self._blocks) > _BATCH:
                yield self._preview(request, document)
            for block in self._blocks:
                if block.stats is None:
                    block.stats = _count(checker, block)
                    yield None
            self._update_stats()
            depths = self._depths(checker)
            for depth in depths:
                yield from self._pass(request, document, depth)
                marks = self._marks(request, document)
                yield Report(request.revision, marks, complete=True, final=depth is depths[-1])

    def _depths(self, checker: Checker) -> list[_Depth]:
        """Return the passes to make.

        The masked model caches its answers, so a small change goes straight to it. A quick pass
        first would briefly bring back the findings that it had dismissed.
        """
        if not checker.options.masked_model:
            return [_Depth.QUICK]
        is_small = sum(block.found is None for block in self._blocks) <= _FEW
        skips_quick = is_small and self._finished is _Depth.DEEP
        return [_Depth.DEEP] if skips_quick else [_Depth.QUICK, _Depth.DEEP]

    def _preview(self, request: Request, document: Document) -> Report:
        """Check the block at the cursor by its neighbours alone, since full statistics are slow."""
        near = self._queue(request, document, _Depth.DEEP)[:_FEW]
        stats = DocumentStats.merge(_count(request.checker, block) for block in near)
        _check(request.checker, near[:1], stats, _Depth.QUICK)
        near[0].depth = _Depth.STALE
        return Report(request.revision, self._marks(request, document), complete=False)

    def _pass(self, request: Request, document: Document, depth: _Depth) -> Iterator[Report | None]:
        """Bring every block to this depth, with a report now and then on the way."""
        is_slow = depth is _Depth.DEEP or not request.checker.resources.can_batch
        batches = _batches(self._queue(request, document, depth), 1 if is_slow else _BATCH)
        for number, batch in enumerate(batches):
            _check(request.checker, batch, self._stats, depth)
            is_due = batch is not batches[-1] and (is_slow or number % _BATCHES_PER_REPORT == 0)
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
        recounted = set(words[old.uses(words) != new.uses(words)].tolist())
        affects_all = old.fingerprint != new.fingerprint
        for block in self._blocks:
            if affects_all or not recounted.isdisjoint(block.looked_up):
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
        """Return all the blocks' findings that are to be shown, at their places in the source."""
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
    word = document.prose.text[own.start : own.end]  # A name is not in the prose, so it has none.
    offers = tuple(offer.text for offer in (own if word else finding).suggestions)
    return Note(finding, word or finding.text, offers, own.scores, document.may_correct(own))


def _batches(queue: list[_Block], size: int) -> list[list[_Block]]:
    """Cut a queue into batches. Unless it is short, the block at the cursor goes first, alone."""
    starts = range(0 if len(queue) <= _FEW else 1 - size, len(queue), size)
    return [queue[max(0, start) : start + size] for start in starts]


def _count(checker: Checker, block: _Block) -> DocumentStats:
    return DocumentStats.of(checker.pipeline.tokenize([block.text]))


def _check(checker: Checker, batch: Sequence[_Block], stats: DocumentStats, depth: _Depth) -> None:
    """Check some blocks of a document that has these statistics, and give each its results."""
    shared = _SharedStats(stats, len(batch))
    tokens = checker.pipeline.tokenize([block.text for block in batch])
    results = checker.pipeline.accept(checker.min_confidence, tokens, shared, depth is _Depth.DEEP)
    for block, found, looked_up in zip(batch, results, shared.looked_up, strict=True):
        block.found, block.looked_up, block.depth = found, frozenset(looked_up), depth
