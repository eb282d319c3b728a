"""The bottom line: the keys that can do something now. A click presses one."""

from collections.abc import Mapping
from itertools import accumulate

from textual import events
from textual.content import Content
from textual.widget import Widget

_NAMES = {"question_mark": "?", "escape": "Esc", "down": "↑↓"}


class KeyBar(Widget):
    """A line of keys, each with what it does. Where room is short, the middle ones are left out."""

    ALWAYS_SHOWN = 2  # keys at the end, which lead to help and out

    def __init__(self) -> None:
        super().__init__()
        self._keys: Mapping[str, str] = {}

    def show(self, keys: Mapping[str, str]) -> None:
        if keys != self._keys:
            self._keys = keys
            self.refresh()

    def render(self) -> Content:
        return Content().join(self._labels().values())

    def on_click(self, event: events.Click) -> None:
        labels = self._labels()
        ends = accumulate(label.cell_length for label in labels.values())
        if key := next((key for key, end in zip(labels, ends, strict=True) if event.x < end), None):
            self.app.simulate_key(key.partition("-")[0])  # A range such as 1-3 gives its first.

    def _labels(self) -> dict[str, Content]:
        labels = {
            key: Content.assemble((f" {_name(key)} ", "bold $text-accent"), f"{does} ")
            for key, does in self._keys.items()
        }
        for key in reversed(list(labels)[: -self.ALWAYS_SHOWN]):
            if sum(label.cell_length for label in labels.values()) > self.size.width:
                del labels[key]
        return labels


def _name(key: str) -> str:
    return _NAMES.get(key) or (key.title() if len(key) > 1 else key)
