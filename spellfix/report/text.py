"""Findings and explanations as lines of text for people."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from spellfix.text.lazy import Text
from spellfix.text.positions import LINE_END
from spellfix.types import Explanation, Finding, Kind, OfficeFinding

CONTEXT = 60  # characters of a long line shown on each side of a finding
LONGEST_SHOWN = 60  # of the finding itself
ALTERNATIVES = 2
KINDS = {
    Kind.NONWORD: "Not a word",
    Kind.REALWORD: "The wrong word for this sentence",
    Kind.APOSTROPHE: "A missing or stray apostrophe",
    Kind.SPLIT: "One word typed as two",
    Kind.JOIN: "Two words typed as one",
    Kind.DOUBLED: "A word typed twice",
    Kind.CASE: "Wrong letter case",
    Kind.DIALECT: "Another dialect's spelling",
    Kind.NAME: "A misspelt word in a name",
    Kind.FILENAME: "A misspelt word in the file's name",
    Kind.PREFERRED: "Not this project's spelling",
}

# GitHub Actions obeys "##[", Azure Pipelines "##vso[" and TeamCity "##teamcity[" anywhere in a
# line. This matches the second "#" of them all.
CI_COMMAND = re.compile(r"#(?<=##)(?=[A-Za-z]{0,20}\[)")
# Controls, line separators, direction overrides, and undecodable bytes in file names.
CONTROLS = r"\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff"
# GitHub Actions also obeys "::" at the start of a line, after any spaces.
_UNSAFE = re.compile(rf"[{CONTROLS}]|{CI_COMMAND.pattern}|\A[^\S{CONTROLS}]*+:(?=:)")
_SPACES = re.compile(r"\s++")


def printable(text: str) -> str:
    """Return the text with whatever a terminal or a CI runner would act on escaped as in Python."""
    return _UNSAFE.sub(_escaped, text)


def on_one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def place_in_file(finding: OfficeFinding) -> str:
    return f"{finding.part}, paragraph {finding.paragraph}"


def heading_of(finding: Finding) -> str:
    """Return a finding's file, with its line and column, or else its part and paragraph."""
    if isinstance(finding, OfficeFinding):
        return printable(f"{finding.path or ''}: {place_in_file(finding)}:")
    return printable(f"{finding.path or ''}:{finding.line}:{finding.column}:")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


class Style(NamedTuple):
    """Writes findings and explanations, in colour or not."""

    colour: bool

    def finding(self, finding: Finding, text: Text) -> str:
        """Return the place and the advice, then the line or sentence with the word underlined."""
        heading = f"{self.place(finding)} {self.advice(finding)}"
        if finding.start == finding.end:  # The word is not in the text as such.
            return heading + " in the file's name" * (finding.kind is Kind.FILENAME)
        parts = (
            _sentence(finding) if isinstance(finding, OfficeFinding) else _excerpt(finding, text)
        )
        indent, width = (_width(printable(part)) for part in parts[:2])
        carets = " " * indent + self._paint("^" * max(1, width), "31")
        return f"{heading}\n  {printable(''.join(parts))}\n  {carets}"

    def place(self, finding: Finding) -> str:
        return self._paint(heading_of(finding), "1")

    def advice(self, finding: Finding, alternatives: int = ALTERNATIVES) -> str:
        texts = finding.text, *(offer.text for offer in finding.suggestions[: 1 + alternatives])
        typed, *offers = (_shortened(on_one_line(text)) for text in texts)
        advice = f"→ {self._paint(offers[0], '32')}" if offers else "(no suggestion)"
        others = f" ({', '.join(offers[1:])})" if offers[1:] else ""
        return f"{self._paint(typed, '31')} {advice}{others}"

    def explanation(self, explanation: Explanation) -> Iterator[str]:
        word = self._paint(_shortened(printable(explanation.text)), "1")
        yield f"{word}: {explanation.confidence:.1%} likely to be wrong"
        if not explanation.candidates:
            yield "  no candidates"
            return
        names = [
            printable(r.text if r.typed == explanation.text else f"{r.typed} → {r.text}")
            for r in explanation.candidates
        ]
        width = max(map(len, ["candidate", *names]))
        yield self._paint(
            f"  {'candidate':{width}}  origin      channel  language  probability", "2"
        )
        for name, reason in zip(names, explanation.candidates, strict=True):
            scores = f"{reason.channel:7.1f}  {reason.language:+8.1f}  {reason.probability:11.1%}"
            yield f"  {name:{width}}  {reason.origin:10}  {scores}"

    def _paint(self, text: str, code: str) -> str:
        return f"\x1b[{code}m{text}\x1b[0m" if self.colour else text


def end_of(finding: Finding) -> tuple[int, int]:
    """Return the line and column just past a finding."""
    *earlier, last = LINE_END.split(finding.text if finding.start < finding.end else "")
    return finding.line + len(earlier), len(last) + (1 if earlier else finding.column)


def _excerpt(finding: Finding, text: Text) -> tuple[str, str, str]:
    """Return the finding's first line, in three parts, cut to fit a screen."""
    reach = min(finding.column - 1, CONTEXT)
    before = "…" * (reach < finding.column - 1) + text[finding.start - reach : finding.start]
    marked, *later_lines = LINE_END.split(finding.text)
    after = "" if later_lines else LINE_END.split(text[finding.end : finding.end + CONTEXT + 1])[0]
    parts = before.lstrip(), _shortened(marked), _shortened(after, CONTEXT).rstrip()
    before, marked, after = (part.replace("\t", " ") for part in parts)
    return before, marked, after


def _sentence(finding: OfficeFinding) -> tuple[str, str, str]:
    """Return the finding's sentence on one line, in three parts."""
    start, end = (offset - finding.sentence_start for offset in (finding.start, finding.end))
    parts = finding.sentence[:start].lstrip(), finding.text, finding.sentence[end:].rstrip()
    before, marked, after = (_SPACES.sub(" ", part) for part in parts)
    return before, marked, after


def _escaped(match: re.Match[str]) -> str:
    spaces, last = match[0][:-1], match[0][-1]
    return spaces + (f"\\x{ord(last):02x}" if last in "#:" else ascii(last)[1:-1])


def _shortened(text: str, limit: int = LONGEST_SHOWN) -> str:
    return text if len(text) <= limit else text[:limit] + "…"


def _width(text: str) -> int:
    """Return how many cells of a terminal a text takes."""
    if text.isascii():
        return len(text)
    shown = (c for c in text if unicodedata.category(c) not in ("Mn", "Me", "Cf") or c == "\xad")
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in shown)
