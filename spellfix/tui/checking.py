"""Check an open document in a thread, whenever the typing pauses."""

from contextlib import closing
from dataclasses import dataclass
from functools import partial

from textual.message import Message
from textual.worker import get_current_worker

from spellfix.editing.document import Document
from spellfix.editing.proofreader import Proofreader, Report, Request
from spellfix.errors import SpellfixError
from spellfix.tui.editor import Editor

QUIET = 0.2  # seconds without a change before the text is checked


@dataclass
class Checked(Message):
    """A check has a report to show, or has failed."""

    outcome: Report | SpellfixError


class Checks:
    """Runs the checks of one document, and posts each outcome. A new check cancels the last."""

    def __init__(self, document: Document, editor: Editor) -> None:
        self._document, self._editor, self._proofreader = document, editor, Proofreader()
        self._requested = -1  # the revision that was last sent to be checked
        self._quiet = editor.set_interval(QUIET, self._request)
        self._request()

    def postpone(self) -> None:
        self._quiet.reset()

    def _request(self) -> None:
        if self._requested != self._document.revision:
            self._requested = self._document.revision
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
