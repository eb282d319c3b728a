"""A project's own spellings, such as GitHub for `Github`. A table finds them, and no model."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache

from spellfix.rank.findings import ProseFinding
from spellfix.text.blocks import blocks
from spellfix.text.casing import match_case
from spellfix.text.edits import overlay
from spellfix.text.lazy import Text
from spellfix.text.tokens import LINE_BREAK, tokenize
from spellfix.types import Kind, Suggestion

Spellings = tuple[tuple[str, str], ...]  # each wrong one, with the right one

_SPACE = rf"(?=\s)[ \t\xa0]*+{LINE_BREAK}?+[ \t]*+"  # within a paragraph
_REACH = 300  # characters on each side, to see whether a word is part of a URL or a path


def with_preferred(
    spellings: Spellings, prose: Text, found: Iterable[ProseFinding]
) -> Iterable[ProseFinding]:
    """Add a finding for each wrong spelling, in order. It replaces any other at that place."""
    if not spellings:
        return found
    preferred = [each for block in blocks(prose) for each in _table(spellings).findings(*block)]
    return overlay(preferred, found)


class _Table:
    """Spellings to look for. One with a capital matches exactly, and any other in every case."""

    def __init__(self, spellings: Spellings) -> None:
        self._right_for = {_plain(wrong): right for wrong, right in spellings}
        self._rights = {_plain(right) for _, right in spellings}
        # A right spelling is matched too, so that no wrong one is found inside it.
        phrases = {*self._right_for, *self._rights}
        phrases |= {unicodedata.normalize("NFD", phrase) for phrase in phrases}
        choices = "|".join(map(re.escape, sorted(phrases, key=len, reverse=True)))
        choices = choices.replace(r"\ ", _SPACE).replace("'", "['’]")
        self._pattern = re.compile(rf"(?<!\w)(?:{choices})(?!\w)", re.IGNORECASE)

    def findings(self, offset: int, text: str) -> Iterator[ProseFinding]:
        for match in self._pattern.finditer(text):
            if (right := self._right(_plain(match[0]))) and _is_whole(text, *match.span()):
                span = offset + match.start(), offset + match.end()
                yield ProseFinding(*span, Kind.PREFERRED, 1.0, (Suggestion(right, 1.0),))

    def _right(self, typed: str) -> str | None:
        if typed in self._rights:
            return None
        right = self._right_for.get(typed)
        if not right and (right := self._right_for.get(typed.lower())):
            right = match_case(typed, right)
        return None if right == typed else right


_table = lru_cache(8)(_Table)


def _plain(phrase: str) -> str:
    return " ".join(unicodedata.normalize("NFC", phrase).replace("’", "'").split())


def _is_whole(text: str, start: int, end: int) -> bool:
    """Whether a span is made of whole tokens, and is not a piece of a URL, a path or code."""
    left = max(0, start - _REACH)
    tokens = tokenize(text[left : end + _REACH])
    return start - left in tokens.start and end - left in tokens.end
