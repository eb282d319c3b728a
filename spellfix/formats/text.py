"""Plain text."""

from spellfix.text.mapped import Piece


def prose(source: str) -> list[Piece]:
    return [Piece(0, len(source))]
