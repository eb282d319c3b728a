"""Other processes, to which work is handed in order and only a little ahead."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Self, TypeVar

from spellfix.errors import WorkerError

if TYPE_CHECKING:  # Most runs are too short to need these, or to wait for them to load.
    from concurrent.futures import Executor, Future

AHEAD = 3  # tasks for each worker
MOST_BY_DEFAULT = 8  # workers; each takes a few hundred megabytes

T = TypeVar("T")
U = TypeVar("U")


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MOST_BY_DEFAULT)


class Workers:
    """A pool of processes, started when first needed. A pool of one is this process itself."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._pool: Executor | None = None
        self._has_begun = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def start(self, task: Callable[[], U]) -> Callable[[], U]:
        """Start a task, and return the function that waits for its result."""
        if self.count == 1:
            return task
        from concurrent.futures import BrokenExecutor
        from multiprocessing import active_children

        try:
            self._pool = self._pool or _new_pool(self.count)
            future = self._pool.submit(task)
        except BrokenExecutor:
            self._pool = None
            return self.start(task)
        except (OSError, NotImplementedError):  # A sandbox may allow no semaphore, or few files.
            if self._has_begun:
                raise
            for child in active_children():
                child.kill()
            self.count, self._pool = 1, None
            return task
        self._has_begun = True
        return partial(self._result, future, task)

    def alone(self, task: Callable[[], U]) -> U:
        """Do a task in a process of its own. Raises `WorkerError` if that process dies."""
        if self.count == 1:
            return task()
        from concurrent.futures import BrokenExecutor

        try:
            with _new_pool(1) as pool:
                return pool.submit(task).result()
        except BrokenExecutor as error:
            raise WorkerError("its worker was killed, perhaps for lack of memory") from error

    def _result(self, future: "Future[U]", task: Callable[[], U]) -> U:
        """Wait for a task. A worker's death fails every task, so each is retried alone."""
        from concurrent.futures import BrokenExecutor

        try:
            return future.result()
        except BrokenExecutor:
            return self.alone(task)

    def ahead(
        self, started: Iterable[T], is_heavy: Callable[[T], bool] = lambda item: False
    ) -> Iterator[T]:
        """Yield the same items, each once enough later ones have started, or a heavy one has."""
        waiting = deque[T]()
        for item in started:
            waiting.append(item)
            while len(waiting) > AHEAD * self.count * (self.count > 1 and not is_heavy(item)):
                yield waiting.popleft()
        yield from waiting

    def map(self, function: Callable[[T], U], items: Iterable[T], /) -> Iterator[U]:
        started = (self.start(partial(function, item)) for item in items)
        return (result() for result in self.ahead(started))


def _new_pool(count: int) -> "Executor":
    from concurrent.futures import ProcessPoolExecutor

    return ProcessPoolExecutor(count, initializer=_follow_parent)


def _follow_parent() -> None:
    """Make a worker leave Ctrl-C to its parent, and exit if the parent is killed."""
    from multiprocessing import parent_process

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
