"""The sites of a passage, decided in rounds. Each gathers dearer evidence on fewer of them."""

import numpy as np

from spellfix.arrays import Bools, Floats, Ints, best_first
from spellfix.candidates.passage import Passage
from spellfix.rank.decision import Decision, Evidence, Features, shared_out
from spellfix.rank.noisy_channel import Ranking
from spellfix.rank.summary import Summary


class Inquiry:
    def __init__(self, passage: Passage, summary: Summary, ranking: Ranking) -> None:
        self.passage, self.summary, self.ranking = passage, summary, ranking
        self.wrong = np.full(len(ranking.sites), 0.5)  # [site] P(error)
        self.meant = np.full(len(ranking.site_of), 0.5)  # [candidate] P(meant | error)
        # What is still open, as a ranking of its own and as indexes into the whole.
        self.open = ranking
        self.sites, self.rows = np.arange(len(self.wrong)), np.arange(len(self.meant))
        # The evidence. A decision adds to the first feature, which is log odds.
        self.of_sites: Features = {"odds": np.zeros(len(self.sites))}
        self.of_candidates: Features = {"odds": np.zeros(len(self.rows))}

    @property
    def evidence(self) -> Evidence:
        return Evidence.of(self.of_sites, self.of_candidates, self.open.site_of)

    @property
    def best(self) -> Ints:
        """The likeliest candidate of each site that has any."""
        order, place = best_first(self.ranking.site_of, self.meant)
        best: Ints = order[place == 0]
        return best

    def decide(self, decision: Decision) -> None:
        """A candidate that was dropped stays behind those that were heard."""
        site_of = self.ranking.site_of
        self.wrong[self.sites], meant = decision.judge(self.evidence)
        least = np.full(len(self.wrong), np.inf)
        np.minimum.at(least, site_of[self.rows], meant)
        self.meant = np.minimum(self.meant, least[site_of] / 2)
        self.meant[self.rows] = meant
        self.meant = shared_out(self.meant, site_of)

    def settle(self, is_meant: Bools) -> None:
        """These candidates are certain, whatever was decided."""
        sites = self.ranking.site_of[is_meant]
        self.meant[np.isin(self.ranking.site_of, sites)] = 0
        self.wrong[sites] = self.meant[is_meant] = 1

    def carry_over(self) -> None:
        """Have the next decision start from the last one's odds, and not afresh."""
        self.of_sites["odds"] = _logit(self.wrong[self.sites])
        self.of_candidates["odds"] = _logit(self.meant[self.rows])

    def narrow(self, is_open: Bools, rivals: int, worth_hearing: float) -> None:
        """Go on with these sites, each with its best candidate and a few likely rivals."""
        order, place = best_first(self.open.site_of, meant := self.meant[self.rows])
        is_heard = (place == 0) | ((place < rivals) & (meant[order] >= worth_hearing))
        sites, rows = np.flatnonzero(is_open[self.sites]), np.sort(order[is_heard])
        rows = rows[is_open[self.sites][self.open.site_of[rows]]]
        self.open = self.open.narrowed(sites, rows)
        self.sites, self.rows = self.sites[sites], self.rows[rows]
        self.of_sites = {name: column[sites] for name, column in self.of_sites.items()}
        self.of_candidates = {name: column[rows] for name, column in self.of_candidates.items()}


def _logit(probabilities: Floats) -> Floats:
    clipped = np.clip(probabilities, 1e-4, 1 - 1e-4)
    logits: Floats = np.log(clipped / (1 - clipped))
    return logits
