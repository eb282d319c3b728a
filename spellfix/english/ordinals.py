"""Ordinal numbers that have another number's ending, such as `3nd` or `21th`."""

import re

# A wrong "st" is left alone, since 12st is a weight in Britain.
_ORDINAL = re.compile(r"(?:\d{1,3}(?:,\d{3})++|\d{1,4})(?=(?:nd|rd|th)\Z)")
_ENDINGS = {"1": "st", "2": "nd", "3": "rd"}


def mended(typed: str) -> str | None:
    """Return an ordinal with its own ending, or None if it has that already, or is no ordinal."""
    if not (number := _ORDINAL.match(typed)):
        return None
    is_teen = number[0][-2:-1] == "1"
    right = number[0] + ("th" if is_teen else _ENDINGS.get(number[0][-1], "th"))
    return None if right == typed else right
