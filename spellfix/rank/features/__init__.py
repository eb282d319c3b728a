"""What each round of decision is told. A feature is a named column, of sites or of candidates.

The thresholds for staying open were tuned on the labelled training errors, to lose few of them.
"""

import numpy as np

from spellfix.arrays import Bools
from spellfix.candidates.proposals import Origin
from spellfix.lm import LanguageModel
from spellfix.lm.protocol import GapFiller
from spellfix.networks.denoiser import Denoiser
from spellfix.rank.decision import Round
from spellfix.rank.features.candidates import candidate_features
from spellfix.rank.features.denoiser import denoiser_features
from spellfix.rank.features.letters import against_new_word, likeness, plausibility
from spellfix.rank.features.masked import masked_features
from spellfix.rank.features.sites import site_features
from spellfix.rank.features.usage import usage_of_candidates, usage_of_sites
from spellfix.rank.scores import ScoredSites

# A site goes on to the next round if it is this likely to be an error, unless its fix is already
# very likely to be both needed and right. The first round knows least of unknown words.
OPEN_FROM, OPEN_IF_KNOWN, SETTLED_FROM = 0.02, 0.05, 0.99
OPEN_IF_THOROUGH, OPEN_IF_DEEP = 0.01, 0.01


def still_open(sites: ScoredSites, round_: Round, is_thorough: bool) -> Bools:
    """Say which sites a round could help with. The pretrained model cannot help with case."""
    ranking = sites.ranking
    if round_ is Round.SCREEN:
        return np.ones(len(ranking.sites), bool)
    if round_ is Round.RERANK:
        if_known = OPEN_IF_THOROUGH if is_thorough else OPEN_IF_KNOWN
        least = np.where(sites.batch.unknown[ranking.sites], min(OPEN_FROM, if_known), if_known)
        is_open: Bools = sites.p_error >= least
    else:
        best, is_open = sites.best, (sites.p_error >= OPEN_IF_DEEP) & (sites.p_fix > 0)
        is_open[ranking.site_of[best[ranking.candidates.origin[best] == Origin.CASE]]] = False
    return is_open & (sites.p_fix < SETTLED_FROM) if is_open.any() else is_open


def add_ranking(sites: ScoredSites) -> None:
    """Add what the detector, the noisy channel, the lexicon and the document say."""
    sites.site_features |= site_features(sites)
    sites.candidate_features |= candidate_features(sites)


def add_denoiser_and_letters(
    sites: ScoredSites, is_open: Bools, model: Denoiser, letters: LanguageModel
) -> None:
    """Add the denoiser's scores, and what the spelling and the document's own usage say."""
    sites.narrow(is_open, most=6, least_likely=0.001)
    of_sites, of_candidates = denoiser_features(sites, model)
    batch, ranking, stats = sites.batch, sites.open, sites.stats
    of_sites |= plausibility(batch, ranking, letters) | usage_of_sites(batch, ranking, stats)
    of_candidates |= likeness(batch, ranking) | usage_of_candidates(batch, ranking, stats)
    of_candidates |= against_new_word(batch, ranking, of_sites["letters total"])
    sites.site_features |= of_sites
    sites.candidate_features |= of_candidates


def add_masked_model(sites: ScoredSites, is_open: Bools, model: GapFiller) -> None:
    """Add a pretrained model's scores."""
    sites.narrow(is_open, most=4, least_likely=0.003)
    sites.carry_over()  # There are few examples of this round, so it only corrects the last.
    sites.candidate_features |= masked_features(sites, model)
