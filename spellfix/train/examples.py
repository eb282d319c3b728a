"""Run the checker's own pipeline over labelled text, and mark its sites and candidates."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from spellfix.arrays import Bools, Floats, offsets
from spellfix.candidates.passage import Passage
from spellfix.candidates.proposals import Origin
from spellfix.lm.protocol import GapFiller
from spellfix.model import Investigator, Model
from spellfix.rank.decision import Evidence
from spellfix.rank.deep import Hearing
from spellfix.rank.noisy_channel import Ranking
from spellfix.rank.summary import Summary
from spellfix.text.tokens import APOSTROPHES
from spellfix.train.sources import Labelled

_STRAIGHT = str.maketrans(dict.fromkeys(APOSTROPHES, "'"))


@dataclass(frozen=True)
class Examples:
    evidence: Evidence
    wrong: Bools  # [site]
    meant: Bools  # [candidate]
    weight: Floats  # [site]; 0 where the labels do not say

    @classmethod
    def concatenate(cls, parts: Sequence[Self]) -> Self:
        firsts = offsets(np.array([len(part.wrong) for part in parts]))
        evidence = Evidence(
            np.concatenate([part.evidence.site for part in parts]),
            np.concatenate([part.evidence.candidate for part in parts]),
            np.concatenate([p.evidence.site_of + at for p, at in zip(parts, firsts, strict=False)]),
        )
        labels = ([vars(part)[name] for part in parts] for name in ("wrong", "meant", "weight"))
        return cls(evidence, *map(np.concatenate, labels))


class Lesson(NamedTuple):
    document: Labelled
    weight: float
    labels_case: bool


def examples_of(lesson: Lesson, investigator: Investigator) -> Examples:
    passage = investigator.read(lesson.document.text)
    return _marked(lesson, passage, *investigator.gather(passage, Summary.of(passage)))


def open_examples_of(lesson: Lesson, model: Model, filler: GapFiller) -> Examples:
    """Only the sites that the first decision leaves open, with the masked model's opinion."""
    passage = model.investigator.read(lesson.document.text)
    ranking, evidence = model.investigator.gather(passage, Summary.of(passage))
    hearing = Hearing.of(passage, ranking, evidence, *model.decision.judge(evidence), filler)
    every, sites = _marked(lesson, passage, ranking, evidence), hearing.sites
    return Examples(
        hearing.evidence, every.wrong[sites], every.meant[hearing.rows], every.weight[sites]
    )


def _marked(lesson: Lesson, passage: Passage, ranking: Ranking, evidence: Evidence) -> Examples:
    """An unknown word is wrong if it is in an error. A known word is, if a candidate mends it."""
    document, weight, labels_case = lesson
    text = document.text
    tokens, rows = passage.tokens, ranking.candidates
    error_at, ignored = np.full(len(text) + 1, -1), np.zeros(len(text) + 1, bool)
    for number, error in enumerate(document.errors):
        error_at[error.start : error.end] = number
    for start, end in document.ignore:
        ignored[start:end] = True

    meant = np.zeros(len(rows), bool)
    row_error = np.maximum(
        error_at[tokens.start[rows.start]], error_at[tokens.end[rows.end - 1] - 1]
    )
    touching = np.flatnonzero(row_error >= 0)
    for row, intended in zip(touching, rows[touching].texts(passage.lexicon), strict=True):
        error = document.errors[row_error[row]]
        start, end = passage.span(rows.start[row], rows.end[row])
        left, right = min(start, error.start), max(end, error.end)
        offered = text[left:start] + intended + text[end:right]
        wanted = text[left : error.start] + error.fix + text[error.end : right]
        meant[row] = _fold(offered) == _fold(wanted)

    starts = tokens.start[ranking.sites]
    mended = np.bincount(ranking.site_of, meant, len(starts)) > 0
    wrong = mended | (passage.unknown[ranking.sites] & (error_at[starts] >= 0))
    unsaid = ignored[starts]
    if not labels_case:
        unsaid[ranking.site_of[rows.origin == Origin.CASE]] = True
    return Examples(evidence, wrong, meant, np.where(unsaid & ~wrong, 0, weight))


def _fold(text: str) -> str:
    return " ".join(text.translate(_STRAIGHT).lower().split())
