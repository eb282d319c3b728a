"""The application: one screen after another, a document each."""

import asyncio
import signal
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import pyperclip
from textual.app import SystemCommand
from textual.binding import Binding
from textual.screen import Screen

from spellfix.editing.office import open_document
from spellfix.errors import SpellfixError
from spellfix.project.workspace import Options
from spellfix.report.text import printable
from spellfix.tui.keys import OneKeyAtATime
from spellfix.tui.screen import DocumentScreen


class SpellfixApp(OneKeyAtATime):
    """The terminal editor. It opens the given files in turn."""

    CSS_PATH = "app.tcss"
    TITLE = "spellfix"

    def __init__(self, paths: Sequence[str], options: Options, reviews_each: bool = False) -> None:
        """Open the first file at once, so that an error is printed before the screen clears."""
        super().__init__()
        self._paths, self._options, self._number = paths, options, 1
        self._reviews_each = reviews_each
        self._first = open_document(paths[0], options)
        self.copied_page = ""  # the text of a page with no name, if it was copied on leaving

    def on_mount(self) -> None:
        self.page = DocumentScreen(self._first, (1, len(self._paths)), self._reviews_each)
        self.push_screen(self.page)
        if not self.is_headless and hasattr(signal, "SIGHUP"):
            for number in signal.SIGHUP, signal.SIGTERM:
                asyncio.get_running_loop().add_signal_handler(number, self._hang_up, number)

    def on_document_screen_closed(self, message: DocumentScreen.Closed) -> None:
        while message.opens_next and self._number < len(self._paths):
            self._number += 1
            try:
                document = open_document(self._paths[self._number - 1], self._options)
            except SpellfixError as error:
                self.notify(printable(str(error)), severity="error", markup=False)
                continue
            document.ignored = self.page.document.ignored
            self.page = DocumentScreen(document, (self._number, len(self._paths)), True)
            self.switch_screen(self.page)
            return
        self.copied_page = self.page.saver.copied
        self.exit()

    def copy_to_clipboard(self, text: str) -> None:
        """Ask both the terminal and the system to copy, since some terminals ignore it."""
        super().copy_to_clipboard(text)
        if not self.is_headless:
            with suppress(pyperclip.PyperclipException, OSError, UnicodeError):
                pyperclip.copy(text)

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        """List a command for each key. Textual's own Quit is left out: it would not save."""
        for binding in Binding.make_bindings(DocumentScreen.BINDINGS):
            if binding.key != "f8":
                name = f"{binding.description}  ({binding.key.title()})"
                yield SystemCommand(
                    name, binding.tooltip, partial(screen.run_action, binding.action)
                )
        yield SystemCommand("Light or dark", "Switch between the two", self.action_toggle_dark)
        yield SystemCommand("Theme", "Choose among all themes", self.action_change_theme)

    def _hang_up(self, number: int) -> None:
        """Keep any unsaved text, and exit as the signal with this number would."""
        self.page.saver.keep_draft()
        self.exit(return_code=128 + number)
