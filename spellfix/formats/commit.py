"""Commit messages, less what git strips from them, and their trailers."""

from collections.abc import Iterator

from spellfix.formats import remarks
from spellfix.formats.markup import Inline, as_nothing
from spellfix.text.excerpt import Excerpt, Piece

_NOT_MESSAGE = Inline(
    (r"(?m:^(?:. -++ >8 -++|diff --git )(?s:.*+))", as_nothing),
    (
        r"(?m:^(?:#|[\w-]{1,40}-(?:[bB]y|to|Id):\s|(?:Cc|Fixes|Link|Refs):\s|Merge .*').*+)",
        as_nothing,
    ),
)


def prose(source: str) -> Iterator[Piece]:
    message = Excerpt(source, _NOT_MESSAGE(source))
    return message.through(remarks.prose(message.text))
