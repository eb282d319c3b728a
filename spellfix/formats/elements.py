"""What the HTML elements around some text say about it: whether to check it, and to fix it."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

# Elements that sit inside a sentence. Any other starts and ends a paragraph.
INLINE = frozenset(
    "a abbr b bdi bdo big cite del dfn em font i ins mark q s small span strike strong "
    "time u wbr".split()
)
CODE = frozenset(
    "code kbd listing math plaintext pre samp script style sub sup svg textarea tt var xmp".split()
)
# Headings, quotations, titles of works, struck text, and text that a form sends as data.
_RIGID = frozenset("address blockquote cite del h1 h2 h3 h4 h5 h6 option q s strike title".split())
# The same kinds, in the name of a class or of a custom element.
_CODE_NAME = re.compile(
    r"(?:^|\s)(?:(?:source-?)?code(?:-?(?:block|hilite|snippet))?|console|katex|literal|math"
    r"|mermaid|notranslate|terminal|verbatim)(?!\S)"
)
_RIGID_NAME = re.compile(
    r"\b(?:code|highlight|listing|output|verse)|quot(?:e|ation)|epigraph|heading"
)

# Elements whose end tag may be left out, each with the start tags that end it.
_BLOCKS = (
    "address article aside blockquote dd details div dl dt fieldset figure footer form h1 h2 h3 "
    "h4 h5 h6 header hr li main nav ol p pre section table td th tr ul"
)
_ENDED_BY = {
    tag: frozenset(enders.split())
    for tags, enders in [
        ("p", _BLOCKS),
        ("li", "li"),
        ("dd dt", "dd dt"),
        ("td th", "td th tr"),
        ("tr", "tr"),
        ("option", "option optgroup"),
    ]
    for tag in tags.split()
}
_LONGEST_TARGET = 500  # Only this much of a link's target is compared with each piece of its text.


class _Element(NamedTuple):
    """An open element, with all that it inherits from those around it."""

    tag: str = ""
    end: int = 0
    is_code: bool = False
    is_rigid: bool = False
    is_english: bool = True
    spellcheck: bool = True
    translate: bool = True
    target: str = ""  # of the link that it is in


class OpenElements:
    """The stack of elements that have started and not yet ended."""

    def __init__(self) -> None:
        self._stack = [_Element()]
        self._counts = Counter[str]()

    @property
    def is_checked(self) -> bool:
        top = self._stack[-1]
        return top.is_english and top.spellcheck and top.translate and not top.is_code

    @property
    def is_rigid(self) -> bool:
        return self._stack[-1].is_rigid

    @property
    def target(self) -> str:
        return self._stack[-1].target

    def add(self, tag: str, attributes: Mapping[str, str], end: int) -> None:
        while tag in _ENDED_BY.get(self._stack[-1].tag, ()):
            self._pop()
        outer, values = self._stack[-1], {key: text.lower() for key, text in attributes.items()}
        # Pages put classes and translate="no" on their root for other reasons than their text.
        is_root = tag in ("html", "body")
        names = "" if is_root else f"{tag} {values.get('class', '')} {values.get('role', '')}"
        translate = _switch(values.get("translate"), outer.translate)
        language = values.get("xml:lang", values.get("lang"))
        element = _Element(
            tag,
            end,
            is_code=outer.is_code or tag in CODE or bool(_CODE_NAME.search(names)),
            is_rigid=outer.is_rigid or tag in _RIGID or bool(_RIGID_NAME.search(names)),
            is_english=outer.is_english if language is None else may_be_english(language),
            spellcheck=_switch(values.get("spellcheck"), outer.spellcheck),
            translate=translate or is_root,
            target=values.get("href", outer.target)[-_LONGEST_TARGET:],
        )
        self._stack.append(element)
        self._counts[tag] += 1

    def close(self, tag: str) -> None:
        """End the innermost element of this name, if there is one, and all inside it."""
        while self._counts[tag] and self._pop().tag != tag:
            pass

    def close_before(self, offset: int) -> None:
        """End the elements that were said to end by this offset, though no end tag was seen."""
        while len(self._stack) > 1 and self._stack[-1].end <= offset:
            self._pop()

    def _pop(self) -> _Element:
        element = self._stack.pop()
        self._counts[element.tag] -= 1
        return element


def _switch(value: str | None, inherited: bool) -> bool:
    return value in ("", "true", "yes") or (inherited and value not in ("false", "no"))


def may_be_english(language: str) -> bool:
    """Say whether a `lang` value allows English, as one that is no language tag does."""
    tag = re.fullmatch(r"([a-z]{2,3})(?:[-_][\w-]*+)?", language.strip())
    return not tag or tag[1] in ("en", "eng", "mul", "und")
