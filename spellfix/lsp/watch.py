"""One document that is open in the editor, checked again whenever the typing pauses."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from spellfix.editing.marked import MarkedText, check_size
from spellfix.editing.marks import Marks
from spellfix.editing.proofreader import QUIET, Proofreader, Report
from spellfix.errors import FormatError, SpellfixError
from spellfix.text.edits import Edit

FINISHED = 1.0  # seconds without a change before the word at the cursor counts as finished


class Watch:
    """A background task that keeps one document's diagnostics up to date."""

    def __init__(
        self,
        text: MarkedText,
        version: int,
        publish: Callable[["Watch"], object],
        show_error: Callable[[Exception], object],
    ) -> None:
        self.text, self.version = text, version
        self.up_to_date = asyncio.Event()  # Set while the marks match the present text.
        self._publish, self._show_error = publish, show_error
        self._proofreader, self._changed, self._focus = Proofreader(), asyncio.Event(), 0
        self._is_open, self._last_error = True, ""
        self._changed.set()
        self._task = asyncio.create_task(self._keep_checking())

    def change(self, edit: Edit) -> None:
        """Copy an edit that the user has made. One of a single character counts as typing."""
        self.text.apply([self.text.buffer.widened(edit)])
        self._focus = edit.start + len(edit.text)
        if len(edit.text) + edit.end - edit.start == 1:
            self.text.typing_at = self._focus
        self.refresh()

    def refresh(self) -> None:
        """Have the text checked again, once it has been quiet for a moment."""
        self.up_to_date.clear()
        self._changed.set()

    def close(self) -> None:
        self._is_open = False
        self._changed.set()
        self.up_to_date.set()

    async def _keep_checking(self) -> None:
        while self._is_open:
            self._changed.clear()
            await self._check()
            if self.text.typing_at is not None and not await self._changes_within(FINISHED):
                self.text.typing_at = None
                self._publish(self)
            await self._changed.wait()
            while self._is_open and self._changed.is_set():
                self._changed.clear()
                await self._changes_within(QUIET)

    async def _changes_within(self, seconds: float) -> bool:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._changed.wait(), seconds)
        return self._changed.is_set()

    async def _check(self) -> None:
        try:
            await self._proofread()
            self._last_error = ""
        except (SpellfixError, OSError, ValueError) as error:
            # A notebook is broken halfway through most edits, so that is not reported.
            if str(error) != self._last_error and not isinstance(error, FormatError):
                self._show_error(error)
            self._last_error = str(error)
            self.text.show(Marks.of([]))
            self._publish(self)
        finally:
            if not self._changed.is_set():
                self.up_to_date.set()

    async def _proofread(self) -> None:
        """Read the settings and word lists again, and check. Usually the checker is reused."""
        text, path = self.text, Path(self.text.path)
        text.configure()
        if text.workspace.excludes(path, path.parent):
            text.show(Marks.of([]))
            self._publish(self)
            return
        check_size(text.path, text.text)
        steps = self._proofreader.check(text.request(self._focus))
        while (report := await asyncio.to_thread(next, steps, False)) is not False:
            if self._changed.is_set():
                steps.close()
            elif isinstance(report, Report):
                text.accept(report)
                self._publish(self)
