"""Undo typesetting: join printed lines into paragraphs, and hyphenated halves into words."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from spellfix.lexicon import Lexicon
from spellfix.office.runs import Paragraph, Run, Style
from spellfix.resources import load_part
from spellfix.store import SHIPPED
from spellfix.text.typography import plain

# These were set by looking at the output of LibreOffice and pdfTeX.
_UNEVEN = 1.2  # Sizes of type, or steps from line to line, differ if one is this much the larger.
_APART = 1.6  # usual steps; a formula in a line does not push the next one this far
_LETTER_WIDTH = 0.6  # at most, as a share of the height of a line
_FEWEST_WORDS = 8  # in a line that may be judged by the lengths of its words

_HEAD = re.compile(r"(?<![^\W\d_])([^\W\d_]{1,40}+)[-\u00ad\u2010]\Z")
_TAIL = re.compile(r"[^\W\d_]{1,40}")
_FIRST_WORD = re.compile(r"(\S*+)\s*+")


class Line(NamedTuple):
    """A printed line, with its place on the page in points. Up is positive."""

    runs: list[Run]
    right: float
    bottom: float
    height: float


def pages_of_paragraphs(pages: list[list[Line]]) -> list[list[Paragraph]]:
    """Return each page's paragraphs. A word that is cut across two pages goes on the first."""
    code = _style_of_code(pages)
    result = [[_paragraph(lines, code) for lines in _grouped(page)] for page in pages]
    for page, following in pairwise(result):
        cut = next((p for p in page if _HEAD.search(p[-1].text[-50:])), None)
        rest = next((p for p in following if p[0].text[:1].islower()), None)
        if cut and rest and (word := _FIRST_WORD.match(rest[0].text)):
            _append(cut, rest[0]._replace(text=word[1]))
            rest[0] = rest[0]._replace(text=rest[0].text[word.end() :])
    return result


def _style_of_code(pages: list[list[Line]]) -> Style:
    """Return the style of monospace type. It is code, unless most of the document is set in it."""
    letters = Counter[bool]()
    for run in (run for page in pages for line in page for run in line.runs):
        letters[run.style.is_monospace] += len(run.text)
    return Style(is_code=letters[True] < letters[False])


def _grouped(lines: list[Line]) -> Iterator[list[Line]]:
    """Yield the lines of each paragraph of a page."""
    steps = [above.bottom - below.bottom for above, below in pairwise(lines)]
    usual_step = median_low([step for step in steps if step > 0] or [0])
    start = 0
    for row, (above, below) in enumerate(pairwise(lines), 1):
        word = "".join(below.runs[0].text.split()[:1])
        margin = max(line.right for line in lines[max(0, row - 2) : row + 1])
        # A line that had room for the next word ends its paragraph.
        is_full = above.right + (len(word) + 1) * _LETTER_WIDTH * above.height > margin
        step = steps[row - 1]
        is_alike = max(above.height, below.height) < _UNEVEN * min(above.height, below.height)
        if word[:1].islower():  # A sentence goes on, perhaps at the top of the next column.
            goes_on = 0 <= step <= _APART * usual_step or (step < 0 and is_alike)
        else:
            goes_on = 0 < step <= _UNEVEN * usual_step and is_alike and is_full
        if not goes_on:
            yield lines[start:row]
            start = row
    if lines:
        yield lines[start:]


def _paragraph(lines: list[Line], code: Style) -> Paragraph:
    paragraph = Paragraph()
    for line in lines:
        first, *others = _runs(line, code)
        _append(paragraph, first)
        paragraph += others
        paragraph[-1] = paragraph[-1]._replace(text=paragraph[-1].text.rstrip())
    return paragraph


def _runs(line: Line, code: Style) -> list[Run]:
    """Return a line's runs. One of mostly single characters is a formula, and is not checked."""
    text = "".join(run.text for run in line.runs)
    sizes = [len(word) for word in text.split() if word != "."]  # Dots lead to a page number.
    if len(sizes) >= _FEWEST_WORDS and median_low(sizes) == 1:
        return [Run(text, Style(is_unproofed=True))]
    return [Run(run.text, code) if run.style.is_monospace else run for run in line.runs]


def _append(paragraph: Paragraph, run: Run) -> None:
    """Add the start of a line: after a space, after a hyphen, or as the rest of a word."""
    if paragraph:
        text = paragraph[-1].text
        head, tail = _HEAD.search(text[-50:]), _TAIL.match(run.text)
        if not head:
            text += " "
        elif tail and _is_one_word(head[1], tail[0]):
            text = text[:-1]
        paragraph[-1] = paragraph[-1]._replace(text=text)
    paragraph.append(run)


def _is_one_word(head: str, tail: str) -> bool:
    """Say whether a hyphen at the end of a line is dropped, as that of "well-known" is not."""
    if tail[0].isupper() and not (head + tail).isupper():
        return False
    return "-" not in plain(f"{head}-\n{tail}".lower(), _lexicon().knows).text


@cache
def _lexicon() -> Lexicon:
    return Lexicon.from_arrays(load_part(SHIPPED, "lexicon"))
