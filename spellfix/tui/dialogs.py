"""Questions and messages to the user. Whatever they quote is shown as plain text."""

from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.notifications import SeverityLevel
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Button, Input, Label

from spellfix.report.text import printable


def say(widget: Widget, message: object, *, failed: bool = False) -> None:
    """Show a message for a moment, in place of any other."""
    widget.app.clear_notifications()
    severity: SeverityLevel = "error" if failed else "information"
    widget.notify(printable(str(message)), severity=severity, markup=False)


class Question(ModalScreen[str | None]):
    """A question with a button for each answer. Its first letter chooses one; Esc gives None."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss"),
        Binding("left,up", "app.focus_previous"),
        Binding("right,down", "app.focus_next"),
    ]

    def __init__(self, title: str, message: object, *answers: str) -> None:
        super().__init__()
        self.heading, self.message, self.answers = title, printable(str(message)), answers

    def compose(self) -> ComposeResult:
        with Vertical() as box:
            box.border_title = self.heading
            yield Label(Content(self.message))
            with Horizontal():
                for answer in self.answers:
                    label = Content(answer).stylize("underline", 0, 1)
                    yield Button(label, name=answer, compact=True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.dismiss(event.button.name)

    def on_key(self, event: events.Key) -> None:
        if chosen := [answer for answer in self.answers if answer[0].lower() == event.key.lower()]:
            event.stop()
            self.dismiss(chosen[0])


class Prompt(ModalScreen[str | None]):
    """One line to type, over the footer, so that the text stays in view."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss")]

    def __init__(self, label: str, value: str = "") -> None:
        super().__init__()
        self._label, self._value = printable(label), printable(value)

    def compose(self) -> ComposeResult:
        with Horizontal():
            yield Label(Content(self._label))
            yield Input(self._value, compact=True)
            yield Label("Enter · Esc", id="hint")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.dismiss(event.value)


class Find(Prompt):
    """The find bar. `search` takes the query and a direction, and describes the result."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,f3,ctrl+f", "search(1)"),
        Binding("up,shift+f3", "search(-1)"),
    ]

    def __init__(self, query: str, search: Callable[[str, int], str]) -> None:
        super().__init__("Find", query)
        self._search = search

    def on_input_changed(self) -> None:
        self.action_search(0)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.prevent_default()
        self.action_search(1)

    def action_search(self, direction: int) -> None:
        result = self._search(self.query_one(Input).value, direction)
        self.query_one("#hint", Label).update(f"{result}  ↑↓ · Esc")
