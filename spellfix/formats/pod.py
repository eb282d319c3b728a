"""The documentation in Perl source, which lies between a line such as `=head1` and `=cut`."""

import re
from collections.abc import Iterator

from spellfix.formats import remarks
from spellfix.text.mapped import Piece, moved, rigid

_BLOCK = re.compile(r"(?ms)^=(?!cut\b)[a-z].*?(?=^=cut\b|\Z)")
# These commands are followed by prose. What follows any other is a format's name or a number.
_COMMAND = re.compile(r"(?m)^=(?:head\d|item|[a-z][^\r\n]*+)")


def prose(source: str) -> Iterator[Piece]:
    """Yield its prose as rigid, since links repeat its headings and a heredoc may hold the like."""
    for block in _BLOCK.finditer(source):
        as_headings = _COMMAND.sub(lambda command: "#" * len(command[0]), block[0])
        yield from moved(rigid(remarks.prose(as_headings)), block.start())
