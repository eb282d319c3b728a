"""What a parser or a lexer finds in source code, and the time that it may take to do so."""

import time
from collections.abc import Container, Iterable
from dataclasses import dataclass, field

from spellfix.errors import FormatError
from spellfix.formats.prose import Span

# The processor time that reading may take. A lexer needs about 1e-6 seconds a character.
SECONDS_TO_START = 1.0
SECONDS_PER_CHARACTER = 5e-5


@dataclass
class Outline:
    """The parts of a source that may hold English. Each list is in order."""

    comments: list[Span] = field(default_factory=list)
    doubtful: Container[int] = ()  # the starts of comments that may really be part of a literal
    strings: list[Span] = field(default_factory=list)  # with their quotes
    unquoted: list[Span] = field(default_factory=list)  # heredocs, and YAML's bare values
    text: list[Span] = field(default_factory=list)  # between the tags of JSX or of a template
    markup: list[Span] = field(default_factory=list)  # the parts of one page of HTML
    code: list[Span] = field(default_factory=list)  # to be parsed by itself, as a macro's body is
    names: dict[str, int] = field(default_factory=dict)  # where each is first defined


class Allowance:
    """Keeps the time spent on a source linear in its size, whatever the parser would do."""

    def __init__(self, language: str) -> None:
        self._language, self._began = language, (time.monotonic(), time.thread_time())

    def is_spent(self, characters_read: int, *_: object) -> bool:
        """Say whether the time is up. The wall clock is asked first, as it is far quicker."""
        allowed = SECONDS_TO_START + SECONDS_PER_CHARACTER * characters_read
        wall, own = self._began
        return time.monotonic() - wall > allowed and time.thread_time() - own > allowed

    def error(self) -> FormatError:
        return FormatError(f"too slow to read as {self._language}; is the code malformed?")


def trimmed(source: str, start: int, end: int) -> Span:
    """Return a span less the white space at its ends."""
    text = source[start:end].rstrip()
    return start + len(text) - len(text.lstrip()), start + len(text)


def starts_inside(inner: Iterable[Span], outer: Iterable[Span]) -> set[int]:
    """Return the starts of the `inner` spans, given in order, that start in any `outer` one."""
    inside, reach, waiting = set(), 0, sorted(outer, reverse=True)
    for start, _ in inner:
        while waiting and waiting[-1][0] <= start:
            reach = max(reach, waiting.pop()[1])
        if start < reach:
            inside.add(start)
    return inside
