"""Styles as both word processors keep them: named, and each based on another."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from spellfix.office.runs import Style

Settings = tuple[tuple[str, Any], ...]  # some fields of a `Style`, with their values

# These match the built-in names of Word, LibreOffice and pandoc, and the usual ones of templates.
_CODE = re.compile(
    r"(?!.*\b(?:caption|title|heading|post|postal|zip)\b).*\b(?:code|codeblock|sourcecode|verbatim"
    r"|preformatted|listing|programlisting|teletype|macro|console|terminal|source text|user entry"
    r"|html (?:keyboard|sample|typewriter|variable))\b"
)
_RIGID = re.compile(
    r"\b(?:heading|title|subtitle|quot(?:e|ation)s?|blockquote|block text|citation|epigraph|verse"
    r"|bibliography|toc)\b"
)
_MONOSPACE = re.compile(
    r"(?i)mono(?!type)|courier|consol|menlo|monaco|typewriter|\bcode\b|cascadia|\b(?:cm|sf)tt\d"
)
_WORD = re.compile(r"[A-Z]?[a-z]++|[A-Z]+(?![a-z])")
_LONGEST_CHAIN = 50  # of styles, each based on the next; this also ends a loop


class Definition(NamedTuple):
    """A style as a file defines it."""

    parent: str | None
    settings: Settings


def inherited(definitions: Mapping[str, Definition], name: str | None) -> Settings:
    """Return the settings of a style, with those of the styles that it is based on.

    A style that is used but not defined still says something by its name.
    """
    settings: dict[str, Any] = {}
    for _ in range(_LONGEST_CHAIN):
        if name is None:
            break
        name, own = definitions.get(name) or Definition(None, implied_by(name))
        settings = dict(own) | settings
    return tuple(settings.items())


@lru_cache(1024)
def applied(style: Style, settings: Settings) -> Style:
    return style._replace(**dict(settings))


def implied_by(name: str) -> Settings:
    """Return what a style's name says about its text, as "Source Code" and "Heading_20_1" do."""
    words = " ".join(_WORD.findall(name[:100])).lower()
    if _CODE.match(words):
        return (("is_code", True),)
    return (("is_rigid", True),) if _RIGID.search(words) else ()


@lru_cache(256)
def is_monospace(font: str) -> bool:
    return bool(_MONOSPACE.search(font))
