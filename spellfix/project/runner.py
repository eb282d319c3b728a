"""Check many files: from the cache if it can be, the small together, and the large in parts."""

import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from operator import call
from typing import TYPE_CHECKING

from spellfix.checker import Checker
from spellfix.document import Document
from spellfix.english.language import are_english, is_english
from spellfix.errors import FileError
from spellfix.formats import Format, is_mostly_code
from spellfix.pipeline import Progress
from spellfix.project.faults import blamed_on
from spellfix.project.jobs import Job, Result, Unchecked
from spellfix.project.workers import Workers
from spellfix.text.blocks import BLOCK_SIZE, LONGEST_BLOCK, batches
from spellfix.text.lazy import Text
from spellfix.types import Finding

if TYPE_CHECKING:
    from spellfix.project.cache import Cache

Outcome = Result | FileError
Source = tuple[str, Text, Format]  # a file's path, text and format
Task = Callable[[], list[Outcome]]


class _Entry:
    """A job on its way through the runner."""

    def __init__(self, job: Job | Unchecked) -> None:
        self.job = job
        self.size = len(job.file.content) if isinstance(job, Job) else 0
        self.is_large = self.size > BLOCK_SIZE
        self.key: bytes | None = None  # under which to cache its result
        self.outcome: Outcome | None = None

    def weight(self) -> int:
        """Return its share of a batch. A large file fills one."""
        if not isinstance(self.job, Job):
            return 0
        if self.is_large:
            return max(self.size, LONGEST_BLOCK)
        if is_mostly_code(self.job.format):
            return self.size // 4  # About that much of it is prose.
        return max(self.size, len(self.job.file.data) // 100)  # Pictures take memory, if not time.


class Runner:
    """Checks jobs. A file that fails, however badly, takes no other file with it."""

    def __init__(
        self, workers: Workers, cache: "Cache | None", progress: Progress, size: int
    ) -> None:
        """`size` is that of all the files together, in bytes."""
        self._workers, self._cache, self._progress, self._size = workers, cache, progress, size

    def run(self, jobs: Iterable[Job | Unchecked]) -> Iterator[tuple[Job, Result] | Unchecked]:
        """Yield the results in order. A large file is checked as its findings are read."""
        to_share = self._size if self._workers.count > 1 else sys.maxsize
        started = map(self._start, batches(map(self._recalled, jobs), _Entry.weight, to_share))
        # A large file ends its batch, and no later one is held in memory while it waits.
        for entries, waits in self._workers.ahead(started, lambda it: it[0][-1].is_large):
            for some, wait in waits:
                for entry, outcome in zip(some, wait(), strict=True):
                    entry.outcome = outcome
            yield from map(self._finished, entries)

    def _recalled(self, job: Job | Unchecked) -> _Entry:
        entry = _Entry(job)
        if self._cache and isinstance(job, Job) and (key := self._cache.key_of(job)):
            entry.outcome = self._cache.get(key, job)
            entry.key = None if entry.outcome else key
        return entry

    def _start(self, entries: list[_Entry]) -> tuple[list[_Entry], list[tuple[list[_Entry], Task]]]:
        """Start on the small files of a batch. Return it, with a way to wait for each group."""
        small: dict[Checker, list[tuple[_Entry, Job]]] = {}
        for entry in entries:
            if isinstance(entry.job, Job) and entry.outcome is None and not entry.is_large:
                small.setdefault(entry.job.checker, []).append((entry, entry.job))
        waits: list[tuple[list[_Entry], Task]] = []
        for checker, pairs in small.items():
            some, jobs = zip(*pairs, strict=True)
            sources = [(job.file.path, job.source, job.format) for job in jobs]
            task = partial(_check, checker, sources)
            # Starting a worker does not pay for a few pages, nor for a run of only one batch.
            is_much = self._size > BLOCK_SIZE and sum(e.size for e in some) > BLOCK_SIZE // 10
            is_sent = is_much and _is_portable(checker)
            wait = self._workers.start(task) if is_sent else task
            again = self._workers.alone if is_sent else call
            waits.append((list(some), partial(_outcomes, wait, again, checker, sources)))
        return entries, waits

    def _finished(self, entry: _Entry) -> tuple[Job, Result] | Unchecked:
        job, outcome = entry.job, entry.outcome
        if not isinstance(job, Job):
            return job
        if isinstance(outcome, FileError):
            return outcome
        try:
            result = outcome or self._streamed(job)
        except FileError as error:
            return error
        return job, Result(job.wanted(self._findings(job, entry, result)), result.is_english)

    def _findings(self, job: Job, entry: _Entry, result: Result) -> Iterator[Finding]:
        cache, key = self._cache, entry.key
        with blamed_on(job.file.path):
            yield from cache.kept(key, result) if cache and key else result.findings
        if entry.outcome:
            self._progress(1)

    def _streamed(self, job: Job) -> Result:
        checker, path, source = job.checker, job.file.path, job.source
        spread = self._workers.map if _is_portable(checker) else map
        with blamed_on(path):
            # A large file is parsed a second time only if its markup does not pass for English.
            lexicon = checker.resources.lexicon
            read = partial(checker.read, source, job.format, path)
            english = is_english(source, lexicon) or read().is_english(lexicon)
            findings = checker.stream(
                source, format=job.format, path=path, progress=self._progress, spread=spread
            )
        return Result(findings, english)


def _is_portable(checker: Checker) -> bool:
    """Say whether a worker may use it. A loaded model would be copied, and PyTorch has threads."""
    return checker.options.lm is None and not checker.options.masked_model


def _outcomes(
    wait: Task, again: Callable[[Task], list[Outcome]], checker: Checker, sources: list[Source]
) -> list[Outcome]:
    """Wait for a batch. If it fails, run its halves `again`, until the file at fault is alone."""
    try:
        with blamed_on(sources[0][0]):
            return wait()
    except FileError as error:
        if len(sources) == 1:
            return [error]
    outcomes = []
    for half in sources[: len(sources) // 2], sources[len(sources) // 2 :]:
        outcomes += _outcomes(partial(again, partial(_check, checker, half)), again, checker, half)
    return outcomes


def _check(checker: Checker, sources: list[Source]) -> list[Outcome]:
    read: list[Document | FileError] = []
    for path, text, format_ in sources:
        try:
            with blamed_on(path):
                read.append(checker.read(text, format_, path))
        except FileError as error:
            read.append(error)
    documents = [each for each in read if isinstance(each, Document)]
    english = are_english([each.prose.text for each in documents], checker.resources.lexicon)
    results = map(Result, checker.check_together(documents), english)
    return [next(results) if isinstance(each, Document) else each for each in read]
