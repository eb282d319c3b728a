"""The regular expressions of `ignore-patterns`. They may be a stranger's, so they have limits."""

import math
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable

from spellfix.errors import SettingsError

LONGEST_PATTERN = 2_000  # characters
MOST_COPIES = 100_000  # of one part of a pattern, when its repeats are written out
SECONDS = 1  # for one pattern in one file, and as much again for each million characters

# The compiler writes out the least number of each repeat. Only those of groups can multiply.
_REPEAT = re.compile(r"(?P<group>\)\s*+)?(?:\{\s*+(?P<least>\d[\d\s]*+)|\+)")


class IgnorePattern:
    """A regular expression for text in which nothing is reported."""

    def __init__(self, pattern: str) -> None:
        """Raise a `ValueError` if the pattern is not valid, or would be too large once compiled."""
        import regex  # Most runs have no pattern.

        if len(pattern) > LONGEST_PATTERN or _copies(pattern) > MOST_COPIES:
            raise ValueError("it is too long, or its repeats are too large")
        try:
            self._regex = regex.compile(pattern, regex.MULTILINE)
        except (regex.error, RecursionError, OverflowError, KeyError) as error:
            raise ValueError(str(error)) from error
        self._failure = ""

    def spans(self, text: str, path: str) -> list[tuple[int, int]]:
        """Return the matches. A pattern that runs out of time is not tried on another file."""
        if not self._failure:
            try:
                matches = self._regex.finditer(text, timeout=SECONDS * (1 + len(text) / 1e6))
                return [match.span() for match in matches if match[0]]
            except (TimeoutError, MemoryError):
                self._failure = (
                    f"ignore-patterns: '{self._regex.pattern:.80}' takes too long to match in "
                    f"{path}; look for a repeat inside a repeat, or a lazy one such as .*?"
                )
        raise SettingsError(self._failure)


class Ignored:
    """The parts of one text that some patterns match. To a pattern, every line ends in LF."""

    def __init__(self, patterns: Iterable[IgnorePattern], text: str, path: str) -> None:
        self._dropped = [match.start() for match in re.finditer("\r\n", text)]
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        self._spans = [pattern.spans(text, path) for pattern in patterns]

    def overlap(self, start: int, end: int) -> bool:
        """Say whether a match covers any of this span of the original text."""
        start, end = (offset - bisect_left(self._dropped, offset) for offset in (start, end))
        following = ((s, bisect_right(s, start, key=lambda span: span[1])) for s in self._spans)
        return any(at < len(spans) and spans[at][0] < end for spans, at in following)


def _copies(pattern: str) -> int:
    """Return the most copies that compiling could make, as if all repeated groups were nested."""
    groups, atoms = [1], [1]
    for repeat in _REPEAT.finditer(pattern):
        least = int("".join((repeat["least"] or "1").split()))
        (groups if repeat["group"] else atoms).append(least + 1)
    return math.prod(groups) * max(atoms)
