"""What a pretrained masked model, such as RoBERTa, makes of each candidate and the typed word."""

import re

from spellfix.arrays import lead
from spellfix.lm.protocol import Gap, GapFiller
from spellfix.rank.decision import Features
from spellfix.rank.scores import ScoredSites
from spellfix.text.casing import match_case

_REACH = 20  # tokens of context
_SPACES = re.compile(r"\s+")
_ANSWERS = "fit", "first piece", "best piece", "pieces"


def masked_features(scored: ScoredSites, filler: GapFiller) -> Features:
    ranking, cost = scored.open, scored.open.candidates.cost
    typed, intended = filler.fill(_gaps(scored)).reshape(-1, 2, 4).transpose(1, 2, 0)
    gain = intended[0] - typed[0]
    blend = (gain + scored.candidate_features["denoiser gain"]) / 2
    features = {
        "masked gain": gain,
        "masked score": gain - cost,
        "masked lead": lead(ranking.site_of, gain - cost),
        "masked blended gain": blend,
        "masked blended score": blend - cost,
        "masked blended lead": lead(ranking.site_of, blend - cost),
    }
    for side, answers in ("typed", typed), ("intended", intended):
        named = zip((*_ANSWERS, "shortfall"), (*answers, answers[0] - answers[2]), strict=True)
        features |= {f"masked {side} {name}": column for name, column in named}
    return features


def _gaps(scored: ScoredSites) -> list[Gap]:
    """Return two for each open candidate: as typed, and as intended."""
    batch, candidates = scored.batch, scored.open.candidates
    text, gaps = batch.tokens.text, list[Gap]()
    phrases = candidates.texts(batch.lexicon, cased=True)
    for start, end, phrase in zip(candidates.start, candidates.end, phrases, strict=True):
        opens, closes = (edge[start] for edge in batch.paragraph)
        low, high = batch.span(max(opens + 1, start - _REACH), min(closes, end + _REACH))
        begin, stop = batch.span(start, end)
        parts = (
            text[max(low, begin - 200) : begin],
            text[begin:stop][:60],
            text[stop : min(high, stop + 200)],
        )
        left, typed, right = (_SPACES.sub(" ", part).replace("’", "'") for part in parts)
        space = " " * left.endswith(" ")
        gaps += (Gap(left.rstrip(), space + p, right) for p in (typed, match_case(typed, phrase)))
    return gaps
