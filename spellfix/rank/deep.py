"""A second decision for the sites that the first leaves open, with a masked model's opinion."""

import re
from dataclasses import dataclass
from typing import Self

import numpy as np

from spellfix.arrays import Floats, Ints, best_first
from spellfix.candidates.passage import Passage
from spellfix.candidates.proposals import Origin
from spellfix.lm.protocol import Gap, GapFiller
from spellfix.rank.decision import Decision, Evidence
from spellfix.rank.noisy_channel import Ranking
from spellfix.text.casing import match_case

OPEN_FROM, SETTLED_FROM = 0.015, 0.985  # Between these, a site is worth the cost.
RIVALS, WORTH_ASKING = 3, 0.01  # a site's candidates to ask about: how many, and how likely
_REACH = 14  # tokens of context
_SPACES = re.compile(r"\s+")


@dataclass(frozen=True)
class Hearing:
    """The open sites and their best candidates, with all the evidence old and new."""

    sites: Ints
    rows: Ints
    evidence: Evidence

    @classmethod
    def of(
        cls,
        passage: Passage,
        ranking: Ranking,
        evidence: Evidence,
        wrong: Floats,
        meant: Floats,
        filler: GapFiller,
    ) -> Self:
        order, place = best_first(ranking.site_of, meant)
        best, sure = order[place == 0], np.zeros(len(wrong))
        # A masked model has nothing to add on letter case.
        is_case = ranking.candidates.origin[best] == Origin.CASE
        sure[ranking.site_of[best]] = np.where(is_case, np.inf, meant[best])
        is_open = (wrong >= OPEN_FROM) & (sure > 0) & (wrong * sure < SETTLED_FROM)
        is_asked = (place == 0) | ((place < RIVALS) & (meant[order] >= WORTH_ASKING))
        sites, rows = np.flatnonzero(is_open), order[is_asked & is_open[ranking.site_of[order]]]
        site_of = sites.searchsorted(ranking.site_of[rows])
        opinion = _opinion(passage, ranking, rows, site_of, filler)
        site = np.column_stack([_logit(wrong[sites]), evidence.site[sites]])
        candidate = np.column_stack([_logit(meant[rows]), opinion, evidence.candidate[rows]])
        return cls(
            sites, rows, Evidence(site.astype(np.float32), candidate.astype(np.float32), site_of)
        )

    def revise(self, decision: Decision, ranking: Ranking, wrong: Floats, meant: Floats) -> None:
        wrong[self.sites], meant[self.rows] = decision.judge(
            self.evidence, *self.priors(self.evidence)
        )
        meant /= np.maximum(np.bincount(ranking.site_of, meant), 1)[ranking.site_of]

    @staticmethod
    def priors(evidence: Evidence) -> tuple[Floats, Floats]:
        """The first decision's log odds, to which the second only adds."""
        return evidence.site[:, 0], evidence.candidate[:, 0]


def _opinion(
    passage: Passage, ranking: Ranking, rows: Ints, site_of: Ints, filler: GapFiller
) -> Floats:
    """[candidate, feature]"""
    candidates, text, gaps = ranking.candidates[rows], passage.tokens.text, list[Gap]()
    phrases = candidates.texts(passage.lexicon, cased=True)
    for start, end, phrase in zip(candidates.start, candidates.end, phrases, strict=True):
        opens, closes = (edge[start] for edge in passage.paragraph)
        low, high = passage.span(max(opens + 1, start - _REACH), min(closes, end + _REACH))
        begin, stop = passage.span(start, end)
        parts = (
            text[max(low, begin - 200) : begin],
            text[begin:stop][:60],
            text[stop : min(high, stop + 200)],
        )
        left, typed, right = (_SPACES.sub(" ", part).replace("’", "'") for part in parts)
        space = " " * left.endswith(" ")
        gaps += (Gap(left.rstrip(), space + p, right) for p in (typed, match_case(typed, phrase)))
    typed_scores, intended = filler.fill(gaps).reshape(-1, 2, 4).transpose(1, 2, 0)
    gain = intended[0] - typed_scores[0]
    score = gain - candidates.cost
    order, place = best_first(site_of, score)
    ranked = np.full((2, site_of.max(initial=-1) + 1), -30.0)
    for n in 0, 1:
        ranked[n, site_of[order[place == n]]] = score[order[place == n]]
    lead = score - np.where(score == ranked[0, site_of], ranked[1, site_of], ranked[0, site_of])
    shortfalls = intended[0] - intended[2], typed_scores[0] - typed_scores[2]
    both = gain + ranking.gain[rows]
    return np.column_stack(
        [gain, score, lead, both, both / 2 - candidates.cost, *shortfalls, *intended, *typed_scores]
    )


def _logit(probabilities: Floats) -> Floats:
    clipped = np.clip(probabilities, 1e-4, 1 - 1e-4)
    logits: Floats = np.log(clipped / (1 - clipped))
    return logits
