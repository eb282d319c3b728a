"""The panel that shows one finding: its sentence, and the choices with their meanings."""

import re
from dataclasses import dataclass
from itertools import chain, repeat

from rich.cells import cell_len, set_cell_size
from textual import events
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.widgets import Static

from spellfix.editing import choices
from spellfix.editing.choices import Choice
from spellfix.editing.document import Document
from spellfix.editing.marks import Mark
from spellfix.english.meanings import meaning
from spellfix.rank.findings import MOST_SUGGESTIONS
from spellfix.report.text import KINDS
from spellfix.tui.display import DIM, colour_of, one_line

BAR, ROOM_FOR_BAR = 10, 110  # cells: in the bar that shows a chance, and in a panel that has bars
LONGEST_WORD = 30  # cells
_SENTENCE_EDGE = re.compile(r"(?<=[.!?])[\"'’”)]*\s|[\r\n]\s*[\r\n]")


class Offer(Static):
    """One row of the panel, which a click chooses."""

    @dataclass
    class Chosen(Message):
        """The suggestion with this index was clicked or, with None, the word as typed."""

        number: int | None

    number: int | None = None

    def on_click(self, event: events.Click) -> None:
        event.stop()
        if self.has_class("-choice"):
            self.post_message(self.Chosen(self.number))


class Panel(Vertical):
    """The view of one finding, or of a message where there is none."""

    shows_why = False
    _titles = Content(), Content()

    def __init__(self) -> None:
        self._top, self._offers = Static(id="sentence"), [Offer() for _ in range(MOST_SUGGESTIONS)]
        super().__init__(self._top, *self._offers)

    def show_message(self, title: str, message: Content, word: str = "") -> None:
        """Show a message, and below it the meaning of `word`, if that has one."""
        means = meaning(word) if word else ""
        row = Content.assemble((one_line(word), "bold"), f"  {one_line(means)}")
        self._fill(title, "", [message, row] if means else [message], [])

    def show_mark(self, mark: Mark, document: Document, count: str) -> None:
        """Show a finding. `count` is its number and the total, as in "3 of 17"."""
        note, (before, after) = mark.note, self._sentence(mark, document.text)
        word = (one_line(note.word), f"bold underline {colour_of(mark)}")
        opens_sentence = not any(map(str.isalnum, before))
        suggested = choices.suggested(note, opens_sentence)
        listed: dict[int | None, Choice] = dict(enumerate(suggested))
        if kept := choices.kept(note, opens_sentence):
            listed[None] = kept
        width = min(LONGEST_WORD, max((cell_len(c.word) for c in listed.values()), default=0))
        rows = [self._row(mark, number, choice, width) for number, choice in listed.items()]
        remark = document.why_unchangeable(mark) or ("" if suggested else "No word is like it.")
        title = f"{count} · {KINDS[note.finding.kind]} · {one_line(document.where(mark.start))}"
        if not remark:
            title += " · safe fix" if note.finding.autofix else ""
            remark = "% is the chance that you meant it"
        self._fill(title, remark, [Content.assemble(before, word, after), *rows], [*listed])

    def _fill(
        self, title: str, remark: str, lines: list[Content], numbers: list[int | None]
    ) -> None:
        """Show some lines. `numbers` has an entry for each, after the first, that can be chosen."""
        titles = Content(title), Content(one_line(remark))
        if titles != self._titles:
            self._titles = titles
            self.border_title, self.border_subtitle = titles
        rows = self._top, *self._offers
        for row, content in zip(rows, chain(lines, repeat(Content())), strict=False):
            if not (isinstance(row.content, Content) and content.is_same(row.content)):
                row.update(content, layout=False)
        for place, offer in enumerate(self._offers):
            offer.set_class(place < len(numbers), "-choice")
            offer.number = numbers[place] if place < len(numbers) else None

    def _sentence(self, mark: Mark, text: str) -> tuple[str, str]:
        """Return as much of a mark's sentence, before and after it, as there is room for."""
        if mark.start == mark.end:
            return "", ""
        cells = max(20, self._top.size.width - 4 - len(mark.note.word))
        before = _SENTENCE_EDGE.split(text[max(0, mark.start - 2 * cells) : mark.start])[-1]
        after = _SENTENCE_EDGE.split(text[mark.end : mark.end + 2 * cells])[0]
        if len(before) > (most := max(cells // 2, cells - len(after))):
            before = "…" + before[-most:].split(" ", 1)[-1]
        if len(after) > (most := cells - len(before)):
            after = after[:most].rsplit(" ", 1)[0] + "…"
        return one_line(before.lstrip()), one_line(after)

    def _row(self, mark: Mark, number: int | None, choice: Choice, width: int) -> Content:
        """Return the row for a suggestion or, with no number, for the word as typed."""
        detail, is_kept = one_line(choice.meaning), number is None
        if number is None:
            detail = f"as you typed it: {detail}" if detail else "leave it as you typed it"
        elif self.shows_why and mark.note.scores:
            detail = "typing {:+5.1f}  sentence {:+5.1f}".format(*mark.note.scores[number])
        filled = round(choice.percent * BAR / 100)
        bar = Content.assemble(
            ("━" * filled, DIM if is_kept else "$text-success"),
            ("─" * (BAR - filled) + " ", "$foreground 20%"),
        )
        return Content.assemble(
            ("   " if number is None else f" {number + 1} ", "bold $text-accent"),
            (
                f" {set_cell_size(one_line(choice.word), width)}  ",
                DIM if is_kept else "" if number else "bold",
            ),
            bar if self.size.width >= ROOM_FOR_BAR else "",
            (f"{choice.percent or '<1':>2}%  ", DIM if is_kept else "$text-success"),
            (detail, DIM if is_kept else ""),
        )
