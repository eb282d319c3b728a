"""The top line: the document's name, its format, and how many findings it has."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from spellfix.editing.document import Document
from spellfix.report.text import counted, printable


class TopBar(Horizontal):
    """The state of one document, in one line."""

    def compose(self) -> ComposeResult:
        yield Static(id="name")
        yield Static(id="status")

    def show(self, document: Document, place: tuple[int, int]) -> None:
        """Show a document's state. `place` is its number and the total, as in "file 2 of 5"."""
        name = printable(document.name) + " •" * document.is_modified
        files = "file {} of {} · ".format(*place) * (place[1] > 1)
        count = counted(len(document.marks), "finding") if document.is_checked else "checking…"
        for row, text in ("#name", name), ("#status", f"{files}{document.format_name} · {count}"):
            if (label := self.query_one(row, Static)).content != text:
                label.update(Content(text), layout=False)
