"""A last round, for `--deep`: a pretrained masked model's opinion of the sites still open."""

import re

import numpy as np

from spellfix.arrays import lead
from spellfix.candidates.proposals import Origin
from spellfix.lm.protocol import Gap, GapFiller
from spellfix.rank.inquiry import Inquiry
from spellfix.text.casing import match_case

OPEN_FROM, SETTLED_FROM = 0.02, 0.985  # Between these, a site is worth the cost.
RIVALS, WORTH_ASKING = 3, 0.01  # a site's candidates to ask about: how many, and how likely
_REACH = 14  # tokens of context
_SPACES = re.compile(r"\s+")
_ANSWERS = "fit", "first piece", "best piece", "pieces"


def consult(inquiry: Inquiry, filler: GapFiller) -> Inquiry:
    best, whole, sure = inquiry.best, inquiry.ranking, np.zeros(len(inquiry.wrong))
    # A masked model has nothing to add on letter case.
    is_case = whole.candidates.origin[best] == Origin.CASE
    sure[whole.site_of[best]] = np.where(is_case, np.inf, inquiry.meant[best])
    is_open = (inquiry.wrong >= OPEN_FROM) & (sure > 0) & (inquiry.wrong * sure < SETTLED_FROM)
    inquiry.narrow(is_open, RIVALS, WORTH_ASKING)
    inquiry.carry_over()  # There are few examples of this round, so it only corrects the last.

    ranking, cost = inquiry.open, inquiry.open.candidates.cost
    typed, intended = filler.fill(_gaps(inquiry)).reshape(-1, 2, 4).transpose(1, 2, 0)
    gain = intended[0] - typed[0]
    blend = (gain + inquiry.of_candidates["blended gain"]) / 2
    inquiry.of_candidates |= {
        "masked gain": gain,
        "masked score": gain - cost,
        "masked lead": lead(ranking.site_of, gain - cost),
        "masked blended gain": blend,
        "masked blended score": blend - cost,
        "masked blended lead": lead(ranking.site_of, blend - cost),
    }
    for side, answers in ("typed", typed), ("intended", intended):
        named = zip((*_ANSWERS, "shortfall"), (*answers, answers[0] - answers[2]), strict=True)
        inquiry.of_candidates |= {f"masked {side} {name}": column for name, column in named}
    return inquiry


def _gaps(inquiry: Inquiry) -> list[Gap]:
    """Two for each open candidate: as typed, and as intended."""
    passage, candidates = inquiry.passage, inquiry.open.candidates
    text, gaps = passage.tokens.text, list[Gap]()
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
    return gaps
