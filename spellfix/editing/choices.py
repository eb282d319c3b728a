"""What a writer may choose at a finding, with the chance that each choice is what was meant.

A finding has a confidence that it is an error, and each suggestion a probability if so. Shown side
by side the two seem to disagree, so they are multiplied. What is left is the chance that the word
is right as it stands.
"""

from typing import NamedTuple

from spellfix.editing.marked import IN_CONTEXT
from spellfix.editing.marks import Note
from spellfix.english.meanings import meaning
from spellfix.types import Kind

HIGHEST_CONFIDENCE = 0.99  # No finding is certain, though a rule may say so.
SOME_DOUBT = 5  # percent; from here up, keeping an unknown word is shown as a choice


class Choice(NamedTuple):
    """A suggestion, or the word as it was typed."""

    word: str  # less any markup
    percent: int
    meaning: str  # perhaps empty


def suggested(note: Note, opens_sentence: bool = False) -> list[Choice]:
    """Return the best suggestion, and each after it that has a chance of 1% or more."""
    finding, choices = note.finding, list[Choice]()
    for word, suggestion in zip(note.offers, finding.suggestions, strict=True):
        percent = round(100 * min(finding.confidence, HIGHEST_CONFIDENCE) * suggestion.probability)
        if percent or not choices:
            needs_none = finding.kind in (Kind.DOUBLED, Kind.PREFERRED)
            choices.append(
                Choice(word, percent, "" if needs_none else _meaning(word, opens_sentence))
            )
    return choices


def kept(note: Note, opens_sentence: bool = False) -> Choice | None:
    """Return the word as typed, if it has a meaning to compare or a fair chance of being right."""
    percent = round(100 * (1 - min(note.finding.confidence, HIGHEST_CONFIDENCE)))
    means = _meaning(note.word, opens_sentence) if note.finding.kind in IN_CONTEXT else ""
    return Choice(note.word, percent, means) if means or percent >= SOME_DOUBT else None


def _meaning(word: str, opens_sentence: bool) -> str:
    """Return a word's meaning. At the start of a sentence, "May" is not taken for the month."""
    return meaning(word.lower() if opens_sentence else word)
