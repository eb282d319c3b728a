"""Check many files: from the cache if it can be, the small together, and the large in parts."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from operator import call

from spellfix.checker import Checker
from spellfix.document import Document
from spellfix.english.language import is_english
from spellfix.errors import FileError, SpellfixError
from spellfix.formats import Format, is_mostly_code
from spellfix.pipeline import Progress
from spellfix.project.cache import MOST_FINDINGS, Cache, key_of
from spellfix.project.faults import blamed_on
from spellfix.project.jobs import Job, Result
from spellfix.project.workers import Workers
from spellfix.text.blocks import BLOCK_SIZE, batches
from spellfix.text.lazy import Text
from spellfix.types import Finding

Outcome = Result | FileError
Source = tuple[str, Text, Format]  # a file's path, text and format
Task = Callable[[], list[Outcome]]


@dataclass
class _Entry:
    """A job on its way through the runner."""

    job: Job | SpellfixError
    key: bytes | None = None  # under which to cache its result
    outcome: Outcome | None = None

    @property
    def size(self) -> int:
        return len(self.job.file.content) if isinstance(self.job, Job) else 0

    @property
    def weight(self) -> int:
        """Its share of a batch. A document that is mostly pictures takes memory but little time."""
        if not isinstance(self.job, Job):
            return 0
        if self.size <= BLOCK_SIZE and is_mostly_code(self.job.format):
            return self.size // 4  # About that much of it is prose.
        return max(self.size, len(self.job.file.data) // 100)


class Runner:
    """Checks jobs. A file that fails, however badly, takes no other file with it."""

    def __init__(self, workers: Workers, cache: Cache | None, progress: Progress) -> None:
        self._workers, self._cache, self._progress = workers, cache, progress

    def run(
        self, jobs: Iterable[Job | SpellfixError]
    ) -> Iterator[tuple[Job, Result] | SpellfixError]:
        """Yield the results in order. A large file is checked as its findings are read."""
        started = map(self._start, batches(map(self._recalled, jobs), lambda entry: entry.weight))
        # A large file ends its batch, and no other is held while it waits.
        for entries, waits in self._workers.ahead(started, lambda it: it[0][-1].size > BLOCK_SIZE):
            for some, wait in waits:
                for entry, outcome in zip(some, wait(), strict=True):
                    entry.outcome = outcome
            yield from map(self._finished, entries)

    def _recalled(self, job: Job | SpellfixError) -> _Entry:
        if not (self._cache and isinstance(job, Job) and (key := key_of(job))):
            return _Entry(job)
        result = self._cache.get(key, job)
        return _Entry(job, None if result else key, result)

    def _start(self, entries: list[_Entry]) -> tuple[list[_Entry], list[tuple[list[_Entry], Task]]]:
        small: dict[Checker, list[tuple[_Entry, Job]]] = {}
        for entry in entries:
            if isinstance(entry.job, Job) and entry.outcome is None and entry.size <= BLOCK_SIZE:
                small.setdefault(entry.job.checker, []).append((entry, entry.job))
        waits: list[tuple[list[_Entry], Task]] = []
        for checker, pairs in small.items():
            some, jobs = zip(*pairs, strict=True)
            sources = [(job.file.path, job.source, job.format) for job in jobs]
            task = partial(_check, checker, sources)
            # A few pages are done here sooner than another process could load the models.
            is_much = sum(entry.size for entry in some) > BLOCK_SIZE // 10
            is_sent = is_much and _is_portable(checker)
            wait = self._workers.start(task) if is_sent else task
            again = self._workers.alone if is_sent else call
            waits.append((list(some), partial(_outcomes, wait, again, checker, sources)))
        return entries, waits

    def _finished(self, entry: _Entry) -> tuple[Job, Result] | SpellfixError:
        job, outcome = entry.job, entry.outcome
        if not isinstance(job, Job):
            return job
        if isinstance(outcome, FileError):
            return outcome
        try:
            result = outcome or self._streamed(job)
        except FileError as error:
            return error
        return job, result._replace(findings=job.wanted(self._findings(job, entry, result)))

    def _findings(self, job: Job, entry: _Entry, result: Result) -> Iterator[Finding]:
        """Yield the findings, and cache the result once they have all been read."""
        kept: list[Finding] = []
        with blamed_on(job.file.path):
            for finding in result.findings:
                if entry.key and len(kept) <= MOST_FINDINGS:
                    kept.append(finding)
                yield finding
        if entry.outcome:
            self._progress(1)
        if self._cache and entry.key:
            self._cache.put(entry.key, result._replace(findings=kept))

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
    """A model that is held in memory would be copied, and PyTorch has threads of its own."""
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
    found = iter(checker.check_together([each for each in read if isinstance(each, Document)]))
    return [
        Result(next(found), each.is_english(checker.resources.lexicon))
        if isinstance(each, Document)
        else each
        for each in read
    ]
