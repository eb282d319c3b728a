"""Source code: the comments and docstrings that Pygments finds, less their markers."""

import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

from pygments.lexer import Lexer
from pygments.lexers import find_lexer_class_by_name
from pygments.token import Comment, Punctuation, String, is_token_subtype

from spellfix.formats import languages, remarks
from spellfix.formats.markup import Line, Lines
from spellfix.text.excerpt import Excerpt, Piece, paragraph_break, rigid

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
_STRING = re.compile(r"""(["'`])(?:\\.|(?!\1).)*+\1""")
_LONGEST_CODE = 1000
_HEREDOC = re.compile(r'(<<-? ?)"([A-Z_]{2,40})"')
_ONE_LINE_END = re.compile(r"[ \t]*+\r?\n[ \t]*+")


class _Row(NamedTuple):
    """A line of a comment, less its marker."""

    start: int
    end: int


def reader_for(language: str) -> Callable[[str], Iterator[Piece]] | None:
    return partial(_prose, _lexer(language)) if language in languages.names() else None


@cache
def has_comments(language: str) -> bool:
    """Whether a file in this language keeps its prose in comments that this module can find."""
    lexer = _lexer(language)
    return not languages.is_data(lexer) and any(
        next(_comments(lexer, sample), None) for sample in _SAMPLE_COMMENTS
    )


@cache
def _lexer(language: str) -> Lexer:
    return find_lexer_class_by_name(language)()


def _prose(lexer: Lexer, source: str) -> Iterator[Piece]:
    for rows in _comments(lexer, source):
        pieces = [Piece(*rows[0])]
        for previous, row in pairwise(rows):
            pieces += Piece(previous.end, row.start, "\n"), Piece(*row)
        comment = Excerpt(source, pieces)
        found = comment.through(remarks.prose(comment.text))
        yield from rigid(found) if _may_be_in_a_string(source, rows[0].start) else found
        yield paragraph_break(rows[-1].end)


def _may_be_in_a_string(source: str, start: int) -> bool:
    """Lexers go astray, as in JSX and in macros. An open quote or a URL is the sign."""
    before = source[max(0, start - _LONGEST_CODE) : start].rpartition("\n")[2]
    code = _STRING.sub("", before.rstrip("\"' \t"))
    return bool(re.search("[\"'`]|://", code))


def _comments(lexer: Lexer, source: str) -> Iterator[list[_Row]]:
    """Line comments that follow one another with the same marker are one comment."""
    rows: list[_Row] = []
    marker = ""
    for start, end in _spans(lexer, source):
        block = _BLOCK.match(source, start, end)
        if block and source.endswith(_BLOCKS[block[1]], block.end(1), end):
            yield from filter(
                None, [rows, _block_rows(source, block.end(), end - len(_BLOCKS[block[1]]))]
            )
            rows = []
            continue
        for line in Lines(source, start, end):
            if found := _LINE_MARKER.match(line.text):
                follows = rows and _ONE_LINE_END.fullmatch(source, rows[-1].end, line.start)
                if rows and not (follows and found[0] == marker):
                    yield rows
                    rows = []
                rows.append(_Row(line.start + found.end(), line.end))
                marker = found[0]
    if rows:
        yield rows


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


def _spans(lexer: Lexer, source: str) -> Iterator[tuple[int, int]]:
    """Each run of comment tokens. Inside brackets, what looks like a docstring is data."""
    # Lexers expect every line to end in a bare line feed. Their own offsets are not reliable.
    twin = source.replace("\r\n", " \n").replace("\\ \n", " \\\n") + "\n"
    twin = _HEREDOC.sub(r"\1'\2'", twin)  # The shell's lexer knows only single quotes there.
    depth, start, end, at = 0, 0, 0, 0
    for _, kind, text in lexer.get_tokens_unprocessed(twin):
        if not twin.startswith(text, at):
            break
        if is_token_subtype(kind, Punctuation):
            depth += sum(map(text.count, "([{")) - sum(map(text.count, ")]}"))
        is_comment = is_token_subtype(kind, Comment) and kind not in _NOT_REMARKS
        if (
            is_comment and lexer.name == "INI"
        ):  # Most readers take one after a value for more of it.
            is_comment = not twin[twin.rfind("\n", 0, at) + 1 : at].strip()
        is_data = text.startswith(('"""', "'''")) and (depth or _is_continued(twin, at))
        if is_comment or (is_token_subtype(kind, String.Doc) and not is_data):
            if at > end:
                yield from _trimmed(source, start, end)
                start = at
            end = at + len(text)
        at += len(text)
    yield from _trimmed(source, start, end)


def _is_continued(text: str, at: int) -> bool:
    return text[max(0, at - 200) : at].rstrip(" \t\nrRuUbB").endswith(("\\", "="))


def _trimmed(source: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    if text := source[start:end].rstrip():
        yield start + len(text) - len(text.lstrip()), start + len(text)
