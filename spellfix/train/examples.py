"""Run the checker's own pipeline over labelled text, and mark its sites and candidates."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from functools import partial
from typing import NamedTuple, Self

import numpy as np

from spellfix.arrays import Bools, Floats, Ints, lengths, offsets
from spellfix.candidates.batch import TokenBatch
from spellfix.candidates.proposals import Origin
from spellfix.lexicon import Flag
from spellfix.pipeline import Pipeline
from spellfix.rank.decision import FeatureRows
from spellfix.rank.scores import ScoredSites
from spellfix.text.blocks import batches
from spellfix.text.tokens import APOSTROPHES
from spellfix.train.sources import Labelled

STYLE_FROM = 12  # A word that goes without its capital in so many contexts is its writer's style.
PLAIN_FROM = 0.85  # What an earlier round is this sure of was more likely overlooked than right.
_STRAIGHT = str.maketrans(dict.fromkeys(APOSTROPHES, "'"))


@dataclass(frozen=True)
class Examples:
    """The features of some sites and their candidates, with the right answers."""

    rows: FeatureRows
    is_error: Bools  # [site]
    is_intended: Bools  # [candidate]
    weight: Floats  # [site]; 0 where the labels do not say

    @classmethod
    def concatenate(cls, parts: Sequence[Self]) -> Self:
        firsts = offsets(np.array([len(part.weight) for part in parts]))
        rows = FeatureRows(
            parts[0].rows.names,
            np.concatenate([part.rows.site for part in parts]),
            np.concatenate([part.rows.candidate for part in parts]),
            np.concatenate([p.rows.site_of + at for p, at in zip(parts, firsts, strict=False)]),
        )
        labels = ([vars(part)[field.name] for part in parts] for field in fields(cls)[1:])
        return cls(rows, *map(np.concatenate, labels))


class TrainingDocument(NamedTuple):
    """A labelled text, and how far its labels are to be trusted."""

    labelled: Labelled
    weight: float
    is_thorough: bool  # People who label errors pass over letter case, and miss some plain typos.


def examples_of(documents: Iterable[TrainingDocument], pipeline: Pipeline) -> Examples:
    """Label what is open in the pipeline's last round, which has no decision yet."""
    parts = list[Examples]()
    for some in batches(documents, lambda document: len(document.labelled.text)):
        parts += pipeline.scan([each.labelled.text for each in some], partial(_labelled, some))
    return Examples.concatenate(parts)


def _labelled(documents: Sequence[TrainingDocument], scored: ScoredSites) -> Examples:
    """An unknown word is wrong if it is in an error. A known word is, if a candidate mends it."""
    batch, ranking = scored.batch, scored.open
    sites, rows = ranking.sites, ranking.candidates
    whole = Labelled.joined([document.labelled for document in documents], " ")
    text = whole.text
    starts, ends = _spans(documents, batch, np.r_[rows.start, rows.end - 1, sites])
    error_at, ignored = np.full(len(text) + 1, -1), np.zeros(len(text) + 1, bool)
    for number, error in enumerate(whole.errors):
        error_at[error.start : error.end] = number
    for start, end in whole.ignore:
        ignored[start:end] = True

    is_intended = np.zeros(len(rows), bool)
    row_error = np.maximum(error_at[starts[rows.start]], error_at[ends[rows.end - 1] - 1])
    touching = np.flatnonzero(row_error >= 0)
    for row, intended in zip(touching, rows[touching].texts(batch.lexicon), strict=True):
        error = whole.errors[row_error[row]]
        start, end = starts[rows.start[row]], ends[rows.end[row] - 1]
        left, right = min(start, error.start), max(end, error.end)
        offered = text[left:start] + intended + text[end:right]
        wanted = text[left : error.start] + error.fix + text[error.end : right]
        is_intended[row] = _fold(offered) == _fold(wanted)

    mended = np.bincount(ranking.site_of, is_intended, len(sites)) > 0
    is_error = mended | (batch.unknown[sites] & (error_at[starts[sites]] >= 0))
    trust = np.array([document[1:] for document in documents], float)
    weight, is_thorough = trust[batch.document[sites]].T
    is_case = np.bincount(ranking.site_of, rows.origin == Origin.CASE, len(sites)) > 0
    is_style = batch.lacks_capital[sites] & (scored.stats.uses_of(batch, sites) >= STYLE_FROM)
    is_listed = batch.lexicon.has(batch.entry[sites], Flag.MISSPELLING) & batch.unknown[sites]
    is_plain = is_listed | (scored.p_error[scored.open_sites] >= PLAIN_FROM)
    is_overlooked = (is_case | is_plain) & ~is_style & (is_thorough == 0)
    weight = np.where((ignored[starts[sites]] | is_overlooked) & ~is_error, 0, weight)
    return Examples(scored.feature_rows, is_error & ~is_style, is_intended, weight)


def _spans(documents: Sequence[TrainingDocument], batch: TokenBatch, tokens: Ints) -> Ints:
    """Return `[start or end, token]` in the documents joined by spaces, for just these tokens."""
    firsts = offsets(lengths(document.labelled.text for document in documents) + 1)
    spans = np.zeros((2, len(batch)), int)
    for token in np.unique(tokens).tolist():
        spans[:, token] = batch.locate(token, token + 1)
    placed: Ints = spans + firsts[batch.document]
    return placed


def _fold(text: str) -> str:
    return " ".join(text.translate(_STRAIGHT).lower().split())
