"""Check many files. Results come from the cache, or small files go together and large in parts."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from operator import call
from typing import TYPE_CHECKING, NamedTuple

from spellfix.checker import Checker
from spellfix.document import Document
from spellfix.english.language import are_english, is_english
from spellfix.errors import FileError
from spellfix.formats import Format, is_mostly_code
from spellfix.project.faults import blamed_on
from spellfix.project.jobs import Job, Result, Unchecked
from spellfix.project.pool import Pool
from spellfix.scanning import Progress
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


class _Group(NamedTuple):
    """Small files that share a checker, and are being checked together."""

    entries: Sequence[_Entry]
    wait: Task  # It returns their outcomes.


class _Batch(NamedTuple):
    """A run of files. Those that are small, and not in the cache, are also in its groups."""

    entries: list[_Entry]
    groups: list[_Group]


class Runner:
    """Checks jobs. A file that fails, however badly, takes no other file with it."""

    def __init__(self, pool: Pool, cache: "Cache | None", progress: Progress, size: int) -> None:
        """`size` is that of all the files together, in bytes."""
        self._pool, self._cache, self._progress, self._size = pool, cache, progress, size

    def run(self, jobs: Iterable[Job | Unchecked]) -> Iterator[tuple[Job, Result] | Unchecked]:
        """Yield the results in order. A large file is checked as its findings are read."""
        to_share = self._size if self._pool.count > 1 else sys.maxsize
        started = map(self._start, batches(map(_Entry, jobs), _Entry.weight, to_share))
        # A large file ends its batch, and no later one is held in memory while it waits.
        for batch in self._pool.ahead(started, lambda batch: batch.entries[-1].is_large):
            for group in batch.groups:
                for entry, outcome in zip(group.entries, group.wait(), strict=True):
                    entry.outcome = outcome
            yield from map(self._finished, batch.entries)

    def _start(self, entries: list[_Entry]) -> _Batch:
        if self._cache:
            _recall(self._cache, entries)
        due: dict[Checker, dict[_Entry, Source]] = {}
        for entry in entries:
            if isinstance(job := entry.job, Job) and not (entry.outcome or entry.is_large):
                due.setdefault(job.checker, {})[entry] = job.file.path, job.source, job.format
        return _Batch(entries, [self._start_group(*each) for each in due.items()])

    def _start_group(self, checker: Checker, due: dict[_Entry, Source]) -> _Group:
        # Starting a worker does not pay for a few pages, nor for a run of only one batch.
        is_much = self._size > BLOCK_SIZE and sum(entry.size for entry in due) > BLOCK_SIZE // 10
        is_sent, sources = is_much and _is_portable(checker), list(due.values())
        task = partial(_check, checker, sources)
        wait, again = (self._pool.start(task), self._pool.alone) if is_sent else (task, call)
        return _Group(list(due), partial(_outcomes, wait, again, checker, sources))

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
        """Return a large file's result, whose findings come as its blocks are checked."""
        checker, path, source = job.checker, job.file.path, job.source
        spread = self._pool.map if _is_portable(checker) else map
        with blamed_on(path):
            # A large file is parsed a second time only if its markup does not pass for English.
            lexicon = checker.resources.lexicon
            read = partial(checker.read, source, job.format, path)
            english = is_english(source, lexicon) or read().is_english(lexicon)
            findings = checker.stream(
                source, format=job.format, path=path, progress=self._progress, spread=spread
            )
        return Result(findings, english)


def _recall(cache: "Cache", entries: list[_Entry]) -> None:
    """Give each entry its cached outcome, or else the key under which to cache that."""
    jobs = {}
    for entry in entries:
        if isinstance(entry.job, Job) and (key := cache.key_of(entry.job)):
            entry.key, jobs[key] = key, entry.job
    results = cache.results(jobs)
    for entry in entries:
        if entry.key and (result := results.get(entry.key)):
            entry.key, entry.outcome = None, result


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
    """Check some small files together. This is the task that a worker is sent."""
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
