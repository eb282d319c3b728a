"""The text area. It only mirrors the document, which holds the exact text and the undo steps."""

import re
from collections.abc import Iterator
from typing import ClassVar

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.cache import LRUCache
from textual.geometry import Offset
from textual.strip import Strip
from textual.widgets import TextArea
from textual.widgets.text_area import Edit, EditResult, Selection

from spellfix.editing.buffer import Change, Location
from spellfix.editing.completion import completion
from spellfix.editing.document import Document
from spellfix.editing.marked import IN_CONTEXT
from spellfix.editing.marks import Mark
from spellfix.text.positions import LINE_END
from spellfix.tui.dialogs import say
from spellfix.tui.display import shown

_ROWS_KEPT = 500
_WORD = re.compile(r"\w++(?:['’]\w++)*+")


class Editor(TextArea):
    """The text area, with underlined findings and a predicted word."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {
        "editor--unknown",
        "editor--context",
        "editor--current",
    }
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "tab", show=False),
        Binding("ctrl+a", "select_all", show=False),
        Binding("ctrl+home", "go(False)", show=False),
        Binding("ctrl+end", "go(True)", show=False),
    ]

    def __init__(self, source: Document) -> None:
        self.source = source
        self.offers_words = True
        self.sought = ""
        self._current: Mark | None = None
        self._drawn = LRUCache[object, Strip](_ROWS_KEPT)
        super().__init__(shown(source.text), highlight_cursor_line=False, max_checkpoints=1)
        self.match_cursor_bracket = self.cursor_blink = False
        self.placeholder = "Type or paste your text here." * source.takes_typing
        source.on_change = self._follow

    @property
    def text(self) -> str:
        """The exact text. The base class would join all its lines, at every row that it draws."""
        return self.source.text

    @text.setter
    def text(self, value: str) -> None:
        self.source.replace_text(value)

    @property
    def cursor(self) -> int:
        return self.source.buffer.offset(self.cursor_location)

    @property
    def word(self) -> str:
        """The word that the cursor has been moved to, if any. None is given while typing."""
        row, column = self.cursor_location
        words = _WORD.finditer(self.document[row]) if self.source.typing_at is None else ()
        return next((word[0] for word in words if word.start() <= column <= word.end()), "")

    def select(self, start: int, end: int) -> None:
        """Select a span of the text, and bring it to the middle if it is near an edge."""
        self.selection = Selection(*map(self.source.buffer.location, (start, end)))
        self.record_cursor_width()
        row = self.wrapped_document.location_to_offset(self.cursor_location).y - self.scroll_y
        if not 1 < row < self.size.height - 2:
            self.scroll_cursor_visible(center=True)

    def seek(self, query: str, direction: int) -> str:
        """Select a match, and say which. A query in lower case matches any case."""
        self.sought, here = query, self.source.buffer.offset(min(self.selection))
        matches = re.finditer(re.escape(query), self.source.text, re.I * (query == query.lower()))
        if not query or not (spans := [match.span() for match in matches]):
            return "not found" if query else ""
        ahead = sum(start < here + (direction > 0) for start, _ in spans) - (direction < 0)
        self.select(*spans[ahead % len(spans)])
        return f"{ahead % len(spans) + 1} of {len(spans)}"

    def show_marks(self, current: Mark | None) -> None:
        """Draw the marks again, with the current one of a review highlighted."""
        self._current = current
        super().notify_style_update()  # This empties the base class's cache of rows.
        self.refresh()

    def notify_style_update(self) -> None:
        self._drawn.clear()
        super().notify_style_update()

    def render_line(self, y: int) -> Strip:
        """Keep the rows that are away from the selection. The base class draws all at each key."""
        wrapped, at = self.wrapped_document, Offset(0, y + self.scroll_offset.y)
        (row, column), (top, bottom) = wrapped.offset_to_location(at), sorted(self.selection)
        if top[0] <= row <= bottom[0] or at.y >= wrapped.height:
            return super().render_line(y)
        key = self.document[row], column, self.size.width, self.app.theme, *self._underlines(row)
        if key not in self._drawn:
            self._drawn[key] = self._render_line(y)
        return self._drawn[key]

    def get_line(self, line_index: int) -> Text:
        line = super().get_line(line_index)
        for name, start, end in self._underlines(line_index):
            line.stylize(self.get_component_rich_style(f"editor--{name}", partial=True), start, end)
        return line

    def get_text_range(self, start: Location, end: Location) -> str:
        return self.source.text[slice(*sorted(map(self.source.buffer.offset, (start, end))))]

    def edit(self, edit: Edit) -> EditResult:
        """Make the edit of a key or a paste in the document, which this widget then follows."""
        if not self.source.takes_typing:
            say(self, "Only corrections change this file. Ctrl+R goes through them.")
            return EditResult(self.cursor_location, "")
        buffer, replaced = self.source.buffer, self.get_text_range(edit.top, edit.bottom)
        start, end = buffer.offset(edit.top), buffer.offset(edit.bottom)
        self.source.type(start, end, edit.text)
        rows = LINE_END.split(edit.text)
        row, column = buffer.location(start)
        after = row + len(rows) - 1, len(rows[-1]) + column * (len(rows) == 1)
        self.move_cursor(after)
        self.suggestion = self._completion()
        return EditResult(after, replaced)

    def undo(self) -> None:
        if (offset := self.source.undo()) is not None:
            self.select(offset, offset)

    def redo(self) -> None:
        if (offset := self.source.redo()) is not None:
            self.select(offset, offset)

    def action_copy(self) -> None:
        if self.selection.is_empty:
            self.copy_all()
        else:
            super().action_copy()

    def copy_all(self) -> None:
        self.app.copy_to_clipboard(self.text)
        say(self, "Copied the whole text.")

    def action_tab(self) -> None:
        self.replace(self.suggestion or "\t", *self.selection)

    def action_cursor_right(self, select: bool = False) -> None:
        self.suggestion = ""  # Only Tab accepts it.
        super().action_cursor_right(select)

    def action_go(self, to_end: bool) -> None:
        self.move_cursor(self.document.end if to_end else (0, 0))

    def on_key(self, event: events.Key) -> None:
        if event.key == "escape":
            self.suggestion = ""

    def on_text_area_selection_changed(self) -> None:
        if self.cursor != self.source.typing_at:
            self.source.typing_at, self.suggestion = None, ""

    def _underlines(self, row: int) -> Iterator[tuple[str, int, int]]:
        """Yield the name of each style that the marks give to a line, with its columns."""
        start, end = self.source.buffer.line_span(row)
        for mark in self.source.visible_marks(start, end):
            span = max(0, mark.start - start), min(mark.end, end) - start
            yield "context" if mark.note.finding.kind in IN_CONTEXT else "unknown", *span
            if mark == self._current:
                yield "current", *span

    def _follow(self, change: Change) -> None:
        """Copy a change of the document into the base class."""
        self.suggestion = ""
        super().edit(Edit(shown(change.text), change.start, change.end, True))

    def _completion(self) -> str:
        """Return a prediction if the cursor ends its line, and there is room to show all of it."""
        source, (row, _) = self.source, self.cursor_location
        if not self.offers_words or source.typing_at != source.buffer.line_span(row)[1]:
            return ""
        rest = completion(source.checker, source.format, source.text, self.cursor)
        column = self.wrapped_document.location_to_offset(self.cursor_location).x
        return rest if column + cell_len(rest) <= self.wrap_width else ""
