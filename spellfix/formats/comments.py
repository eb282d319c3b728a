"""The comments and docstrings of source code, less their markers.

A comment that may really be part of a literal is never changed. A line of any other is rigid
if `directives` finds that it is not running prose.
"""

import re
from bisect import bisect_right
from collections.abc import Container, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from spellfix.formats import directives, remarks
from spellfix.formats.markup import Line, Lines
from spellfix.formats.prose import Span
from spellfix.text.mapped import Piece, embedded, moved, rigid

# Lexers call other things comments too, such as "#if 0" blocks, so a marker must be one of these.
BLOCKS = {"/*": "*/", '"""': '"""', "'''": "'''", "<!--": "-->", "(*": "*)", "{-": "-}"}
BLOCKS |= {"<#": "#>", "--[[": "]]", "#=": "=#", "#|": "|#", "=begin": "=end"}
_BLOCK = re.compile(rf"[rRuU]?({'|'.join(map(re.escape, BLOCKS))})[*!|<]*+")
_LINE_MARKER = re.compile(
    r"//[/!<]*+|#++[':]?(?!!)|--++(?: [|^])?|;++|%++|!++|\"(?= )|'(?= )|dnl\b"
)
_MARKED_LINE = re.compile(rf"(?m)^([ \t]*+)({_LINE_MARKER.pattern})(.*+)")
_ROW = re.compile(r"(?P<indent>[ \t]*+)(?P<text>(?P<stars>\*++(?!\S)|)[^\r\n]*+)(?:\r?\n|\Z)")
_CGO_IMPORT = re.compile(r'(?:\r?\n//.*+){0,50}+\s*+(?:import\s*+\(?\s*+)?"C"')
_PRINTS = re.compile(r"\b(?:print|Print|puts\b|echo\b|console\.|WriteLine\b)")
# What a real comment may touch on its left. A marker that touches anything else is in a literal.
_MAY_TOUCH = {"/*": "({,;:=)", "//": ";,{", "(*": ";(", "<!": ">", '""': ":rRuU", "''": ":rRuU"}
_LONGEST_CODE = 200  # characters before a comment that are looked at
_LONGEST_REMEMBERED = 4000  # characters in a comment
_LINE_END = re.compile(r"[ \t]*+\r?\n[ \t]*+")


class _Comment(NamedTuple):
    """A block comment, a docstring, or line comments that follow one another."""

    start: int
    end: int
    is_doubtful: bool
    inside: Span | None  # of a block's markers, from its start


def prose(source: str, spans: Iterable[Span], doubtful: Container[int] = ()) -> Iterator[Piece]:
    """Yield the prose of the comments at these spans. The `doubtful` are given by their starts."""
    for start, end, is_doubtful, inside in _grouped(source, spans, doubtful):
        if not _CGO_IMPORT.match(source, end):  # Go compiles such a comment as C.
            before = code_before(source, start)
            is_output = bool(_PRINTS.search(before))  # It may be what the call before it prints.
            read = _remembered if end - start < _LONGEST_REMEMBERED else _remarks
            pieces = moved(read(source[start:end], inside, len(before), is_output), start)
            yield from embedded(pieces, is_certain=False) if is_doubtful else pieces


def touches_code(source: str, start: int) -> bool:
    """Say whether a comment's marker touches what is before it, as it would in a literal."""
    if source.endswith(("\\ ", "\\\n", "\\\r\n"), 0, start):  # An escaped space is no space.
        return source.startswith("#", start)
    before = source[max(0, start - 1) : start]
    return bool(before.strip()) and before not in _MAY_TOUCH.get(source[start : start + 2], ";")


def code_before(source: str, start: int) -> str:
    return source[max(0, start - _LONGEST_CODE) : start].rpartition("\n")[2]


def _grouped(source: str, spans: Iterable[Span], doubtful: Container[int]) -> Iterator[_Comment]:
    """Yield each comment. Line comments that follow one another are one."""
    first, last, was_doubtful = None, 0, False  # of the line comments so far
    for start, end in spans:
        is_doubtful = start in doubtful or touches_code(source, start)
        block = _BLOCK.match(source, start, end)
        is_block = block and source.endswith(BLOCKS[block[1]], block.end(1), end)
        is_doubtful = is_doubtful or not (is_block or _LINE_MARKER.match(source, start))
        if first is not None and (
            is_block or is_doubtful != was_doubtful or not _LINE_END.fullmatch(source, last, start)
        ):
            yield _Comment(first, last, was_doubtful, None)
            first = None
        if block and is_block:
            inside = block.end() - start, end - len(BLOCKS[block[1]]) - start
            yield _Comment(start, end, is_doubtful, inside)
        else:
            first, last, was_doubtful = start if first is None else first, end, is_doubtful
    if first is not None:
        yield _Comment(first, last, was_doubtful, None)


def _remarks(comment: str, inside: Span | None, column: int, is_rigid: bool) -> list[Piece]:
    """Return the prose of one comment, which starts at this column of its source."""
    rows = _block_rows(comment, *inside) if inside else list(_line_rows(comment, column))
    texts = [comment[start:end] for start, end in rows]
    words = " ".join(texts).split(maxsplit=1)
    if not words:
        return []
    pieces = remarks.prose(comment, Lines.of(map(_line, rows, texts)))
    if is_rigid or len(words) == 1:  # A lone word is a name.
        return list(rigid(pieces))
    are_rigid, starts = list(directives.rigid_lines(texts, not inside)), [row[0] for row in rows]
    if not any(are_rigid):
        return list(pieces)
    return [
        next(rigid([piece])) if are_rigid[bisect_right(starts, piece.start) - 1] else piece
        for piece in pieces
    ]


# A fifth of all comments are repeats, such as the licence at the top of every file.
_remembered = lru_cache(1000)(_remarks)


def _line(row: Span, text: str) -> Line:
    indent = len(text) - len(words := text.lstrip(" \t"))
    return Line(row[0] + indent, words.rstrip(), len(text[:indent].expandtabs()))


def _line_rows(comment: str, column: int) -> Iterator[Span]:
    """Yield each line less its marker. A new marker or column starts a paragraph."""
    last_style = None
    for line in _MARKED_LINE.finditer(comment):
        style = line[2], len(line[1]) if line.start() else column
        if last_style not in (None, style):
            yield line.start(2), line.start(2)
        yield line.end(2), line.end(2) + len(line[3].rstrip())
        last_style = style


def _block_rows(comment: str, start: int, end: int) -> list[Span]:
    """Return each line less its star, or else less the indent that all but the first share."""
    first, *rest = _ROW.finditer(comment[:end], start)
    written = [line for line in rest if line["text"]]
    if written and all(line["stars"] for line in written):
        starts = [start, *(line.end("stars") for line in rest)]  # The marker counts as a star.
    else:
        shared = min((len(line["indent"]) for line in written), default=0)
        indents = (line.start("indent") + min(shared, len(line["indent"])) for line in rest)
        starts = [first.start("text"), *indents]
    ends = (line.start("text") + len(line["text"].rstrip()) for line in (first, *rest))
    return list(zip(starts, ends, strict=True))
