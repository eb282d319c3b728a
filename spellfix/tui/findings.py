"""The list of all a document's findings. Only the rows in view are drawn, since it may be long."""

from collections.abc import Container
from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.visual import Visual

from spellfix.editing.document import Document
from spellfix.editing.marks import Mark
from spellfix.tui.editor import colour_of, one_line

TYPED_WIDTH = 12  # cells; most words fit, so most arrows line up
MARGIN = 2  # rows that are kept in view on each side of the current one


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

    def show(self, current: Mark | None, skipped: list[Mark]) -> None:
        marks, last = self._document.marks, self._current
        self._current = marks.index(current) if current else None
        self._skipped = {mark.start for mark in skipped}
        self.virtual_size = Size(0, len(marks))
        if self._current not in (None, last):
            self.call_after_refresh(self._scroll_to_current)
        self.refresh()

    def render_line(self, y: int) -> Strip:
        number, width = y + self.scroll_offset.y, self.scrollable_content_region.width
        style = self.visual_style
        row = Content()
        if number < len(self._document.marks):
            row = self._row(self._document.marks.nth(number), width, number == self._current)
            if number == self._current:
                style = self.get_visual_style("finding-list--current")
        return Visual.to_strips(self, row.truncate(width, pad=True), width, 1, style)[0]

    def on_click(self, event: events.Click) -> None:
        marks = self._document.marks
        if (at := event.get_content_offset(self)) and at.y + self.scroll_offset.y < len(marks):
            self.post_message(self.Chosen(marks.nth(at.y + self.scroll_offset.y)))

    def _row(self, mark: Mark, width: int, is_current: bool) -> Content:
        note, is_skipped = mark.note, mark.start in self._skipped
        where = one_line(self._document.where(mark.start)).replace(", paragraph ", " ¶")
        place = Content.styled(f" {where[-width // 3 :]} ", "$foreground 60%")
        words = Content.assemble(
            ("▸ " if is_current else "  ", "bold $text-accent"),
            (
                f"{one_line(note.word):{TYPED_WIDTH}}",
                "$foreground 60%" if is_skipped else colour_of(mark),
            ),
        )
        if is_skipped:
            words += Content.styled("   skipped", "italic $foreground 60%")
        elif note.offers:
            words += Content.assemble((" → ", "$foreground 60%"), one_line(note.offers[0]))
        return words.truncate(width - place.cell_length, ellipsis=True, pad=True) + place

    def _scroll_to_current(self) -> None:
        if self._current is not None:
            near = Region(0, self._current - MARGIN, 1, 2 * MARGIN + 1)
            self.scroll_to_region(near, animate=False)
