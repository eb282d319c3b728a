"""Source code: the comments and docstrings that Pygments finds, less their markers.

A comment is rigid if `literals` doubts that it is one, and a line of it if `directives` finds
that it is not running prose.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from heapq import merge
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from pygments.lexer import Lexer
from pygments.lexers import find_lexer_class_by_name
from pygments.token import Comment, Other, Punctuation, String, Text
from pygments.token import is_token_subtype as is_a

from spellfix.formats import directives, languages, literals, remarks, unknown
from spellfix.formats.lexing import Token, tokens
from spellfix.formats.markup import Line, Lines
from spellfix.text.mapped import MappedText, Piece, paragraph_break, rigid

# Lexers call other things comments too, such as "#if 0" blocks, so a marker must be one of these.
_BLOCKS = {"/*": "*/", '"""': '"""', "'''": "'''", "<!--": "-->", "(*": "*)", "{-": "-}"}
_BLOCKS |= {"<#": "#>", "--[[": "]]", "#=": "=#", "#|": "|#", "=begin": "=end"}
_BLOCK = re.compile(rf"[rRuU]?({'|'.join(map(re.escape, _BLOCKS))})[*!|<]*+")
_LINE_MARKER = re.compile(r"//[/!<]*+|#++[':]?(?!!)|--++(?: [|^])?|;++|%++|!++|\"(?= )|'(?= )")
_SAMPLE_COMMENTS = [
    *(f"{marker} Text" for marker in ("#", "//", "--", ";", "%", "!", '"', "'", "<?php //")),
    *(f"{opening} Text\n{closing}" for opening, closing in _BLOCKS.items()),
]
_STARS = re.compile(r"\*++(?=\s|$)")
_NOT_REMARKS = (Comment.Preproc, Comment.PreprocFile, Comment.Hashbang)
# In these, what looks like a comment after a value is often read as more of the value.
_NO_COMMENT_AFTER_CODE = ("Desktop file", "Docker", "INI", "Systemd", "VimL")
_CGO_IMPORT = re.compile(r'(?:\r?\n//.*+){0,50}+\s*+(?:import\s*+\(?\s*+)?"C"')
_OPERATOR = re.compile(r"""(?<=["']{3})[ \t]*+[%+.|]""")
_PRINTS = re.compile(r"\b(?:print|Print|puts\b|echo\b|console\.|WriteLine\b)")
_WORDS = re.compile(r"(?<![^\s>])[A-Za-z]++\s++[a-z]++\s++[a-z]++")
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


def reader_for(language: str) -> Callable[[str], Iterable[Piece]] | None:
    """A language of documents, such as Org, is read whole, since its prose is not in comments."""
    if language not in languages.names():
        return None
    lexer = _lexer(language)
    return unknown.prose if languages.is_for_documents(lexer) else partial(_prose, lexer)


@cache
def has_comments(language: str) -> bool:
    """Whether a file in this language keeps its prose in comments that this module can find."""
    lexer = _lexer(language)
    if languages.is_for_documents(lexer) or lexer.name in ("JSON", "JSON-LD"):
        return False  # The lexer for JSON allows comments, but JSON does not.
    return any(any(_comments(lexer, sample, tokens(lexer, sample))) for sample in _SAMPLE_COMMENTS)


@cache
def _lexer(language: str) -> Lexer:
    return find_lexer_class_by_name(language)()


def _prose(lexer: Lexer, source: str) -> Iterator[Piece]:
    found = tokens(lexer, source)
    comments = (
        piece for comment in _comments(lexer, source, found) for piece in _remarks(source, comment)
    )
    has_tags = languages.family(lexer) in ("html", "templates")
    return merge(comments, _text_between_tags(source, found) if has_tags else (), key=itemgetter(0))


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
    is_data = len(text.text.split()) < 2 or _PRINTS.search(_code_before(source, comment.start))
    yield from rigid(found) if comment.is_doubtful or is_data else found
    yield paragraph_break(rows[-1].end)


def _code_before(source: str, start: int) -> str:
    return source[max(0, start - _LONGEST_CODE) : start].rpartition("\n")[2]


def _text_between_tags(source: str, found: list[Token]) -> Iterator[Piece]:
    """The sentences of XML and of templates. They are rigid, since any element may hold data."""
    runs = groupby(found, lambda token: is_a(token.kind, Text) or is_a(token.kind, Other))
    for is_text, run in runs:
        first, *rest = run
        end = (rest[-1] if rest else first).end
        if is_text and _WORDS.search(source, first.start, end):
            yield from (Piece(first.start, end, escape=None), paragraph_break(end))


def _comments(lexer: Lexer, source: str, found: list[Token]) -> Iterator[_Comment]:
    """Line comments that follow one another are one. A new marker or column starts a paragraph."""
    spans = list(_spans(source, found))
    doubts = literals.doubtful(source, languages.family(lexer), found, spans)
    comment: _Comment | None = None
    last_style = "", 0
    for start, end in spans:
        block = _BLOCK.match(source, start, end)
        if block and source.endswith(_BLOCKS[block[1]], block.end(1), end):
            rows = _block_rows(source, block.end(), end - len(_BLOCKS[block[1]]))
            yield from filter(None, [comment, _Comment(rows, start, end, True, start in doubts)])
            comment = None
            continue
        may_be_value = lexer.name in _NO_COMMENT_AFTER_CODE and _code_before(source, start).strip()
        is_doubtful = start in doubts or bool(may_be_value) or not _LINE_MARKER.match(source, start)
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


def _spans(source: str, found: list[Token]) -> Iterator[tuple[int, int]]:
    """Each run of comment tokens. Inside brackets, what looks like a docstring is data."""
    depth, start, end = 0, 0, 0
    for kind, at, stop in found:
        if is_a(kind, Punctuation):
            text = source[at:stop]
            depth += sum(map(text.count, "([{")) - sum(map(text.count, ")]}"))
            continue
        is_comment = is_a(kind, Comment) and kind not in _NOT_REMARKS
        if is_a(kind, String.Doc):
            is_triple = source.startswith(('"""', "'''"), at)
            is_comment = not (is_triple and (depth or _is_operand(source, at, stop)))
        if is_comment:
            if at > end:
                yield from _trimmed(source, start, end)
                start = at
            end = stop
    yield from _trimmed(source, start, end)


def _is_operand(source: str, start: int, end: int) -> bool:
    """Whether a string is part of an expression, and so no docstring."""
    before = source[max(0, start - _LONGEST_CODE) : start].rstrip(" \t\r\nrRuUbB")
    return before.endswith(("\\", "=")) or bool(_OPERATOR.match(source, end))


def _trimmed(source: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    if text := source[start:end].rstrip():
        yield start + len(text) - len(text.lstrip()), start + len(text)
