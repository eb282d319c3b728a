"""The keys that settle findings. In a review this widget has the focus, so each is one letter."""

from collections.abc import Callable
from pathlib import Path
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.message import Message

from spellfix.editing import choices
from spellfix.editing.document import Document
from spellfix.editing.marks import Mark
from spellfix.editing.review import Review, is_learnable
from spellfix.errors import SpellfixError
from spellfix.rank.findings import MOST_SUGGESTIONS
from spellfix.report.text import counted
from spellfix.tui.dialogs import Prompt, say
from spellfix.tui.editor import Editor
from spellfix.tui.panel import Offer, Panel

PAGE = 10  # findings that Page Up and Page Down pass


class Reviewer(Container):
    """The widget that holds the panel, and acts on the finding that the panel shows."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(str(n + 1), f"choose({n})") for n in range(MOST_SUGGESTIONS)),
        Binding("enter", "screen.confirm"),
        Binding("space,s,n,right", "skip"),
        Binding("b,left", "back"),
        Binding("down", "move(1)"),
        Binding("up", "move(-1)"),
        Binding("pagedown", f"move({PAGE})"),
        Binding("pageup", f"move({-PAGE})"),
        Binding("e", "retype(False)"),
        Binding("r", "retype(True)"),
        Binding("i", "ignore"),
        Binding("a", "learn(False)"),
        Binding("p", "learn(True)"),
        Binding("k", "accept"),
        Binding("u,ctrl+z", "undo"),
        Binding("w", "why"),
        Binding("f", "fix_safely"),
        Binding("c,ctrl+c", "copy"),
        Binding("question_mark", "screen.help"),
        Binding("escape,q", "screen.review"),
    ]

    class Changed(Message):
        """Something was decided, or another finding became the current one."""

    def __init__(self, document: Document, editor: Editor) -> None:
        self.panel = Panel()
        super().__init__(self.panel)
        self._document, self._editor = document, editor
        self.review: Review | None = None

    @property
    def mark(self) -> Mark | None:
        """The current finding of the review or, while writing, the one at the cursor."""
        return self.review.current if self.review else self._document.mark_at(self._editor.cursor)

    @property
    def can_fix(self) -> bool:
        """Whether the finding has a suggestion that can be written."""
        mark = self.mark
        return bool(mark and mark.note.offers and not self._document.why_unchangeable(mark))

    def keys(self) -> dict[str, str]:
        """Return the keys of a review that can do something now, most useful first."""
        review, mark, document = self.review, self.mark, self._document
        can_change = bool(mark and not document.why_unchangeable(mark))
        count = len(choices.suggested(mark.note)) if mark else 0
        keys = [
            (f"1-{count}" if count > 1 else "1", "Pick" if count > 1 else "Fix", self.can_fix),
            ("space", "Skip", mark),
            ("e", "Edit", can_change),
            ("u", "Undo", review and review.can_undo),
            ("f", "Safe fixes", mark and any(document.safe_marks())),
            ("b", "Back to skipped", review and not mark and review.skipped),
            ("c", "Copy", not mark and document.takes_typing),
            ("i", "Ignore", mark),
            ("a", "Add word", mark and is_learnable(mark)),
            ("down", "Move", mark and len(document.marks) > 1),
            ("r", "Replace all", can_change),
            ("k", "Keep for good", mark and document.path),
        ]
        return {key: does for key, does, is_possible in keys if is_possible}

    def go_to(self, mark: Mark) -> None:
        """Move the cursor, and any review, to a finding."""
        if self.review:
            self.review.go_to(mark)
        self._document.typing_at = None
        self._editor.select(mark.start, mark.start)
        self.post_message(self.Changed())

    def on_offer_chosen(self, message: Offer.Chosen) -> None:
        if message.number is not None:
            self.action_choose(message.number)
        elif self.review:
            self.action_skip()
        else:
            self.action_move(1)

    def action_move(self, steps: int) -> None:
        """Go to another finding, and decide nothing. One step past an end goes round."""
        marks, cursor = self._document.marks, self._editor.cursor
        if not len(marks):
            return
        if self.review and (mark := self.mark):
            number = marks.index(mark) + steps
        else:
            number = marks.count_before(cursor + 1) if steps > 0 else marks.count_before(cursor) - 1
        in_range = number % len(marks) if abs(steps) == 1 else min(max(0, number), len(marks) - 1)
        self.go_to(marks.nth(in_range))

    def action_choose(self, number: int) -> None:
        if (mark := self._changeable_mark()) and number < len(choices.suggested(mark.note)):
            text = mark.note.finding.suggestions[number].text
            (self.review or Review(self._document)).replace(mark, text)
            self.post_message(self.Changed())

    def action_retype(self, everywhere: bool) -> None:
        def replace(text: str | None) -> None:
            if text is not None and self.review and mark:
                self.review.replace(mark, text, everywhere=everywhere)
                self.post_message(self.Changed())

        if mark := self._changeable_mark():
            offers, word = mark.note.finding.suggestions, " ".join(mark.note.word.split())
            label = f"Replace {'every ' * everywhere}“{word[:30]}” with"
            self.app.push_screen(Prompt(label, offers[0].text if offers else word), replace)

    def action_skip(self) -> None:
        self._decide(Review.skip)

    def action_back(self) -> None:
        if self.review:
            self.review.back()
            self.post_message(self.Changed())

    def action_ignore(self) -> None:
        self._decide(Review.ignore)

    def action_learn(self, personal: bool) -> None:
        def learn(review: Review, mark: Mark) -> None:
            if is_learnable(mark):
                path = review.learn(mark, personal=personal)
                say(self, f"Added “{mark.note.word}” to {_short(path)}")
            else:
                say(self, "Only an unknown word can be added. Press k to keep this one for good.")

        self._decide(learn)

    def action_accept(self) -> None:
        def accept(review: Review, mark: Mark) -> None:
            if self._document.path:
                say(self, f"Kept this “{mark.note.word}” in {_short(review.accept(mark))}")
            else:
                say(self, "Save this page first, so that it has a name.")

        self._decide(accept)

    def action_undo(self) -> None:
        try:
            if self.review and not self.review.undo():
                say(self, "Nothing to undo in this review.")
        except SpellfixError as error:
            say(self, error, failed=True)
        self.post_message(self.Changed())

    def action_fix_safely(self) -> None:
        editor = self._editor
        if not self._document.is_checked:
            say(self, "Still checking. Try again in a moment.")
            return
        row, column = editor.cursor_location
        count = (self.review or self._document).fix_safely()
        editor.move_cursor((row, min(column, len(editor.document[row]))))
        fixed = f"Fixed {counted(count, 'error')}."
        say(self, fixed if count else "No fix is safe to make automatically.")

    def action_why(self) -> None:
        self.panel.shows_why = not self.panel.shows_why
        self.post_message(self.Changed())

    def action_copy(self) -> None:
        self._editor.copy_all()

    def _changeable_mark(self) -> Mark | None:
        """Return the current finding or, if it cannot be changed, say why."""
        if (mark := self.mark) and (reason := self._document.why_unchangeable(mark)):
            say(self, reason)
            return None
        return mark

    def _decide(self, decide: Callable[[Review, Mark], None]) -> None:
        """Apply a decision to the current finding, and show any error that it meets."""
        if self.review and (mark := self.mark):
            try:
                decide(self.review, mark)
            except SpellfixError as error:
                say(self, error, failed=True)
            self.post_message(self.Changed())


def _short(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
