"""The list of all a document's findings. Only the rows in view are drawn, since it may be long."""

from collections.abc import Container
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from textual import events
from textual.cache import LRUCache
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.visual import Visual

from spellfix.editing.document import Document
from spellfix.editing.marks import Mark
from spellfix.tui.display import DIM, colour_of, one_line

TYPED_WIDTH = 12  # cells; most words fit, so most arrows line up
MARGIN = 2  # rows that are kept in view on each side of the current one
_ROWS_KEPT = 200


class _Row(NamedTuple):
    """All that one row of the list shows."""

    word: str
    offer: str | None
    place: str
    colour: str
    is_current: bool
    is_skipped: bool

    def content(self, width: int) -> Content:
        place = one_line(self.place).replace(", paragraph ", " ¶")
        right = Content.styled(f" {place[-width // 3 :]} ", DIM)
        left = Content.assemble(
            ("▸ " if self.is_current else "  ", "bold $text-accent"),
            (f"{one_line(self.word):{TYPED_WIDTH}}", DIM if self.is_skipped else self.colour),
        )
        if self.is_skipped:
            left += Content.styled("   skipped", f"italic {DIM}")
        elif self.offer is not None:
            left += Content.assemble((" → ", DIM), one_line(self.offer))
        return left.truncate(width - right.cell_length, ellipsis=True, pad=True) + right


class FindingList(ScrollView, can_focus=False):
    """A row for each finding: what was typed, its best suggestion, and its place."""

    BORDER_TITLE = "Findings"
    COMPONENT_CLASSES: ClassVar[set[str]] = {"finding-list--current"}

    @dataclass
    class Chosen(Message):
        """A finding's row was clicked."""

        mark: Mark

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._current: int | None = None
        self._skipped: Container[int] = ()
        self._drawn = LRUCache[object, Strip](_ROWS_KEPT)

    def show(self, current: Mark | None, skipped: list[Mark]) -> None:
        """List the document's present marks, and keep the current one in view."""
        marks, last = self._document.marks, self._current
        self._current = marks.index(current) if current else None
        self._skipped = {mark.start for mark in skipped}
        self.virtual_size = Size(0, len(marks))
        if self._current not in (None, last):
            self.call_after_refresh(self._scroll_to_current)
        self.refresh()

    def notify_style_update(self) -> None:
        self._drawn.clear()
        super().notify_style_update()

    def render_line(self, y: int) -> Strip:
        """Draw a row only if it has changed, since every key refreshes the list."""
        width = self.scrollable_content_region.width
        row = self._row(y + self.scroll_offset.y)
        if (key := (row, width, self.app.theme)) not in self._drawn:
            style = self.visual_style
            if row and row.is_current:
                style = self.get_visual_style("finding-list--current")
            content = row.content(width) if row else Content(" " * width)
            self._drawn[key] = Visual.to_strips(self, content, width, 1, style)[0]
        return self._drawn[key]

    def on_click(self, event: events.Click) -> None:
        marks = self._document.marks
        if (at := event.get_content_offset(self)) and at.y + self.scroll_offset.y < len(marks):
            self.post_message(self.Chosen(marks.nth(at.y + self.scroll_offset.y)))

    def _row(self, number: int) -> _Row | None:
        if number >= len(self._document.marks):
            return None
        start, _, note = mark = self._document.marks.nth(number)
        place, offer = self._document.where(start), next(iter(note.offers), None)
        is_current, is_skipped = number == self._current, start in self._skipped
        return _Row(note.word, offer, place, colour_of(mark), is_current, is_skipped)

    def _scroll_to_current(self) -> None:
        if self._current is not None:
            near = Region(0, self._current - MARGIN, 1, 2 * MARGIN + 1)
            self.scroll_to_region(near, animate=False)
