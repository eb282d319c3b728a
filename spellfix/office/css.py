"""What a book's style sheets say about its text.

Word processors export italics, code and superscripts as classes with names such as "span3". Only
a rule whose selector is one class, perhaps with a tag, is read.
"""

import re
from collections.abc import Iterator
from typing import Any

from spellfix.office.styles import Settings, is_monospace

_COMMENT = re.compile(r"(?s)/\*.*?(?:\*/|\Z)|@(?:charset|import|namespace)[^;{}]*+;?")
_RULE = re.compile(r"(?<![^{}])([^{}]*+)\{([^{}]*+)\}")
_SELECTOR = re.compile(r"\w*+\.[\w-]++")


class StyleSheet:
    """The rules of all the style sheets of a book, as if each applied to every chapter."""

    def __init__(self) -> None:
        self._rules: dict[str, dict[str, Any]] = {}

    def add(self, source: str) -> None:
        for selectors, declarations in _RULE.findall(_COMMENT.sub("", source)):
            settings = dict(_settings(declarations))
            for selector in filter(_SELECTOR.fullmatch, map(str.strip, selectors.split(","))):
                self._rules.setdefault(selector, {}).update(settings)

    def settings(self, tag: str, classes: str, declarations: str) -> Settings:
        """Return what an element's `class` and `style` attributes set."""
        selectors = (f"{prefix}.{name}" for prefix in ("", tag) for name in classes.split())
        by_class = (item for key in selectors for item in self._rules.get(key, {}).items())
        return *by_class, *_settings(declarations)


def _settings(declarations: str) -> Iterator[tuple[str, Any]]:
    for declaration in declarations.lower().split(";"):
        name, _, value = map(str.strip, declaration.partition(":"))
        if name == "font-style":
            yield "is_italic", value.startswith(("italic", "oblique"))
        elif name == "font-family":
            yield "is_monospace", is_monospace(value.partition(",")[0]) or "monospace" in value
        elif name == "vertical-align" and value.startswith(("super", "sub")):
            yield "is_raised", True
        elif name.startswith("text-decoration") and "line-through" in value:
            yield "is_struck", True
