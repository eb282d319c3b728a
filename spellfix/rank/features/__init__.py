"""What each round of decision is told. A feature is a named column, of sites or of candidates.

The thresholds for staying open were tuned on the labelled training errors, to lose few of them.
"""

import numpy as np

from spellfix.candidates.proposals import Origin
from spellfix.lm import LanguageModel
from spellfix.lm.protocol import GapFiller
from spellfix.networks.denoiser import Denoiser
from spellfix.rank.features.candidates import candidate_features
from spellfix.rank.features.denoiser import denoiser_features
from spellfix.rank.features.letters import against_new_word, likeness, plausibility
from spellfix.rank.features.masked import masked_features
from spellfix.rank.features.sites import site_features
from spellfix.rank.scores import ScoredSites

# A site goes on to the next round if it is this likely to be an error, unless its fix is already
# very likely to be both needed and right. The first round knows least of unknown words.
OPEN_FROM, OPEN_IF_KNOWN, SETTLED_FROM = 0.02, 0.05, 0.99
OPEN_IF_THOROUGH, OPEN_IF_DEEP = 0.01, 0.003


def add_ranking(sites: ScoredSites) -> None:
    """Add what the detector, the noisy channel, the lexicon and the document say, for all sites."""
    sites.site_features |= site_features(sites)
    sites.candidate_features |= candidate_features(sites)


def add_denoiser_and_letters(
    sites: ScoredSites, model: Denoiser, letters: LanguageModel, is_thorough: bool = False
) -> None:
    """Add the denoiser's scores and what the spelling says, for the sites still in doubt."""
    if_known = OPEN_IF_THOROUGH if is_thorough else OPEN_IF_KNOWN
    least = np.where(sites.batch.unknown[sites.ranking.sites], min(OPEN_FROM, if_known), if_known)
    is_open = (sites.p_error >= least) & (sites.p_fix < SETTLED_FROM)
    sites.narrow(is_open, most=6, least_likely=0.001)
    of_sites, of_candidates = denoiser_features(sites, model)
    batch, ranking, stats = sites.batch, sites.open, sites.stats
    of_sites |= plausibility(batch, ranking, stats, letters)
    of_candidates |= likeness(batch, ranking, stats)
    of_candidates |= against_new_word(batch, ranking, of_sites["letters total"])
    sites.site_features |= of_sites
    sites.candidate_features |= of_candidates


def add_masked_model(sites: ScoredSites, model: GapFiller) -> None:
    """Add a pretrained model's scores, for the sites still in doubt. It cannot help with case."""
    best, p_fix = sites.best, sites.p_fix
    p_fix[sites.ranking.site_of[best[sites.ranking.candidates.origin[best] == Origin.CASE]]] = 0
    is_open = (sites.p_error >= OPEN_IF_DEEP) & (p_fix > 0) & (p_fix < SETTLED_FROM)
    sites.narrow(is_open, most=4, least_likely=0.003)
    sites.carry_over()  # There are few examples of this round, so it only corrects the last.
    sites.candidate_features |= masked_features(sites, model)
