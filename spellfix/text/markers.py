"""Comments that tell a spelling checker to look away: ours, codespell's and cspell's."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Self

from spellfix.text.lazy import Text
from spellfix.text.positions import Cursor

# One in quotes is only being talked about. In a notebook, an escape may come before one.
_MARKER = re.compile(
    r"(?i)(?:(?<![\w`\"'])|(?<=\\n))(spellfix|codespell|cspell|spell-?checker): ?([a-z-]++)(?!`)"
    r"((?:[ \t,]++\w[\w'’-]*+)*+)"
)
_VERBS = {
    "spellfix": {"ignore": "line", "ignore-next-line": "next", "off": "off", "on": "on"},
    "codespell": {
        "ignore": "line",
        "ignore-next-line": "next",
        "ignore-begin": "off",
        "ignore-end": "on",
    },
    "cspell": {
        "disable-line": "line",
        "disable-next": "next",
        "disable-next-line": "next",
        "disable": "off",
        "enable": "on",
        **dict.fromkeys(["ignore", "ignoreword", "ignorewords", "word", "words"], "words"),
    },
}
_WORD = re.compile(r"[\w'’]+")
_STRIDE, _LONGEST = 1 << 18, 1 << 15  # characters: searched at a time, and in a marker
_TOOL = re.compile("spell(?:fix|-?checker)?:")


@dataclass(frozen=True)
class Markers:
    switches: list[int] = field(default_factory=list)  # offsets: off, on, off, ...
    lines: dict[int, set[str]] = field(default_factory=dict)  # words to pass; none means all
    words: set[str] = field(default_factory=set)  # to pass everywhere

    @classmethod
    def of(cls, source: Text) -> Self:
        markers, cursor = cls(), Cursor(source)
        for before, match in _matches(source):
            start = before + match.start()
            tool, words = match[1].lower(), set(_WORD.findall(match[3].lower()))
            verb = _VERBS.get(tool, _VERBS["cspell"]).get(match[2].lower())
            after_word = source[max(0, start - 40) : start].rstrip(" ")[-1:].isalpha()
            if verb == "off" and words and after_word:
                continue  # It is in the middle of a sentence, and would mute all the rest.
            line, _ = cursor.locate(start)
            if verb == "words":
                markers.words.update(words)
            elif verb in ("line", "next"):
                markers.lines[line + (verb == "next")] = words if tool == "codespell" else set()
            was_off = len(markers.switches) % 2
            if verb and not was_off:  # A marker is itself no prose.
                markers.switches.append(start)
            if verb == "on" or (verb not in (None, "off") and not was_off):
                markers.switches.append(before + match.end(2 if verb == "on" else 3))
        return markers

    def mute(self, offset: int, line: int, word: str) -> bool:
        if bisect_right(self.switches, offset) % 2 or word.lower() in self.words:
            return True
        return line in self.lines and (not self.lines[line] or word.lower() in self.lines[line])


def _matches(source: Text) -> Iterator[tuple[int, re.Match[str]]]:
    """Each with the offset of the part that it was found in. Most parts need no close look."""
    done = 0
    for start in range(0, len(source), _STRIDE):
        before = max(0, start - 2)
        part = source[before : start + _STRIDE + _LONGEST]
        if _TOOL.search(part.lower()):
            for match in _MARKER.finditer(part, max(start, done) - before):
                if before + match.start() < start + _STRIDE:
                    done = before + match.end()
                    yield before, match
