"""Where a text came from, and so which errors to expect in it."""

from enum import StrEnum


class Profile(StrEnum):
    """A source of text."""

    PROSE = "prose"  # typed with care, with a few errors far apart
    QUERY = "query"  # short, without capitals or grammar, and often wrong
    SCAN = "scan"  # read from an image: letters mistaken by shape, and broken spaces
