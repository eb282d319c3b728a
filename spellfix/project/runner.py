"""Check many files: from the cache if it can be, the small together, and the large in parts."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from spellfix.checker import Checker
from spellfix.errors import FileError, SpellfixError
from spellfix.project.cache import MOST_FINDINGS, Cache, key_of
from spellfix.project.jobs import Job, naming
from spellfix.project.workers import Workers
from spellfix.reading import Reading
from spellfix.text.blocks import BLOCK_SIZE, batches
from spellfix.text.lazy import Text
from spellfix.types import Finding

Outcome = list[Finding] | FileError
Progress = Callable[[float], object]  # is told the share of a file that each step did


@dataclass
class _Entry:
    job: Job | SpellfixError
    key: bytes | None = None  # to keep its findings under
    outcome: Outcome | None = None

    @property
    def size(self) -> int:
        return len(self.job.file.content) if isinstance(self.job, Job) else 0


class Runner:
    def __init__(self, workers: Workers, cache: Cache | None, progress: Progress) -> None:
        self._workers, self._cache, self._progress = workers, cache, progress

    def run(
        self, jobs: Iterable[Job | SpellfixError]
    ) -> Iterator[tuple[Job, Iterator[Finding]] | SpellfixError]:
        """In order. A large file is checked as its findings are read."""
        started = map(self._start, batches(map(self._recalled, jobs), lambda entry: entry.size))
        # A large file ends its batch, and no other is held while it waits.
        for entries, waits in self._workers.ahead(started, lambda it: it[0][-1].size > BLOCK_SIZE):
            for some, wait in waits:
                for entry, outcome in zip(some, wait(), strict=True):
                    entry.outcome = outcome
            for entry in entries:
                job = entry.job
                yield (job, job.wanted(self._findings(job, entry))) if isinstance(job, Job) else job

    def _recalled(self, job: Job | SpellfixError) -> _Entry:
        if not (self._cache and isinstance(job, Job) and (key := key_of(job))):
            return _Entry(job)
        findings = self._cache.get(key, job)
        return _Entry(job, key if findings is None else None, findings)

    def _start(
        self, entries: list[_Entry]
    ) -> tuple[list[_Entry], list[tuple[list[_Entry], Callable[[], list[Outcome]]]]]:
        small = [
            (entry, entry.job)
            for entry in entries
            if isinstance(entry.job, Job) and entry.outcome is None and entry.size <= BLOCK_SIZE
        ]
        waits = []
        for checker, pairs in groupby(small, lambda pair: pair[1].checker):
            some, jobs = zip(*pairs, strict=True)
            task = partial(_check, checker, [(j.file.path, j.file.content, j.format) for j in jobs])
            # A few pages are done here sooner than another process could load the models.
            is_much = sum(entry.size for entry in some) > BLOCK_SIZE // 10
            is_sent = is_much and _is_portable(checker)
            waits.append((list(some), self._workers.start(task) if is_sent else task))
        return entries, waits

    def _findings(self, job: Job, entry: _Entry) -> Iterator[Finding]:
        if isinstance(entry.outcome, FileError):
            raise entry.outcome
        kept: list[Finding] = []
        for finding in self._streamed(job) if entry.outcome is None else entry.outcome:
            if entry.key and len(kept) <= MOST_FINDINGS:
                kept.append(finding)
            yield finding
        if entry.outcome is not None:
            self._progress(1)
        if self._cache and entry.key:
            self._cache.put(entry.key, kept)

    def _streamed(self, job: Job) -> Iterator[Finding]:
        checker, file = job.checker, job.file
        spread = self._workers.map if _is_portable(checker) else map
        with naming(file.path):
            return checker.stream(
                file.content,
                format=job.format,
                path=file.path,
                progress=self._progress,
                spread=spread,
            )


def _is_portable(checker: Checker) -> bool:
    """A model that is held in memory would be copied, and PyTorch has threads of its own."""
    return checker.recipe.lm is None and not checker.judge.deep


def _check(checker: Checker, sources: list[tuple[str, Text, str]]) -> list[Outcome]:
    read: list[Reading | FileError] = []
    for path, text, format_ in sources:
        try:
            with naming(path):
                read.append(Reading(text, format_, checker.judge.names, path))
        except FileError as error:
            read.append(error)
    found = iter(checker.check_together([each for each in read if isinstance(each, Reading)]))
    return [next(found) if isinstance(each, Reading) else each for each in read]
