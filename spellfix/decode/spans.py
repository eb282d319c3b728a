"""The spans of a line that might each be one token."""

import numpy as np

from spellfix.arrays import Bools, Ints, offsets, ranges
from spellfix.decode.line import Gap, Line, Sort

LONGEST = 24  # characters


def spans(line: Line, has_line_ends: bool) -> tuple[Ints, Ints]:
    """Return all spans, other than the typed tokens, that could be a word or part of a token.

    A word is made of letters and apostrophes, and in print it may be broken by a hyphen.
    """
    sort, left = line.sort, np.roll(line.sort, 1)
    is_letter = sort == Sort.LETTER
    breaks = has_line_ends & line.breaks_word
    is_inside_number = (sort == Sort.DIGIT) & (left == Sort.DIGIT)
    is_place = line.starts_token | ~(line.is_solid | is_inside_number)
    start, end = _pairs(np.flatnonzero(is_place), LONGEST)
    in_word = is_letter | breaks | (sort == Sort.APOSTROPHE)
    is_word = _none(~in_word, start, end) & is_letter[end - 1] & ~breaks[start]
    is_word &= _none((line.gap == Gap.WIDE) & ~np.roll(breaks, 1), start + 1, end)
    is_word &= _none(sort == Sort.APOSTROPHE, start, start + 1) | (end - start == 2)  # 's
    in_token = _none(line.starts_token, start + 1, end)
    is_number = (sort[start] == Sort.DIGIT) & _none(~is_letter & (sort != Sort.DIGIT), start, end)
    is_part = in_token & (is_number | (end - start == 1))
    is_typed = in_token & line.starts_token[start] & line.starts_token[end]
    kept = (is_word | is_part) & ~is_typed
    return start[kept], end[kept]


def codes(line: Line) -> tuple[Ints, Ints]:
    """Return the runs of letters and digits that have both, and are not one typed token."""
    start, end = _pairs(np.flatnonzero(line.starts_token | ~line.is_solid), LONGEST)
    is_letter, is_digit = line.sort == Sort.LETTER, line.sort == Sort.DIGIT
    kept = _none(~is_letter & ~is_digit, start, end) & _none(line.gap == Gap.WIDE, start + 1, end)
    kept &= ~_none(is_letter, start, end) & ~_none(is_digit, start, end)
    kept &= (
        ~_none(line.starts_token, start + 1, end)
        | ~line.starts_token[start]
        | ~line.starts_token[end]
    )
    return start[kept], end[kept]


def shapes(line: Line) -> tuple[Ints, Ints]:
    """Return the runs of two or three tokens that have no space in them, such as `wi|l`."""
    starts, ends = line.tokens
    first, last = ranges(np.arange(1, len(starts) + 1), np.full(len(starts), 2))
    start, end = starts[first], ends[last.clip(0, len(ends) - 1)]
    is_unbroken = _none(line.gap != Gap.NONE, start + 1, end) & (end - start <= LONGEST)
    kept = is_unbroken & _none(line.sort >= Sort.FIXED, start, end)
    return start[kept], end[kept]


def _pairs(places: Ints, longest: int) -> tuple[Ints, Ints]:
    following = np.arange(1, len(places) + 1)
    first, last = ranges(following, places.searchsorted(places + longest, "right") - following)
    return places[first], places[last]


def _none(flags: Bools, start: Ints, end: Ints) -> Bools:
    counts = offsets(flags)
    is_clear: Bools = counts[end] == counts[start]
    return is_clear
