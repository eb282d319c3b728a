"""The results that spellfix returns: findings, suggestions and explanations."""

from dataclasses import dataclass
from enum import StrEnum

TEXT = "text"  # the format that has no markup
# The threshold for reporting. It is below a half because a miss costs more than a false alarm.
# It was tuned on the development sets, as the lowest that keeps their false alarms within limits.
MIN_CONFIDENCE = 0.37


class Kind(StrEnum):
    """The kind of an error."""

    NONWORD = "nonword"  # `recieve`
    REALWORD = "realword"  # `there coats`
    APOSTROPHE = "apostrophe"  # `dont`, `it's name`
    SPLIT = "split"  # `be cause`: one word typed as two
    JOIN = "join"  # `alot`: two words typed as one
    DOUBLED = "doubled"  # `the the`
    CASE = "case"  # `monday`, `i`, `THe`
    DIALECT = "dialect"  # `colour`, where US spelling was asked for
    NAME = "name"  # `recieveOrder`: a word in a name that source code defines
    FILENAME = "filename"  # `instalation.md`
    PREFERRED = "preferred"  # `Github`, where the project writes GitHub


class Dialect(StrEnum):
    """A standard of spelling: American, British, Canadian or Australian."""

    US = "us"
    GB = "gb"
    CA = "ca"
    AU = "au"


@dataclass(frozen=True)
class Suggestion:
    """A text that could replace that of a finding."""

    text: str
    probability: float  # that this was meant, if the finding is an error


@dataclass(frozen=True)
class Finding:
    """One error. `start` and `end` count code points from 0; `line` and `column` from 1."""

    path: str | None
    line: int
    column: int
    start: int
    end: int
    text: str
    kind: Kind
    confidence: float  # that it is an error
    autofix: bool  # The first suggestion is safe to apply automatically.
    suggestions: tuple[Suggestion, ...]  # best first; perhaps none


@dataclass(frozen=True)
class OfficeFinding(Finding):
    """An error in a document, e-book or PDF. Its line and offsets count in the text of its part."""

    part: str  # such as "body", "footnotes", "header 1", "page 3", or the file of a chapter
    member: str | None  # of the archive; a PDF has none
    paragraph: int  # in the part, from 1
    sentence: str
    sentence_start: int


@dataclass(frozen=True)
class Reason:
    """One candidate, with the scores that explain its rank. They are natural logarithms."""

    start: int
    end: int
    typed: str  # what it would replace, which may take in a neighbouring word
    text: str
    origin: str  # the rule that proposed it
    channel: float  # ln P(typed | candidate)
    language: float  # ln P(sentence with candidate) - ln P(sentence as typed)
    probability: float


@dataclass(frozen=True)
class Explanation:
    """A suspect word and its candidates, best first."""

    start: int
    end: int
    text: str
    confidence: float
    candidates: tuple[Reason, ...]
