"""Runs a Pygments lexer over a source, in time that is linear in its size.

The lexers are made for highlighting, and their patterns backtrack. So a lexer is given a twin of
the source without the usual causes of that, and is stopped if it is slow all the same.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pygments.lexer import Lexer
from pygments.token import _TokenType as Kind

from spellfix.errors import FormatError
from spellfix.formats.outline import Allowance

# Of a long run of spaces or of letters, only the two ends are kept.
_LONG_RUN = re.compile(r"(?<!\s)\s{200,}+|(?<!\w)\w{200,}+")
_KEPT = 60
# These end an unclosed comment, for whose end a lexer would search anew from each opening.
_CLOSINGS = "\n*/ --> *) -} #> =# |# ]] ?>\n"


class Token(NamedTuple):
    """A span of the source, and what the lexer takes it for."""

    kind: Kind
    start: int
    end: int


def tokens(lexer: Lexer, source: str) -> list[Token]:
    """Return a source's tokens. Their lengths are added up, as lexers give unreliable offsets."""
    twin, cuts = _twin(source)
    found, at, removed, start = [], 0, 0, 0
    allowance = Allowance(lexer.name)
    for _, kind, text in lexer.get_tokens_unprocessed(twin):
        if start == len(source):
            break
        if not twin.startswith(text, at):  # Some lexers drop a character or two.
            at = twin.find(text, at, at + len(text) + _KEPT)
            if at < 0:
                raise FormatError(f"the {lexer.name} lexer lost its place")
            start = min(at + removed, len(source))
        at += len(text)
        while cuts and cuts[-1][0] < at:
            removed += cuts.pop()[1]
        end = min(at + removed, len(source))
        found.append(Token(kind, start, end))
        start = end
        if allowance.is_spent(at):
            raise allowance.error()
    return found


def _twin(source: str) -> tuple[str, list[tuple[int, int]]]:
    """Return the text for the lexer, with each cut's offset in it and size, last first."""
    # Lexers expect every line to end in a bare line feed.
    text = source.replace("\r\n", " \n").replace("\\ \n", " \\\n")
    parts, cuts, done, removed = [], [], 0, 0
    for start, end in _middles(text):
        parts.append(text[done:start])
        cuts.append((start - removed, end - start))
        done, removed = end, removed + end - start
    return "".join([*parts, text[done:], _CLOSINGS]), cuts[::-1]


def _middles(text: str) -> Iterator[tuple[int, int]]:
    """Yield the parts of long runs to cut out. A run's last line break stays."""
    for run in _LONG_RUN.finditer(text):
        start, end = run.start() + _KEPT, run.end() - _KEPT
        line_break = text.rfind("\n", start, end)
        yield from (
            [(start, end)] if line_break < 0 else [(start, line_break), (line_break + 1, end)]
        )
