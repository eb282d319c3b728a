"""The panel that shows one finding: its sentence, its suggestions, and why."""

import re
from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.widgets import Static

from spellfix.editing.marked import IN_CONTEXT
from spellfix.editing.marks import Mark
from spellfix.rank.findings import MOST_SUGGESTIONS
from spellfix.report.text import KINDS
from spellfix.tui.editor import shown

BAR = 12  # cells
_SENTENCE_EDGE = re.compile(r"(?<=[.!?])[\"'’”)]*\s|[\r\n]\s*[\r\n]")


class Offer(Static):
    """One suggestion, which a click applies."""

    @dataclass
    class Chosen(Message):
        """The suggestion with this index was clicked."""

        number: int

    def __init__(self, number: int) -> None:
        super().__init__()
        self.number = number

    def on_click(self, event: events.Click) -> None:
        event.stop()
        self.post_message(self.Chosen(self.number))


class Panel(Vertical):
    """The view of one finding. In a review it has the focus, so single keys are commands."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("1", "screen.choose(0)", "Pick", key_display="1-5"),
        Binding("enter", "screen.confirm", show=False),
        *(Binding(str(n + 1), f"screen.choose({n})", show=False) for n in range(1, 5)),
        Binding("space", "screen.step(1)", "Skip", key_display="␣"),
        Binding("s,n,right,down", "screen.step(1)", show=False),
        Binding("b,left,up", "screen.step(-1)", show=False),
        Binding("e", "screen.retype(False)", "Edit"),
        Binding("r", "screen.retype(True)", "Replace all"),
        Binding("i", "screen.ignore", "Ignore"),
        Binding("a", "screen.learn(False)", "Add"),
        Binding("p", "screen.learn(True)", show=False),
        Binding("u,ctrl+z", "screen.undo_decision", "Undo"),
        Binding("w", "screen.why", show=False),
        Binding("f", "screen.fix_safely", show=False),
        Binding("question_mark", "screen.help", "More"),
        Binding("escape,q", "screen.review", "Done"),
    ]

    shows_why = False
    _titles = Content(), Content()

    def compose(self) -> ComposeResult:
        yield Static(id="sentence")
        for number in range(MOST_SUGGESTIONS):
            yield Offer(number)

    def show_message(self, title: str, message: Content) -> None:
        self._fill(title, "", message, [])

    def show_mark(self, mark: Mark, text: str, place: str) -> None:
        finding = mark.note.finding
        title = f"{KINDS[finding.kind]} · {min(finding.confidence, 0.99):.0%} sure"
        if not finding.suggestions:
            title += " · no suggestion"
        self._fill(title, place, self._sentence(mark, text), self._offers(mark))

    def _fill(self, title: str, place: str, sentence: Content, offers: list[Content]) -> None:
        titles = Content(title), Content(place)
        if titles != self._titles:
            self._titles = titles
            self.border_title, self.border_subtitle = titles
        rows = self.query_one("#sentence", Static), *self.query(Offer)
        contents = [sentence, *offers] + [Content()] * (MOST_SUGGESTIONS - len(offers))
        for row, content in zip(rows, contents, strict=True):
            if not (isinstance(row.content, Content) and content.is_same(row.content)):
                row.update(content, layout=False)
                row.set_class(not content, "-empty")

    def _sentence(self, mark: Mark, text: str) -> Content:
        room = self.query_one("#sentence").size
        cells = max(20, (room.width - 4) * room.height - (mark.end - mark.start))
        before = _SENTENCE_EDGE.split(text[max(0, mark.start - 2 * cells) : mark.start])[-1]
        after = _SENTENCE_EDGE.split(text[mark.end : mark.end + 2 * cells])[0]
        if len(before) > (most := max(cells // 2, cells - len(after))):
            before = "…" + before[-most:].split(" ", 1)[-1]
        if len(after) > (most := cells - len(before)):
            after = after[:most].rsplit(" ", 1)[0] + "…"
        parts = before.lstrip(), text[mark.start : mark.end], after
        before, word, after = (_one_line(part) for part in parts)
        colour = "$text-warning" if mark.note.finding.kind in IN_CONTEXT else "$text-error"
        return Content.assemble(before, (word, f"bold underline {colour}"), after)

    def _offers(self, mark: Mark) -> list[Content]:
        offers = mark.note.finding.suggestions
        words = [_one_line(offer.text)[:30] for offer in offers]
        rows = []
        for number, (word, offer) in enumerate(zip(words, offers, strict=True)):
            filled = round(offer.probability * BAR)
            detail = Content.assemble(
                ("━" * filled, "$text-success"), ("─" * (BAR - filled), "dim")
            )
            if self.shows_why and mark.note.scores:
                channel, language = mark.note.scores[number]
                detail = Content.styled(f"typing {channel:+5.1f}  sentence {language:+5.1f}", "dim")
            rows.append(
                Content.assemble(
                    (f" {number + 1} ", "bold $text-accent"),
                    (f" {word:{max(map(len, words))}}  ", "" if number else "bold"),
                    detail,
                    f" {offer.probability:4.0%}",
                    ("  safe", "$text-success") if mark.note.finding.autofix and not number else "",
                )
            )
        return rows


def _one_line(text: str) -> str:
    return re.sub(r"\s+", " ", shown(text))
