"""Run the checker's own pipeline over labelled text, and mark its sites and candidates."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from typing import NamedTuple, Self

import numpy as np

from spellfix.arrays import Bools, Floats, Ints, lengths, offsets
from spellfix.candidates.batch import TokenBatch
from spellfix.candidates.proposals import Origin
from spellfix.pipeline import Pipeline
from spellfix.rank.decision import FeatureRows
from spellfix.rank.scores import ScoredSites
from spellfix.rank.stats import TERM_FROM, DocumentStats
from spellfix.text.blocks import batches
from spellfix.text.tokens import APOSTROPHES
from spellfix.train.sources import Labelled

_ARTICLES = ["a", "an"]
_STRAIGHT = str.maketrans(dict.fromkeys(APOSTROPHES, "'"))


@dataclass(frozen=True)
class Examples:
    """The features of some sites and their candidates, with the right answers."""

    rows: FeatureRows
    is_error: Bools  # [site]
    is_intended: Bools  # [candidate]
    weight: Floats  # [site]; 0 where the labels do not say
    labelled_share: Floats  # [site] the chance that an error there would have been labelled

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
    labelled_share: float  # of its errors; the rest were overlooked
    is_synthetic: bool = False  # People who label errors pass over letter case and a/an.
    real_word_cost: float = 1  # Passing a wrong word in it counts this many times.
    non_word_cost: float = 1  # This is the same for passing a non-word.
    context: str = ""  # the rest of the document, which counts only in its statistics


def examples_of(documents: Iterable[TrainingDocument], pipeline: Pipeline) -> list[Examples]:
    """Label what is open in the pipeline's last round, which has no decision yet."""
    parts = []
    for some in batches(documents, lambda document: len(document.labelled.text)):
        whole = batch = pipeline.tokenize([each.labelled.text for each in some])
        if any(each.context for each in some):
            whole = pipeline.tokenize([f"{each.labelled.text}\n\n{each.context}" for each in some])
        parts.append(_labelled(some, pipeline.score(batch, DocumentStats.of(whole))))
    return parts


def _labelled(documents: Sequence[TrainingDocument], scored: ScoredSites) -> Examples:
    """Label the open sites and their candidates, and weigh each site.

    An unknown word is wrong if it lies in an error. A known word is wrong if a candidate mends it.
    """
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
    trust = np.array([(d.weight, d.labelled_share, d.is_synthetic) for d in documents], float)
    weight, labelled_share, is_synthetic = trust[batch.document[sites]].T
    is_article = np.isin(batch.key[rows.site], _ARTICLES)
    is_article &= np.isin(rows.first, batch.lexicon.find(_ARTICLES))
    is_passed_over = (rows.origin == Origin.CASE) | (is_article & (ranking.gain > 0))
    uses = scored.stats.uses_of(batch, sites)
    is_undecided = np.bincount(ranking.site_of, is_passed_over, len(sites)) > 0
    is_undecided = ignored[starts[sites]] | (is_undecided & (is_synthetic == 0))
    weight = np.where((is_undecided & ~is_error) | scored.stats.is_style(batch, sites), 0, weight)
    costs = np.array([(d.real_word_cost, d.non_word_cost) for d in documents], float)
    cost = costs[batch.document[sites], batch.unknown[sites].astype(int)]
    weight = np.where(is_error, cost * weight, weight)
    # Nobody overlooks the same slip again and again, so a word that recurs unlabelled is right.
    share = np.where(batch.unknown[sites] & (uses >= TERM_FROM), 1, labelled_share)
    return Examples(scored.feature_rows(), is_error, is_intended, weight, share)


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
