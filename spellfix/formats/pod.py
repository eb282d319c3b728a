"""Perl's documentation, which lies between a line such as `=head1` and `=cut`.

All of it is rigid, since links repeat its headings, and a heredoc may hold the like.
"""

import re
from collections.abc import Iterator

from spellfix.formats.markup import Inline, Lines, as_code, as_prose
from spellfix.text.mapped import Piece, rigid

_BLOCK = re.compile(r"(?ms)^=(?!cut\b)[a-z].*?(?=^=cut\b|\Z)")
# Of the commands, only these are followed by prose.
_BEFORE_PROSE = re.compile(r"=(?:head\d|item(?:\s++(?:\*|\d++\.?)(?!\S))?)")
_NESTED = r"(?:[^<>]|<[^<>]{0,200}+>){0,200}+"
_INLINE = Inline(
    (r"[BI]<([^<>]++)>", as_prose),
    (r"L<([^<>|]++)\|[^<>]*+>", as_prose),  # a link that has a text of its own
    (rf"[A-Z]<<++\s(?s:.){{0,200}}?\s>>++|[A-Z]<{_NESTED}>", as_code),
    first="[A-Z]<",
)


def prose(source: str) -> Iterator[Piece]:
    for block in _BLOCK.finditer(source):
        yield from rigid(_paragraphs(source, Lines(source, *block.span())))


def _paragraphs(source: str, lines: Lines) -> Iterator[Piece]:
    """Leave out indented paragraphs, which are code, and what is written for another format."""
    for line in lines:
        rest = lines.take(lambda row: row.text) if line.text else []
        if line.text.startswith("=begin"):
            lines.take(lambda row: not row.text.startswith("=end"))
        elif command := _BEFORE_PROSE.match(line.text):
            yield from _INLINE.paragraph(source, [line.after(command.end()), *rest])
        elif line.text and not (line.indent or line.text.startswith("=")):
            yield from _INLINE.paragraph(source, [line, *rest])
