"""The screen for one document: it ties the widgets, the checker and the keys together."""

from collections.abc import Awaitable
from dataclasses import dataclass
from typing import ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.message import Message
from textual.screen import Screen

from spellfix.editing.document import Document
from spellfix.editing.drafts import Draft
from spellfix.editing.proofreader import Report
from spellfix.editing.review import Review
from spellfix.errors import SpellfixError
from spellfix.report.text import counted, printable
from spellfix.tui.checking import Checked, Checks
from spellfix.tui.dialogs import Find, say
from spellfix.tui.editor import Editor
from spellfix.tui.findings import FindingList
from spellfix.tui.help import Help
from spellfix.tui.keybar import KeyBar
from spellfix.tui.reviewer import Reviewer
from spellfix.tui.saving import Saver
from spellfix.tui.topbar import TopBar

DRAFT_INTERVAL = 1.0


class DocumentScreen(Screen[None]):
    """One open document, in one of two modes: writing, or reviewing with single keys."""

    AUTO_FOCUS = "Editor"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s", "save", "Save", tooltip="Write the file"),
        Binding("ctrl+n,f8", "reviewer('move(1)')", "Next", tooltip="Go to the next finding"),
        Binding("ctrl+t", "reviewer('choose(0)')", "Fix", tooltip="Take the best suggestion"),
        Binding("ctrl+r", "review", "Review", tooltip="Go through the findings with single keys"),
        Binding("ctrl+f", "find", "Find", tooltip="Search the text"),
        Binding("f1", "help", "Help", tooltip="Show all keys"),
        Binding("ctrl+q", "leave(False)", "Quit", tooltip="Leave, asking about any changes"),
        Binding("ctrl+o", "save_as", "Save as", tooltip="Write it under another name"),
        Binding(
            "f7", "reviewer('move(-1)')", "Previous", priority=True, tooltip="Go back a finding"
        ),
        Binding("f2", "reviewer('why')", "Why", tooltip="Show or hide the suggestions' scores"),
        Binding(
            "f4", "reviewer('fix_safely')", "Apply safe fixes", tooltip="All, as one undo step"
        ),
        Binding("f5", "offer_words", "Word prediction", tooltip="Turn it on or off"),
        Binding("f9", "leave(True)", "Next file", tooltip="Go on to the next file"),
    ]

    @dataclass
    class Closed(Message):
        """The user has left this document, either for the next file or to quit."""

        opens_next: bool

    def __init__(self, document: Document, place: tuple[int, int], under_review: bool) -> None:
        """`place` is the file's number and the total, as in "file 2 of 5"."""
        super().__init__()
        self.document, self._place, self._under_review = document, place, under_review
        self.editor = Editor(document)
        self.reviewer, self._list = Reviewer(document, self.editor), FindingList(document)
        self._drafted = -1  # the revision that was last kept as a draft
        self._confirmed = -1  # the revision at which Enter was pressed to end the review
        self._error = ""

    def compose(self) -> ComposeResult:
        yield TopBar()
        yield Horizontal(self.editor, self._list, id="body")
        yield self.reviewer
        yield KeyBar()

    def on_mount(self) -> None:
        self.saver = Saver(self.app, self.document, self.editor, Draft(self.document.file.path))
        self._checks = Checks(self.document, self.editor)
        self.set_interval(DRAFT_INTERVAL, self._keep_draft)
        self._run_dialogs(self._begin())

    async def _begin(self) -> None:
        await self.saver.recover()
        if self._under_review or not self.document.takes_typing:
            self.action_review()

    # Checking

    def on_checked(self, message: Checked) -> None:
        self._error = "" if isinstance(message.outcome, Report) else str(message.outcome)
        if isinstance(message.outcome, Report):
            self.document.accept(message.outcome)
            self._finish_if_confirmed()
        self._update()

    @on(Editor.Changed)
    @on(Editor.SelectionChanged)
    @on(Reviewer.Changed)
    def _follow_change(self) -> None:
        self._update()

    def on_finding_list_chosen(self, message: FindingList.Chosen) -> None:
        self.reviewer.go_to(message.mark)

    def on_resize(self) -> None:
        self.call_after_refresh(self._update)

    def _keep_draft(self) -> None:
        if self._drafted != self.document.revision:
            self._drafted = self.document.revision
            self.saver.keep_draft()

    # Showing

    def _update(self) -> None:
        """Bring every widget up to date with the document, and have any change checked."""
        self._checks.schedule()
        document, review, mark = self.document, self.reviewer.review, self.reviewer.mark
        if mark and review and self.editor.cursor != mark.start:
            self.editor.select(mark.start, mark.start)
        self.editor.show_marks(mark if review else None)
        if mark:
            place = document.marks.index(mark) + 1, len(document.marks)
            number, total = review.progress if review else place
            self.reviewer.panel.show_mark(mark, document, f"{number} of {total}")
        else:
            self.reviewer.panel.show_message(*self._advice(), "" if review else self.editor.word)
        if self._list.display:
            self._list.show(mark, review.skipped if review else [])
        self.query_one(TopBar).show(document, self._place)
        self.query_one(KeyBar).show(self._keys())

    def _keys(self) -> dict[str, str]:
        """Return the keys that can do something now, most useful first."""
        document, reviewer = self.document, self.reviewer
        if reviewer.review:
            last = {"enter": self._last_step().capitalize()} if reviewer.review.is_finished else {}
            way_out = "Write" if document.takes_typing else "Read"
            return last | reviewer.keys() | {"question_mark": "More", "escape": way_out}
        keys = [
            ("ctrl+s", "Save", document.takes_typing or document.is_modified),
            ("ctrl+t", "Fix", reviewer.can_fix),
            ("ctrl+r", "Review", len(document.marks)),
            ("ctrl+c", "Copy all", document.text and not document.path),
            ("ctrl+n", "Next", len(document.marks)),
            ("ctrl+f", "Find", document.text),
            ("f1", "Help", True),
            ("ctrl+q", "Quit", True),
        ]
        return {key: does for key, does, is_possible in keys if is_possible}

    def _last_step(self) -> str:
        """Say what Enter does at the end of a review."""
        then = "open the next file" if self._place[0] < self._place[1] else "quit"
        return f"save and {then}" if self.document.is_modified else then

    def _advice(self) -> tuple[str, Content]:
        """Return the panel's title and message for when there is no finding to show."""
        count, review = len(self.document.marks), self.reviewer.review
        if self._error:
            return "Not checked", Content(printable(self._error))
        if not self.document.is_checked or (review and not review.is_finished):
            return "Checking…", Content()
        if review:
            left = f"{len(review.skipped)} skipped" if review.skipped else "No findings are left"
            return "Reviewed", Content.from_markup(
                f"{left}. Press [b]Enter[/] to {self._last_step()}."
            )
        if not count:
            promise = "Errors are underlined as you write." * self.document.takes_typing
            return "No findings", Content.styled(promise, "dim")
        keys = "[b]Ctrl+N[/] goes to the next. [b]Ctrl+R[/] reviews them all."
        if any(self.document.safe_marks()):
            keys += " [b]F4[/] makes the safe fixes."
        return counted(count, "finding"), Content.from_markup(keys)

    # Reviewing

    def action_review(self) -> None:
        """Start a review, or leave the one that is under way."""
        reviewer = self.reviewer
        reviewer.review = None if reviewer.review else Review(self.document)
        self.document.typing_at = None
        reviewer.can_focus = bool(reviewer.review)
        self.set_class(reviewer.can_focus, "-reviewing")
        self.set_focus(reviewer if reviewer.review else self.editor)
        self._update()

    async def action_reviewer(self, action: str) -> None:
        """Pass an action on to the reviewer, which gets no keys while the user is writing."""
        await self.reviewer.run_action(action)

    def on_descendant_focus(self) -> None:
        """End the review when the text is clicked."""
        if self.reviewer.review and self.focused is self.editor:
            self.action_review()

    def action_confirm(self) -> None:
        """Take the best suggestion or, at the end of a review, save and go on."""
        if self.reviewer.mark:
            self.reviewer.action_choose(0)
        elif self.document.is_checked:
            self._confirmed = self.document.revision
            self._finish_if_confirmed()

    def _finish_if_confirmed(self) -> None:
        """Act on an Enter that ends the review, once the last check has found nothing more."""
        if self.document.is_up_to_date:
            review = self.reviewer.review
            if self._confirmed == self.document.revision and review and review.is_finished:
                self._run_dialogs(self._save_and_open_next())
            self._confirmed = -1

    # Writing

    def action_offer_words(self) -> None:
        self.editor.offers_words, self.editor.suggestion = not self.editor.offers_words, ""
        say(self, f"Word prediction is {'on' if self.editor.offers_words else 'off'}.")

    def action_find(self) -> None:
        if self.reviewer.review:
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
            say(self, "This is the last file.")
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
        """Run dialogs in a worker, where they can wait for their answers."""
        try:
            await dialogs
        except SpellfixError as error:
            say(self, error, failed=True)
        self._update()
