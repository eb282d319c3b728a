# spellfix: off
"""Outline source code with a Pygments lexer, for the languages that have no grammar here.

That finds comments and strings, but no names: a lexer cannot tell a definition from a use.
"""
# spellfix: on

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby

from pygments.lexer import Lexer
from pygments.lexers import find_lexer_class_by_name
from pygments.token import Comment, Other, Punctuation, String, Text
from pygments.token import _TokenType as Kind
from pygments.token import is_token_subtype as is_a

from spellfix.formats import comments, languages, literals
from spellfix.formats.lexing import Token, tokens
from spellfix.formats.outline import Outline, trimmed
from spellfix.formats.prose import Span

_SAMPLE_COMMENTS = [
    *(f"{marker} Text" for marker in ("#", "//", "--", ";", "%", "!", '"', "'", "<?php //")),
    *(f"{opening} Text\n{closing}" for opening, closing in comments.BLOCKS.items()),
]
_NOT_REMARKS = (Comment.Preproc, Comment.PreprocFile, Comment.Hashbang)
# In these, what looks like a comment after a value is often read as more of the value.
_NO_COMMENT_AFTER_CODE = ("Desktop file", "Docker", "INI", "Systemd", "VimL")
_OPERATOR = re.compile(r"""(?<=["']{3})[ \t]*+[%+.|]""")
_WORDS = re.compile(r"(?<![^\s>])[A-Za-z]++\s++[a-z]++\s++[a-z]++")
_LONGEST_CODE = 200  # characters before a docstring that are looked at


def outline(language: str, source: str) -> Outline:
    lexer = _lexer(language)
    found, family = tokens(lexer, source), languages.family(lexer)
    spans = [span for span in _comments(source, found) if span[0] < span[1]]
    if language == "perl":  # POD has a reader of its own, and Dist::Zilla copies it after "#pod".
        spans = [span for span in spans if not source.startswith(("=", "#pod"), span[0])]
    doubtful = literals.doubtful(source, family, found, spans)
    if lexer.name in _NO_COMMENT_AFTER_CODE:
        doubtful.update(at for at, _ in spans if comments.code_before(source, at).strip())
    if family not in ("html", "templates"):
        return Outline(spans, doubtful, strings=list(_runs(found, String)))
    sentences = [span for span in _runs(found, Text, Other) if _WORDS.search(source, *span)]
    return Outline(spans, doubtful, text=sentences)


def is_for_documents(language: str) -> bool:
    """Say whether a language, such as Org, has its prose outside any comments."""
    return languages.is_for_documents(_lexer(language))


def finds_comments(language: str) -> bool:
    """Try a language's lexer on each usual kind of comment."""
    if is_for_documents(language) or _lexer(language).name in ("JSON", "JSON-LD"):
        return False  # The lexer for JSON allows comments, but JSON does not.
    outlines = ((sample, outline(language, sample)) for sample in _SAMPLE_COMMENTS)
    return any(any(comments.prose(sample, found.comments)) for sample, found in outlines)


@cache
def _lexer(language: str) -> Lexer:
    return find_lexer_class_by_name(language)()


def _runs(found: list[Token], *kinds: Kind) -> Iterator[Span]:
    """Yield the span of each run of tokens of these kinds."""
    present = {token.kind for token in found}
    wanted = {kind for kind in present if any(is_a(kind, k) for k in kinds)}
    for is_wanted, run in groupby(found, lambda token: token.kind in wanted):
        if is_wanted:
            first, *rest = run
            yield first.start, (rest[-1] if rest else first).end


def _comments(source: str, found: list[Token]) -> Iterator[Span]:
    """Yield each run of comment tokens. Inside brackets, what looks like a docstring is data."""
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
                yield trimmed(source, start, end)
                start = at
            end = stop
    yield trimmed(source, start, end)


def _is_operand(source: str, start: int, end: int) -> bool:
    """Say whether a string is part of an expression, and so no docstring."""
    before = source[max(0, start - _LONGEST_CODE) : start].rstrip(" \t\r\nrRuUbB")
    return before.endswith(("\\", "=")) or bool(_OPERATOR.match(source, end))
