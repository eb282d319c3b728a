"""Other processes, to which work is handed in order and only a little ahead."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Self, TypeVar

from spellfix.errors import SpellfixError

if TYPE_CHECKING:  # Most runs are too short to need these, or to wait for them to load.
    from concurrent.futures import Executor

AHEAD = 3  # tasks for each worker
MOST_BY_DEFAULT = 8  # Each costs up to 250 MB.

T = TypeVar("T")
U = TypeVar("U")


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MOST_BY_DEFAULT)


class Workers:
    """They are started when first needed. If there is to be only one, it is this process."""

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
        """Returns the way to wait for the result."""
        if self.count == 1:
            return task
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import active_children

        try:
            self._pool = self._pool or ProcessPoolExecutor(self.count, initializer=_follow_parent)
            with _reporting_deaths():
                future = self._pool.submit(task)
        except (OSError, NotImplementedError):  # A sandbox may allow no semaphore, or few files.
            if self._has_begun:
                raise
            for child in active_children():
                child.kill()
            self.count, self._pool = 1, None
            return task
        self._has_begun = True
        return _reporting_deaths()(future.result)

    def ahead(
        self, started: Iterable[T], is_heavy: Callable[[T], bool] = lambda item: False
    ) -> Iterator[T]:
        """The same items, each once enough later ones have been started, or a heavy one has."""
        waiting = deque[T]()
        for item in started:
            waiting.append(item)
            while len(waiting) > AHEAD * self.count * (self.count > 1 and not is_heavy(item)):
                yield waiting.popleft()
        yield from waiting

    def map(self, function: Callable[[T], U], items: Iterable[T], /) -> Iterator[U]:
        started = (self.start(partial(function, item)) for item in items)
        return (result() for result in self.ahead(started))


@contextmanager
def _reporting_deaths() -> Iterator[None]:
    from concurrent.futures import BrokenExecutor

    try:
        yield
    except BrokenExecutor as error:
        raise SpellfixError("a worker was killed, perhaps for memory; try --jobs 1") from error


def _follow_parent() -> None:
    """Ctrl-C is for the parent to handle. If the parent is killed, no worker may linger."""
    from multiprocessing import parent_process

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
