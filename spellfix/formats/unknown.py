"""Text of no known format. Any of it may be code or data, so all of it is rigid."""

from spellfix.text.mapped import Piece


def prose(source: str) -> list[Piece]:
    return [Piece(0, len(source), escape=None)]
