"""A pool of workers, to which work is handed in order and only a little ahead."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import cycle
from typing import TYPE_CHECKING, TypeVar

from spellfix.errors import WorkerError

if TYPE_CHECKING:
    from spellfix.project.worker import Worker

AHEAD = 3  # tasks for each worker
MOST_BY_DEFAULT = 8  # workers; each takes a few hundred megabytes

T = TypeVar("T")
U = TypeVar("U")


def usable_cores() -> int:
    """Return how many workers to use, unless the user says."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MOST_BY_DEFAULT)


class Pool:
    """Some workers, started when first needed. A pool of one is this process itself."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._workers: list[Worker] = []

    def close(self) -> None:
        while self._workers:
            self._workers.pop().close()

    def start(self, task: Callable[[], U], turn: int | None = None) -> Callable[[], U]:
        """Start a task, and return the function that waits for its result.

        It goes to the worker whose number is `turn`, or else to the least busy.
        """
        if not (workers := self._running()):
            return task
        if turn is None:
            turn = min(range(self.count), key=lambda number: workers[number].backlog)
        if not workers[turn].is_alive():
            try:
                dead, workers[turn] = workers[turn], _new_worker()
            except OSError:  # Whatever killed it may also keep another from starting.
                return task
            dead.close()
        return partial(self._result, workers[turn].submit(task).result, task)

    def alone(self, task: Callable[[], U]) -> U:
        """Do a task in a process of its own. Raises `WorkerError` if that process dies."""
        if self.count == 1:
            return task()
        with closing(_new_worker()) as worker:
            return worker.submit(task).result()

    def ahead(
        self, started: Iterable[T], is_heavy: Callable[[T], bool] = lambda item: False
    ) -> Iterator[T]:
        """Yield the same items, each once enough later ones have started, or a heavy one has."""
        waiting = deque[T]()
        for item in started:
            waiting.append(item)
            most = 0 if self.count == 1 or is_heavy(item) else AHEAD * self.count
            while len(waiting) > most:
                yield waiting.popleft()
        while waiting:
            yield waiting.popleft()

    def map(self, function: Callable[[T], U], items: Iterable[T], /) -> Iterator[U]:
        """Work like `map`. The same place in `items` always goes to the same worker."""
        # Turns go back and forth, so that items of falling size are still shared evenly.
        turns = cycle([*range(self.count), *reversed(range(self.count))])
        started = (self.start(partial(function, item), next(turns)) for item in items)
        return (result() for result in self.ahead(started))

    def _running(self) -> list["Worker"]:
        """Return the workers, or none if the work is to be done here."""
        try:
            while self.count > 1 and len(self._workers) < self.count:
                self._workers.append(_new_worker())
        except OSError:  # A sandbox may allow few processes, or few open files.
            self.close()
            self.count = 1
        return self._workers

    def _result(self, wait: Callable[[], U], task: Callable[[], U]) -> U:
        """Wait for a task. A worker's death fails all its tasks, so each is retried alone."""
        try:
            return wait()
        except WorkerError:
            return self.alone(task)


def _new_worker() -> "Worker":
    from spellfix.project.worker import Worker  # Most runs are too short to wait for its imports.

    return Worker()
