"""The screen for one document: it ties the editor, the panel, the checker and the keys together."""

from collections.abc import Awaitable
from dataclasses import dataclass
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import ActiveBinding, Binding, BindingType
from textual.containers import Container, Horizontal
from textual.content import Content
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Footer, Static

from spellfix.editing.document import Document
from spellfix.editing.drafts import Draft
from spellfix.editing.marks import Mark
from spellfix.editing.proofreader import Report
from spellfix.editing.review import Review, is_learnable
from spellfix.errors import SpellfixError
from spellfix.report.text import counted, printable
from spellfix.tui.checking import Checked, Checks
from spellfix.tui.dialogs import Find, Prompt
from spellfix.tui.editor import Editor
from spellfix.tui.help import Help
from spellfix.tui.panel import Offer, Panel
from spellfix.tui.saving import Saver

DRAFT_INTERVAL = 1.0


class DocumentScreen(Screen[None]):
    """One open document, in one of two modes: writing, or reviewing with single keys."""

    AUTO_FOCUS = "Editor"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s", "save", "Save", tooltip="Write the file"),
        Binding("ctrl+n,f8", "step(1)", "Next", tooltip="Go to the next finding"),
        Binding("ctrl+t", "choose(0)", "Fix", tooltip="Take the best suggestion"),
        Binding("ctrl+r", "review", "Review", tooltip="Go through the findings with single keys"),
        Binding("ctrl+f", "find", "Find", tooltip="Search the text"),
        Binding("f1", "help", "Help", tooltip="Show all keys"),
        Binding("ctrl+q", "leave(False)", "Quit", tooltip="Leave, asking about any changes"),
        Binding("ctrl+o", "save_as", "Save as", False, tooltip="Write it under another name"),
        Binding("f7", "step(-1)", "Previous", False, priority=True, tooltip="Go back a finding"),
        Binding("f2", "why", "Why", False, tooltip="Show or hide the suggestions' scores"),
        Binding("f4", "fix_safely", "Apply safe fixes", False, tooltip="All, as one undo step"),
        Binding("f5", "offer_words", "Word prediction", False, tooltip="Turn it on or off"),
        Binding("f9", "leave(True)", "Next file", False, tooltip="Go on to the next file"),
    ]

    @dataclass
    class Closed(Message):
        """The user has left this document, either for the next file or to quit."""

        opens_next: bool

    def __init__(self, document: Document, place: tuple[int, int], under_review: bool) -> None:
        """`place` is the file's number and the total, as in "file 2 of 5"."""
        super().__init__()
        self.document, self._place, self._under_review = document, place, under_review
        self.editor, self.panel = Editor(document), Panel()
        self.review: Review | None = None
        self._drafted = -1  # the revision that was last kept as a draft
        self._confirmed = -1  # the revision at which Enter was pressed to end the review
        self._error = ""

    def compose(self) -> ComposeResult:
        with Horizontal(id="top"):
            yield Static(id="name")
            yield Static(id="status")
        with Container(id="body"):
            yield self.editor
            yield self.panel
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self.saver = Saver(self.app, self.document, self.editor, Draft(self.document.file.path))
        self._checks = Checks(self.document, self.editor)
        self.set_interval(DRAFT_INTERVAL, self._keep_draft)
        self._run_dialogs(self._begin())

    async def _begin(self) -> None:
        await self.saver.recover()
        if self._under_review:
            self.action_review()

    # Checking

    def on_checked(self, message: Checked) -> None:
        self._error = "" if isinstance(message.outcome, Report) else str(message.outcome)
        if isinstance(message.outcome, Report):
            self.document.accept(message.outcome)
            self._finish_if_confirmed()
        self._show()

    def on_text_area_changed(self) -> None:
        self._checks.postpone()
        self._show()

    def on_text_area_selection_changed(self) -> None:
        self._show()

    def on_resize(self) -> None:
        self.call_after_refresh(self._show)

    def _keep_draft(self) -> None:
        if self._drafted != self.document.revision:
            self._drafted = self.document.revision
            self.saver.keep_draft()

    # Showing

    @property
    def mark(self) -> Mark | None:
        return self.review.current if self.review else self.document.mark_at(self.editor.cursor)

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """The keys that the footer shows. In a review, it has room only for the review's own."""
        active = super().active_bindings.items()
        return {key: found for key, found in active if not self.review or found.node is self.panel}

    def _show(self) -> None:
        document, mark = self.document, self.mark
        if mark and self.review and self.editor.cursor != mark.start:
            self.editor.select(mark.start, mark.start)
        self.editor.show_marks(mark if self.review else None)
        if mark:
            place = document.marks.count_before(mark.start) + 1, len(document.marks)
            number, total = self.review.progress if self.review else place
            self.panel.show_mark(mark, document.text, f"{number} of {total}")
        else:
            self.panel.show_message(*self._advice())
        name = printable(document.file.path) + " •" * document.is_modified
        files = "file {} of {} · ".format(*self._place) * (self._place[1] > 1)
        count = counted(len(document.marks), "finding") if document.is_checked else "checking…"
        for row, text in ("#name", name), ("#status", f"{files}{document.format} · {count}"):
            if (label := self.query_one(row, Static)).content != text:
                label.update(Content(text), layout=False)

    def _advice(self) -> tuple[str, Content]:
        count = len(self.document.marks)
        if self._error:
            return "Not checked", Content(printable(self._error))
        if not self.document.is_checked or (self.review and not self.review.is_finished):
            return "Checking…", Content()
        if self.review:
            then = "open the next file" if self._place[0] < self._place[1] else "quit"
            skipped = f"{len(self.review.skipped)} skipped. " if self.review.skipped else ""
            keys = f"[b]Enter[/] to save and {then}, [b]u[/] to undo, [b]Esc[/] to write."
            return "Reviewed", Content.from_markup(skipped + keys)
        if not count:
            return "No findings", Content.styled("Errors are underlined as you write.", "dim")
        keys = "[b]Ctrl+N[/] goes to the next one. [b]Ctrl+R[/] reviews them all."
        return counted(count, "finding"), Content.from_markup(keys)

    def _say(self, message: object, *, failed: bool = False) -> None:
        self.app.clear_notifications()
        self.notify(
            printable(str(message)), severity="error" if failed else "information", markup=False
        )

    # Findings

    def action_review(self) -> None:
        self.review = None if self.review else Review(self.document)
        self.document.typing_at = None
        self.panel.can_focus = bool(self.review)
        self.set_class(bool(self.review), "-reviewing")
        self.set_focus(self.panel if self.review else self.editor)
        self._show()

    def on_descendant_focus(self) -> None:
        if self.review and self.focused is self.editor:  # A click in the text ends the review.
            self.action_review()

    def action_step(self, direction: int) -> None:
        marks, mark, cursor = self.document.marks, self.mark, self.editor.cursor
        if self.review and direction < 0:
            self.review.back()
        elif self.review and mark:
            self.review.skip(mark)
        elif not self.review and len(marks):
            ahead = (
                marks.count_before(cursor + 1) if direction > 0 else marks.count_before(cursor) - 1
            )
            start = marks.nth(ahead % len(marks)).start
            self.document.typing_at = None
            self.editor.select(start, start)
        self._show()

    def on_offer_chosen(self, message: Offer.Chosen) -> None:
        self.action_choose(message.number)

    def action_choose(self, number: int) -> None:
        if (mark := self.mark) and number < len(offers := mark.note.finding.suggestions):
            (self.review or Review(self.document)).replace(mark, offers[number].text)

    def action_confirm(self) -> None:
        if self.mark:
            self.action_choose(0)
        elif self.document.is_checked:
            self._confirmed = self.document.revision
            self._finish_if_confirmed()

    def _finish_if_confirmed(self) -> None:
        """An early Enter waits for the check of the last fix, and lapses if that finds more."""
        if self.document.is_up_to_date:
            if self._confirmed == self.document.revision and self.review and not self.mark:
                self._run_dialogs(self._save_and_open_next())
            self._confirmed = -1

    def action_retype(self, everywhere: bool) -> None:
        def replace(text: str | None) -> None:
            if text is not None and self.review and mark:
                self.review.replace(mark, text, everywhere=everywhere)
                self._show()

        if mark := self.mark:
            offers, word = mark.note.finding.suggestions, " ".join(mark.note.word.split())
            label = f"Replace {'every ' * everywhere}“{word[:30]}” with"
            self.app.push_screen(Prompt(label, offers[0].text if offers else word), replace)

    def action_ignore(self) -> None:
        if self.review and (mark := self.mark):
            self.review.ignore(mark)
            self._show()

    def action_learn(self, personal: bool) -> None:
        if self.review and (mark := self.mark):
            if not is_learnable(mark):
                self._say("Only an unknown word can be added. Press i to ignore this one.")
                return
            try:
                self._say(
                    f"Added “{mark.note.word}” to {self.review.learn(mark, personal=personal)}"
                )
            except SpellfixError as error:
                self._say(error, failed=True)
            self._show()

    def action_undo_decision(self) -> None:
        try:
            if self.review and not self.review.undo():
                self._say("Nothing to undo in this review.")
        except SpellfixError as error:
            self._say(error, failed=True)
        self._show()

    def action_fix_safely(self) -> None:
        if not self.document.is_checked:
            self._say("Still checking. Try again in a moment.")
            return
        row, column = self.editor.cursor_location
        count = (self.review or self.document).fix_safely()
        self.editor.move_cursor((row, min(column, len(self.editor.document[row]))))
        self._say(
            f"Fixed {counted(count, 'error')}."
            if count
            else "No fix is safe to make automatically."
        )

    def action_why(self) -> None:
        self.panel.shows_why = not self.panel.shows_why
        self._show()

    # Writing

    def action_offer_words(self) -> None:
        self.editor.offers_words, self.editor.suggestion = not self.editor.offers_words, ""
        self._say(f"Word prediction is {'on' if self.editor.offers_words else 'off'}.")

    def action_find(self) -> None:
        if self.review:
            self.action_review()
        self.app.push_screen(Find(self.editor.sought, self.editor.seek))

    def action_help(self) -> None:
        self.app.push_screen(Help())

    def action_save(self) -> None:
        self._run_dialogs(self.saver.save())

    def action_save_as(self) -> None:
        self._run_dialogs(self.saver.save_as())

    def action_leave(self, opens_next: bool) -> None:
        if opens_next and self._place[0] == self._place[1]:
            self._say("This is the last file.")
        else:
            self._run_dialogs(self._leave(opens_next))

    async def _leave(self, opens_next: bool) -> None:
        if await self.saver.leave():
            self._drafted = self.document.revision
            self.post_message(self.Closed(opens_next))

    async def _save_and_open_next(self) -> None:
        if not self.document.is_modified or await self.saver.save():
            await self._leave(opens_next=True)

    @work(group="dialogs")
    async def _run_dialogs(self, dialogs: Awaitable[object]) -> None:
        try:
            await dialogs
        except SpellfixError as error:
            self._say(error, failed=True)
        self._show()
