"""Run the checker's own pipeline over labelled text, and mark its sites and candidates."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from spellfix.arrays import Bools, Floats, offsets
from spellfix.candidates.passage import Passage
from spellfix.candidates.proposals import Origin
from spellfix.lexicon import Flag, Lexicon
from spellfix.rank.decision import Evidence
from spellfix.rank.inquiry import Inquiry
from spellfix.rank.summary import Summary
from spellfix.text.blocks import batches
from spellfix.text.tokens import APOSTROPHES
from spellfix.train.sources import Labelled

STYLE_FROM = 12  # A word that goes without its capital in so many settings is its writer's style.
PLAIN_FROM = 0.85  # What an earlier round is this sure of was more likely overlooked than right.
_STRAIGHT = str.maketrans(dict.fromkeys(APOSTROPHES, "'"))

Gather = Callable[[Passage, Summary], Inquiry]  # up to the decision that is to be trained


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
    is_thorough: bool  # People who label errors pass over letter case, and miss some plain typos.


def examples_of(lessons: Iterable[Lesson], lexicon: Lexicon, gather: Gather) -> Examples:
    parts = []
    for batch in batches(lessons, lambda lesson: len(lesson.document.text)):
        passage = Passage([lesson.document.text for lesson in batch], lexicon)
        parts.append(_marked(batch, gather(passage, Summary.of(passage))))
    return Examples.concatenate(parts)


def _marked(lessons: Sequence[Lesson], inquiry: Inquiry) -> Examples:
    """An unknown word is wrong if it is in an error. A known word is, if a candidate mends it."""
    passage, ranking = inquiry.passage, inquiry.open
    text, tokens, rows = passage.tokens.text, passage.tokens, ranking.candidates
    whole = Labelled.joined([lesson.document for lesson in lessons], " ")
    error_at, ignored = np.full(len(text) + 1, -1), np.zeros(len(text) + 1, bool)
    for number, error in enumerate(whole.errors):
        error_at[error.start : error.end] = number
    for start, end in whole.ignore:
        ignored[start:end] = True

    meant = np.zeros(len(rows), bool)
    row_error = np.maximum(
        error_at[tokens.start[rows.start]], error_at[tokens.end[rows.end - 1] - 1]
    )
    touching = np.flatnonzero(row_error >= 0)
    for row, intended in zip(touching, rows[touching].texts(passage.lexicon), strict=True):
        error = whole.errors[row_error[row]]
        start, end = passage.span(rows.start[row], rows.end[row])
        left, right = min(start, error.start), max(end, error.end)
        offered = text[left:start] + intended + text[end:right]
        wanted = text[left : error.start] + error.fix + text[error.end : right]
        meant[row] = _fold(offered) == _fold(wanted)

    sites, document = ranking.sites, passage.document[ranking.sites]
    mended = np.bincount(ranking.site_of, meant, len(sites)) > 0
    wrong = mended | (passage.unknown[sites] & (error_at[tokens.start[sites]] >= 0))
    weight, is_thorough = np.array([lesson[1:] for lesson in lessons], float)[document].T
    is_case = np.bincount(ranking.site_of, rows.origin == Origin.CASE, len(sites)) > 0
    uses = inquiry.summary.uses(passage.identity[sites], document)
    is_style = passage.lacks_capital[sites] & (uses >= STYLE_FROM)
    is_listed = passage.lexicon.has(passage.entry[sites], Flag.MISSPELLING) & passage.unknown[sites]
    is_plain = is_listed | (inquiry.wrong[inquiry.sites] >= PLAIN_FROM)
    is_overlooked = (is_case | is_plain) & ~is_style & (is_thorough == 0)
    unsaid = ignored[tokens.start[sites]] | is_overlooked
    return Examples(
        inquiry.evidence, wrong & ~is_style, meant, np.where(unsaid & ~wrong, 0, weight)
    )


def _fold(text: str) -> str:
    return " ".join(text.translate(_STRAIGHT).lower().split())
