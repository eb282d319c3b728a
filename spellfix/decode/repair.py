"""What the decoder finds. This is a module apart, since most runs need not import the decoder."""

from typing import NamedTuple


class Reading(NamedTuple):
    """What a stretch may have been meant as."""

    text: str
    probability: float
    channel: float = 0.0  # ln P(typed | text)


class Repair(NamedTuple):
    """A span of a batch's text that may be wrong."""

    start: int
    end: int
    tokens: range  # those that it touches
    confidence: float  # that it is wrong
    readings: list[Reading]  # the likeliest first, without the text as typed
    p_covered: float  # that one of those was meant, if it is wrong
    log_typed: float  # ln P(as typed), which may be far too small to show in the confidence
