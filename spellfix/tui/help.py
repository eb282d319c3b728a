"""The help screen."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

WRITING = {
    "Ctrl+S, Ctrl+O": "save, save as",
    "Ctrl+Z, Ctrl+Y": "undo, redo",
    "Ctrl+X, C, V": "cut, copy, paste",
    "Ctrl+F": "find",
    "Tab": "take predicted word",
    "Ctrl+N or F8": "next finding",
    "F7": "previous finding",
    "Ctrl+T": "take the best fix",
    "F2": "why this fix?",
    "F4": "apply all safe fixes",
    "F5": "prediction on or off",
    "F9": "next file",
    "Ctrl+P": "all commands, themes",
    "Ctrl+Q": "quit",
}
REVIEWING = {
    "1 to 5": "take that fix",
    "Enter": "take the best fix",
    "Space, b": "skip, go back",
    "↑ ↓": "move among the findings",
    "e": "type your own fix",
    "r": "replace everywhere",
    "i": "ignore everywhere",
    "a": "add to the project's words",
    "p": "add to your personal words",
    "k": "keep this one for good",
    "f": "apply all safe fixes",
    "w": "why this fix?",
    "u, c": "undo, copy the whole text",
    "Esc": "back to writing",
}
LEGEND = (
    "[bold underline $text-error]Bold[/] marks an unknown word, "
    "[italic underline $text-warning]italic[/] one that is wrong in its sentence.\n"
    "A percentage is the chance that this is the word that you meant.\n"
    "Under [i]why[/], [b]typing[/] is how likely the typo is, and [b]sentence[/] how much better "
    "the fix reads. Both are logarithms; higher is better."
)


class Help(ModalScreen[None]):
    """A list of all the keys, and what the underlines mean."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,f1,q,question_mark,enter", "dismiss")]

    def compose(self) -> ComposeResult:
        with VerticalScroll() as box:
            box.border_title, box.border_subtitle = "Keys", "Esc to close"
            with Horizontal():
                yield _column("Writing", WRITING)
                yield _column("Reviewing (Ctrl+R)", REVIEWING)
            yield Static(LEGEND, id="legend")


def _column(title: str, keys: dict[str, str]) -> Static:
    width = max(map(len, keys)) + 2
    rows = (
        Content.assemble((f"{key:{width}}", "$text-accent"), does) for key, does in keys.items()
    )
    return Static(Content("\n").join([Content.styled(title, "bold"), *rows]))
