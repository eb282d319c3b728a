"""Files that mix prose with a syntax that has no reader here. Only their sentences are read."""

from collections.abc import Iterator

from spellfix.formats import remarks
from spellfix.formats.markup import Lines
from spellfix.text.mapped import Piece


def prose(source: str) -> Iterator[Piece]:
    return remarks.sentences(source, Lines(source))
