"""Check an open document in a thread, whenever the typing pauses."""

from contextlib import closing
from dataclasses import dataclass
from functools import partial

from textual.message import Message
from textual.timer import Timer
from textual.worker import get_current_worker

from spellfix.editing.document import Document
from spellfix.editing.proofreader import QUIET, Proofreader, Report, Request
from spellfix.errors import SpellfixError
from spellfix.tui.editor import Editor


@dataclass
class Checked(Message):
    """A check has a report to show, or has failed."""

    outcome: Report | SpellfixError


class Checks:
    """The checks of one document. Each posts its outcomes, and a new one cancels the last."""

    def __init__(self, document: Document, editor: Editor) -> None:
        self._document, self._editor, self._proofreader = document, editor, Proofreader()
        self._revision = document.revision  # the last that a check was started or scheduled for
        self._timer: Timer | None = None
        self._start()

    def schedule(self) -> None:
        """If the document has changed, check it once it has been quiet for a moment."""
        if self._revision != self._document.revision:
            self._revision = self._document.revision
            if self._timer:
                self._timer.stop()
            self._timer = self._editor.set_timer(QUIET, self._start)

    def _start(self) -> None:
        work = partial(self._check, self._document.request(self._editor.cursor))
        self._editor.run_worker(work, "check", "check", thread=True, exclusive=True)

    def _check(self, request: Request) -> None:
        worker = get_current_worker()
        try:
            with closing(self._proofreader.check(request)) as steps:
                for report in steps:
                    if worker.is_cancelled:
                        return
                    if report:
                        self._editor.post_message(Checked(report))
        except SpellfixError as error:
            self._editor.post_message(Checked(error))
