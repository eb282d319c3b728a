"""Turn the decision's numbers back into text: one doubt for each error, with its suggestions."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

import numpy as np

from spellfix.arrays import Floats, Ints
from spellfix.candidates.passage import Passage
from spellfix.candidates.proposals import Origin
from spellfix.lexicon import Flag
from spellfix.rank.noisy_channel import Ranking
from spellfix.rank.summary import Summary
from spellfix.text.casing import match_case
from spellfix.text.edits import Edit
from spellfix.types import Explanation, Kind, Reason, Suggestion

FAINTEST = 0.02  # Any known word might be a slip. Below this, saying so is noise.
MOST_SUGGESTIONS = 5
ALSO_RIGHT = {"that that", "had had", "can not"}  # Only grammar or style could tell otherwise.
WORTH_OFFERING = 0.02  # If not even the best candidate is this likely, the word gets no suggestion.

_KINDS = {
    Origin.CASE: Kind.CASE,
    Origin.APOSTROPHE: Kind.APOSTROPHE,
    Origin.SPLIT: Kind.JOIN,  # The fix for a join is a split, and the other way round.
    Origin.JOIN: Kind.SPLIT,
    Origin.SPACE: Kind.SPLIT,
    Origin.DOUBLED: Kind.DOUBLED,
}


class Standing(Enum):
    """What the lexicon says of a doubted word."""

    MISSPELLING = auto()  # a listed one, which is near its fix
    UNKNOWN = auto()
    KNOWN = auto()


@dataclass(frozen=True)
class Doubt:
    """A finding before it has its place in a document: offsets are into the passage's text."""

    start: int
    end: int
    kind: Kind
    confidence: float
    suggestions: tuple[Suggestion, ...]
    oddities: tuple[str, ...] = ()  # its words that could as well be names in a program
    scores: tuple[tuple[float, float], ...] = ()  # [suggestion] as in a `Reason`
    # The rule for automatic fixes weighs the rest.
    standing: Standing = Standing.KNOWN
    uses: int = 1  # in how many settings its document uses the word
    has_ordinary_fix: bool = True  # It is not offensive, nor a term that only this document has.
    is_calibrated: bool = True  # The probabilities come from the models that they were fitted to.


@dataclass(frozen=True)
class Verdicts:
    passage: Passage
    ranking: Ranking
    summary: Summary
    wrong: Floats  # [site]
    meant: Floats  # [candidate]

    def doubts(self, min_confidence: float) -> list[Doubt]:
        """Where two overlap, or are rival readings of one oddity, the surer wins."""
        return self._from(min_confidence)._doubts()

    def explanations(self) -> Iterator[Explanation]:
        return self._from(0)._explanations()

    def best_guess(self, site: int) -> str:
        """In lower case; empty if there is none."""
        return next((self._texts[row].lower() for row in self._rows(site)), "")

    def _from(self, min_confidence: float) -> "Verdicts":
        """Only the sites that are worth putting into words."""
        unknown = self.passage.unknown[self.ranking.sites]
        line = np.where(unknown, min_confidence, max(min_confidence, FAINTEST))
        is_kept = self.wrong.round(3) >= line
        sites, rows = np.flatnonzero(is_kept), np.flatnonzero(is_kept[self.ranking.site_of])
        ranking = self.ranking.narrowed(sites, rows)
        return replace(self, ranking=ranking, wrong=self.wrong[sites], meant=self.meant[rows])

    def _doubts(self) -> list[Doubt]:
        unknown = self.passage.unknown[self.ranking.sites]
        covered: set[int] = set()
        explained: set[int] = set()
        doubts = []
        for site in np.argsort(-self.wrong, kind="stable").tolist():
            token, rows = int(self.ranking.sites[site]), self._rows(site)
            if unknown[site]:
                rows = [row for row in rows if covered.isdisjoint(self._tokens(row))]
                rows = rows if rows and self.meant[rows[0]] >= WORTH_OFFERING else []
            elif token in explained and self.ranking.candidates.origin[rows[0]] != Origin.CASE:
                continue
            tokens = self._tokens(rows[0]) if rows else range(token, token + 1)
            typed = " ".join(self.passage.key[tokens.start : tokens.stop])
            if covered.isdisjoint(tokens) and typed not in ALSO_RIGHT:
                doubts.append(self._doubt(site, tokens, rows))
                covered.update(tokens)
                if not unknown[site] and doubts[-1].kind is not Kind.CASE:
                    explained.update((tokens.start - 1, tokens.stop))
        return doubts

    def _explanations(self) -> Iterator[Explanation]:
        text, candidates = self.passage.tokens.text, self.ranking.candidates
        for site in range(len(self.wrong)):
            reasons = []
            for row in self._rows(site):
                start, end, intended = self._edit(row)
                origin = Origin(candidates.origin[row]).name.lower()
                scores = *self._scores[row], round(float(self.meant[row]), 4)
                reasons.append(Reason(start, end, text[start:end], intended, origin, *scores))
            start, end = self.passage.span(self.ranking.sites[site], self.ranking.sites[site] + 1)
            yield Explanation(start, end, text[start:end], float(self.wrong[site]), tuple(reasons))

    def _rows(self, site: int) -> list[int]:
        """A site's candidates, best first."""
        start, end = self.ranking.site_of.searchsorted([site, site + 1]).tolist()
        return sorted(range(start, end), key=lambda row: -self.meant[row])

    def _tokens(self, row: int) -> range:
        return range(self.ranking.candidates.start[row], self.ranking.candidates.end[row])

    def _doubt(self, site: int, tokens: range, rows: list[int]) -> Doubt:
        """The best candidate sets the span. Others are offered if they lie within it."""
        passage, candidates = self.passage, self.ranking.candidates
        text, (start, end) = passage.tokens.text, passage.span(tokens.start, tokens.stop)
        offers: dict[str, int] = {}
        for row in rows:
            edit = self._edit(row)
            if start <= edit.start and edit.end <= end:
                offer = text[start : edit.start] + edit.text + text[edit.end : end]
                offers.setdefault(offer, row)
        token = int(self.ranking.sites[site])
        origin = Origin(candidates.origin[rows[0]]) if rows else Origin.EDIT
        kind = _KINDS.get(origin, Kind.NONWORD if passage.unknown[token] else Kind.REALWORD)
        is_offensive = bool(rows) and passage.lexicon.has(candidates.first[rows[0]], Flag.OFFENSIVE)
        best = list(offers.items())[:MOST_SUGGESTIONS]
        suggestions = tuple(Suggestion(o, round(float(self.meant[row]), 4)) for o, row in best)
        scores = tuple(self._scores[row] for _, row in best)
        confidence = round(float(self.wrong[site]), 3)
        oddities = tuple(passage.key[token] for token in tokens if passage.is_odd(token))
        return Doubt(
            start,
            end,
            kind,
            confidence,
            suggestions,
            oddities,
            scores,
            standing=self._standing(token, origin),
            uses=int(self._uses[site]),
            has_ordinary_fix=origin is not Origin.TERM and not is_offensive,
        )

    def _standing(self, token: int, origin: Origin) -> Standing:
        is_listed = self.passage.lexicon.has(self.passage.entry[token], Flag.MISSPELLING)
        if is_listed and origin <= Origin.EDIT:
            return Standing.MISSPELLING
        return Standing.UNKNOWN if self.passage.unknown[token] else Standing.KNOWN

    @cached_property
    def _uses(self) -> Ints:
        """[site] In how many settings its document uses the word."""
        passage, sites = self.passage, self.ranking.sites
        return self.summary.uses(passage.identity[sites], passage.document[sites])

    def _edit(self, row: int) -> Edit:
        """A candidate as this writer would have typed it: same capitals, same apostrophe."""
        tokens = self._tokens(row)
        start, end = self.passage.span(tokens.start, tokens.stop)
        typed = self.passage.tokens.text[start:end]
        intended = match_case(typed, self._texts[row])
        is_curly = self.summary.curly[self.passage.document[tokens.start]] > 0
        if "’" in typed or ("'" not in typed and is_curly):
            intended = intended.replace("'", "’")
        return Edit(start, end, intended)

    @cached_property
    def _scores(self) -> list[tuple[float, float]]:
        """Each candidate's, from the channel and from the language model."""
        channel, language = 0 - self.ranking.candidates.cost, self.ranking.gain
        return list(zip(channel.tolist(), language.tolist(), strict=True))

    @cached_property
    def _texts(self) -> list[str]:
        return self.ranking.candidates.texts(self.passage.lexicon, cased=True)
