"""One other process, which does the tasks that it is sent, in order.

`ProcessPoolExecutor` cannot serve here, since it lets any of its processes take a task. Nor can one
executor for each process: a later fork holds their pipes open, so a worker's death would hang them.
"""

import os
import pickle
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing import Pipe, Process, parent_process
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from spellfix.errors import WorkerError

U = TypeVar("U")


class Worker:
    """A process, with a thread to send it tasks and another to take their results."""

    def __init__(self) -> None:
        self._pipe, its_end = Pipe()
        with its_end:
            self._process = Process(target=_serve, args=(its_end,), daemon=True)
            self._process.start()
        self._sender, self._receiver = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._sent = self._answered = 0

    @property
    def backlog(self) -> int:
        """The number of its tasks that are not finished."""
        return self._sent - self._answered

    def is_alive(self) -> bool:
        return self._process.is_alive()

    def submit(self, task: Callable[[], U]) -> Future[U]:
        """Start a task. If the process dies first, its result is a `WorkerError`."""
        self._sender.submit(self._pipe.send_bytes, pickle.dumps(task))
        self._sent += 1
        return self._receiver.submit(self._receive)

    def close(self) -> None:
        """End the process at once. Its unfinished tasks fail."""
        self._process.kill()
        self._sender.shutdown()
        self._receiver.shutdown()
        self._process.join()
        self._process.close()
        self._pipe.close()

    def _receive(self) -> Any:
        try:
            result, failure = self._pipe.recv()
        except (EOFError, OSError) as error:
            raise WorkerError("its worker was killed, perhaps for lack of memory") from error
        finally:
            self._answered += 1
        if failure:
            raise failure
        return result


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle.
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            pipe.send_bytes(_answer(pipe.recv_bytes()))


def _answer(task: bytes) -> bytes:
    try:
        return pickle.dumps((pickle.loads(task)(), None))
    except BaseException as error:
        with suppress(Exception):
            return pickle.dumps((None, error))
        return pickle.dumps((None, RuntimeError(repr(error))))  # A Rust panic cannot be pickled.


def _exit_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
