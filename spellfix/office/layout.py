"""Which spans of an office file's text are prose, and which of them may be fixed automatically."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from itertools import accumulate, chain, groupby

from spellfix.formats.elements import may_be_english
from spellfix.office.changes import changes
from spellfix.office.runs import Extract, Paragraph, Run, Style
from spellfix.text.edits import mover
from spellfix.text.mapped import Piece, generated, placeholder

# Italics mark a word that is mentioned, or a sentence or title that is quoted.
_SET_OFF = re.compile(r"\A\W*+(?:\w[\w'’-]*+\W*+\Z|[A-Z])|[.!?,…]\W{0,4}+\Z")
# Writers often give code no style. These are a line that starts as a command or a comment does, a
# line with the signs of code that does not end as a sentence does, and a slot in a template.
_CODE = re.compile(
    r"""(?mx)^[ \t]*+(?:(?:[$%#]|//|>>>|sudo|git|pip|npm|apt|curl|SELECT|INSERT|UPDATE)\ .*+
      | (?=.*+(?<![.!?:"”])).*?(?:[{}]|&&|\);$|\ [-+:=!]?=\ ).*+)
    | \{[^{}\n]*+\} | <<[^<>\n]*+>>"""
)
_LETTER = re.compile(r"[^\W\d_]")
_TRIMMED = re.compile(r"(?s)\S(?:.*\S)?")


class Role(IntEnum):
    """How a span is treated. A higher role allows less."""

    PROSE = 0
    ITALIC = 1  # either prose or rigid, depending on how much is in italics
    RIGID = 2  # checked, but changed only by a person
    UNCHECKED = 3  # not checked, and nor is any word that it is a part of
    APART = 4  # not checked, and no part of a word that it touches


Span = tuple[int, int, Role]

_SAME_ROLE = re.compile(b"|".join(b"%c++" % role for role in Role if role >= Role.RIGID))


@dataclass(frozen=True)
class Layout:
    """A text, with its spans that are not ordinary prose. It serves as the format of that text.

    The cache's key for a file includes the `repr` of its format, which here covers both fields.
    """

    text: str
    spans: list[Span]

    def __call__(self, source: str) -> Iterator[Piece]:
        """Yield the prose of the text, or of a copy in which some words have been corrected."""
        done = 0
        for start, end, role in self.spans if source == self.text else self._moved(source):
            yield Piece(done, start)
            if role is Role.RIGID:
                yield Piece(start, end, escape=None)
            elif role is Role.UNCHECKED:
                yield placeholder(start, end)
            else:
                yield generated(start, end)
            done = end
        yield Piece(done, len(source))

    @property
    def is_all_left_out(self) -> bool:
        """Whether the text has letters, but none of them is checked."""
        prose = (piece for piece in self(self.text) if piece.text is None)
        is_checked = any(_LETTER.search(self.text, piece.start, piece.end) for piece in prose)
        return not is_checked and bool(_LETTER.search(self.text))

    def _moved(self, source: str) -> Iterator[Span]:
        moved = mover(list(changes(self.text, source)))
        return ((moved(start), moved(end), role) for start, end, role in self.spans)


class Roles:
    """Gives the runs of one file their roles."""

    def __init__(self, extract: Extract) -> None:
        self._default = extract.language
        # A word processor's default language is that of the computer, so it may well be wrong.
        # It is believed only if the writer has marked some other text as English.
        paragraphs = (paragraph for story in extract.stories for paragraph in story.paragraphs)
        marks = (run.style.language for paragraph in paragraphs for run in paragraph)
        self._is_default_checked = _is_english(self._default) or not any(
            mark and _is_english(mark) for mark in marks
        )
        self._of_style = lru_cache(1024)(self._role_of_style)

    def spans(self, paragraph: Paragraph, text: str, offset: int) -> list[Span]:
        """Return the spans of a paragraph that are not prose, given its text and its offset."""
        # spellfix: ignore-next-line
        roles = bytearray(len(text))  # [character]; where two spans overlap, the later one counts
        spans = (
            _unstyled_code(text),
            _spaces_at_seams(paragraph, text),
            self._styled(paragraph, text),
        )
        for start, end, role in chain(*spans):
            roles[start:end] = bytes([role]) * (end - start)
        stretches = (stretch.span() for stretch in _SAME_ROLE.finditer(roles))
        return [(offset + start, offset + end, Role(roles[start])) for start, end in stretches]

    def _styled(self, paragraph: Paragraph, text: str) -> Iterator[Span]:
        end = 0
        for role, runs in groupby(paragraph, self._role):
            start, end = end, end + sum(len(run.text) for run in runs)
            if role is Role.RIGID or (role is Role.ITALIC and _is_set_off(text, start, end)):
                yield start, end, Role.RIGID
            elif role > Role.RIGID and (inner := _TRIMMED.search(text, start, end)):
                yield *inner.span(), role

    def _role(self, run: Run) -> Role:
        role = self._of_style(run.style)
        return role if run.end else max(role, Role.RIGID)

    def _role_of_style(self, style: Style) -> Role:
        if style.is_field or style.is_raised:
            return Role.APART
        if style.is_code or style.is_unproofed or not self._is_checked(style.language):
            return Role.UNCHECKED
        if style.is_rigid or style.is_struck or style.is_monospace:
            return Role.RIGID
        return Role.ITALIC if style.is_italic else Role.PROSE

    def _is_checked(self, language: str) -> bool:
        is_default = language.lower() in ("", self._default.lower())
        return self._is_default_checked if is_default else _is_english(language)


def _is_english(language: str) -> bool:
    return may_be_english(language.lower())


def _unstyled_code(text: str) -> Iterator[Span]:
    return ((*match.span(), Role.RIGID) for match in _CODE.finditer(text))


def _spaces_at_seams(paragraph: Paragraph, text: str) -> Iterator[Span]:
    """Make the spaces beside a tracked change rigid. It may be rejected, so no fix may cross it."""
    edges = [0, *accumulate(len(run.text) for run in paragraph)] if paragraph.seams else []
    beside = (at for seam in paragraph.seams for at in (edges[seam] - 1, edges[seam]))
    return ((at, at + 1, Role.RIGID) for at in beside if text[at : at + 1] == " ")


def _is_set_off(text: str, start: int, end: int) -> bool:
    """Say whether these italics set off a word or a sentence. Part of a word is not set off."""
    cuts = (text[at - 1 : at + 1] for at in (start, end) if 0 < at < len(text))
    return not any(map(str.isalpha, cuts)) and bool(_SET_OFF.search(text[start:end]))
