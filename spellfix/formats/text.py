"""Plain text."""

from spellfix.text.excerpt import Piece


def prose(source: str) -> list[Piece]:
    return [Piece(0, len(source))]
