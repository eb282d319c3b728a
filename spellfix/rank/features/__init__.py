"""What each round of decision is told. A feature is a named column, of sites or of candidates.

The thresholds for staying open were tuned on the development sentences, for speed at no loss in F1.
"""

import numpy as np

from spellfix.candidates.proposals import Origin
from spellfix.lm import LanguageModel
from spellfix.lm.cloze import ClozeModel
from spellfix.lm.protocol import GapFiller
from spellfix.rank.features.candidates import candidate_features
from spellfix.rank.features.cloze import cloze_features
from spellfix.rank.features.letters import likeness, plausibility
from spellfix.rank.features.masked import masked_features
from spellfix.rank.features.sites import site_features
from spellfix.rank.scores import ScoredSites

OPEN_FROM = 0.02  # A site that is this likely to be an error goes on to the next round.
SETTLED_FROM = 0.985  # A fix that is this likely to be right is not worth a masked model's time.


def add_ranking(sites: ScoredSites) -> None:
    """Add the noisy channel's scores, and what the lexicon and the document say, for all sites."""
    sites.site_features |= site_features(sites.batch, sites.ranking, sites.stats)
    sites.candidate_features |= candidate_features(sites.batch, sites.ranking)


def add_cloze_and_letters(sites: ScoredSites, cloze: ClozeModel, letters: LanguageModel) -> None:
    """Add the cloze model's scores and what the spelling says, for the sites still in doubt."""
    sites.narrow(sites.p_error >= OPEN_FROM, most=6, least_likely=0.001)
    of_sites, of_candidates = cloze_features(sites, cloze)
    sites.site_features |= of_sites | plausibility(sites.batch, sites.open, letters)
    sites.candidate_features |= of_candidates | likeness(sites.batch, sites.open, sites.stats)


def add_masked_model(sites: ScoredSites, model: GapFiller) -> None:
    """Add a pretrained model's scores, for the sites still in doubt. It cannot help with case."""
    best, ranking, p_fix = sites.best, sites.ranking, np.zeros(len(sites.p_error))
    is_case = ranking.candidates.origin[best] == Origin.CASE
    p_fix[ranking.site_of[best]] = np.where(is_case, 0, sites.p_intended[best])
    is_open = (sites.p_error >= OPEN_FROM) & (p_fix > 0) & (sites.p_error * p_fix < SETTLED_FROM)
    sites.narrow(is_open, most=3, least_likely=0.01)
    sites.carry_over()  # There are few examples of this round, so it only corrects the last.
    sites.candidate_features |= masked_features(sites, model)
