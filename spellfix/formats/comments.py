"""The comments and docstrings of source code, less their markers.

A comment is rigid if the parser doubts that it is one, and a line of it if `directives` finds
that it is not running prose.
"""

import re
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from spellfix.formats import directives, remarks
from spellfix.formats.markup import Line, Lines
from spellfix.formats.outline import Span
from spellfix.text.mapped import MappedText, Piece, paragraph_break, rigid

# Lexers call other things comments too, such as "#if 0" blocks, so a marker must be one of these.
BLOCKS = {"/*": "*/", '"""': '"""', "'''": "'''", "<!--": "-->", "(*": "*)", "{-": "-}"}
BLOCKS |= {"<#": "#>", "--[[": "]]", "#=": "=#", "#|": "|#", "=begin": "=end"}
_BLOCK = re.compile(rf"[rRuU]?({'|'.join(map(re.escape, BLOCKS))})[*!|<]*+")
_LINE_MARKER = re.compile(r"//[/!<]*+|#++[':]?(?!!)|--++(?: [|^])?|;++|%++|!++|\"(?= )|'(?= )")
_STARS = re.compile(r"\*++(?=\s|$)")
_CGO_IMPORT = re.compile(r'(?:\r?\n//.*+){0,50}+\s*+(?:import\s*+\(?\s*+)?"C"')
_PRINTS = re.compile(r"\b(?:print|Print|puts\b|echo\b|console\.|WriteLine\b)")
# What a real comment may touch on its left. A marker that touches anything else is in a literal.
_MAY_TOUCH = {"/*": "({,;:=)", "//": ";,{", "(*": ";(", "<!": ">", '""': ":rRuU", "''": ":rRuU"}
_LONGEST_CODE = 200  # characters before a comment that are looked at
_ONE_LINE_END = re.compile(r"[ \t]*+\r?\n[ \t]*+")


class _Row(NamedTuple):
    """A line of a comment, less its marker."""

    start: int
    end: int


class _Comment(NamedTuple):
    """A block comment, a docstring, or line comments that follow one another."""

    rows: list[_Row]
    start: int
    end: int
    is_block: bool
    is_doubtful: bool


def prose(source: str, spans: Iterable[Span], doubtful: Container[int] = ()) -> Iterator[Piece]:
    """Yield the prose of the comments at these spans. The `doubtful` are given by their starts."""
    for comment in grouped(source, spans, doubtful):
        yield from _remarks(source, comment)


def touches_code(source: str, start: int) -> bool:
    """Say whether a comment's marker touches what is before it, as it would in a literal."""
    if source.endswith(("\\ ", "\\\n", "\\\r\n"), 0, start):  # An escaped space is no space.
        return source.startswith("#", start)
    before = source[max(0, start - 1) : start]
    return bool(before.strip()) and before not in _MAY_TOUCH.get(source[start : start + 2], ";")


def _remarks(source: str, comment: _Comment) -> Iterator[Piece]:
    if _CGO_IMPORT.match(source, comment.end):  # Go compiles this comment as C.
        return
    rows = comment.rows
    lines = [source[row.start : row.end] for row in rows]
    pieces = []
    for number, is_rigid in enumerate(directives.rigid_lines(lines, not comment.is_block)):
        if number:
            pieces.append(Piece(rows[number - 1].end, rows[number].start, "\n"))
        pieces.append(Piece(*rows[number], escape=None if is_rigid else str))
    text = MappedText(source, pieces)
    found = text.through(remarks.prose(text.text))
    # A lone word is a name, and a comment after a call that prints is what it prints.
    is_data = len(text.text.split()) < 2 or _PRINTS.search(code_before(source, comment.start))
    yield from rigid(found) if comment.is_doubtful or is_data else found
    yield paragraph_break(rows[-1].end)


def code_before(source: str, start: int) -> str:
    return source[max(0, start - _LONGEST_CODE) : start].rpartition("\n")[2]


def grouped(source: str, spans: Iterable[Span], doubtful: Container[int]) -> Iterator[_Comment]:
    """Line comments that follow one another are one. A new marker or column starts a paragraph."""
    comment: _Comment | None = None
    last_style = "", 0
    for start, end in spans:
        is_doubtful = start in doubtful or touches_code(source, start)
        block = _BLOCK.match(source, start, end)
        if block and source.endswith(BLOCKS[block[1]], block.end(1), end):
            rows = _block_rows(source, block.end(), end - len(BLOCKS[block[1]]))
            yield from filter(None, [comment, _Comment(rows, start, end, True, is_doubtful)])
            comment = None
            continue
        is_doubtful = is_doubtful or not _LINE_MARKER.match(source, start)
        for line in Lines(source, start, end):
            if not (opening := _LINE_MARKER.match(line.text)):
                continue
            row = _Row(line.start + opening.end(), line.end)
            style = opening[0], line.start - source.rfind("\n", 0, line.start)
            follows = comment and _ONE_LINE_END.fullmatch(source, comment.end, line.start)
            if comment and follows and is_doubtful == comment.is_doubtful:
                if style != last_style:
                    comment.rows.append(_Row(line.start, line.start))
                comment.rows.append(row)
                comment = comment._replace(end=line.end)
            else:
                yield from filter(None, [comment])
                comment = _Comment([row], line.start, line.end, False, is_doubtful)
            last_style = style
    yield from filter(None, [comment])


def _block_rows(source: str, start: int, end: int) -> list[_Row]:
    """Less the column of stars, or else the indent that all lines after the first share."""
    first, *rest = list(Lines(source, start, end)) or [Line(end, "", 0)]
    written = [line for line in rest if line.text]
    if all(_STARS.match(line.text) for line in written):
        cuts = [len(line.text) - len(line.text.lstrip("*")) for line in rest]
    else:
        margins = [line.start - source.rfind("\n", start, line.start) - 1 for line in rest]
        shared = min(margin for margin, line in zip(margins, rest, strict=True) if line.text)
        cuts = [min(0, shared - margin) for margin in margins]
    rows = [_Row(line.start + cut, line.end) for line, cut in zip(rest, cuts, strict=True)]
    return [_Row(first.start, first.end), *rows]
