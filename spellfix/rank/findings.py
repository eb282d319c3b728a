"""Turn probabilities back into text: one finding for each error, with its suggestions."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from spellfix.candidates.batch import TokenBatch
from spellfix.candidates.proposals import Origin
from spellfix.english import ordinals, phrases
from spellfix.english.dialects import respelled
from spellfix.english.typos import is_plain_typo
from spellfix.lexicon import Flag
from spellfix.rank.scores import ScoredSites
from spellfix.text.casing import Shape, match_case
from spellfix.text.tokens import NUMBER
from spellfix.types import Dialect, Explanation, Kind, Reason, Suggestion

LEAST_FOR_KNOWN = 0.02  # Any known word might be a slip. Below this, it is not worth saying so.
LEAST_FOR_BEST = 0.1  # If not even the best candidate is this likely, the word gets no suggestion.
LEAST_TO_OFFER = 0.003  # Any less likely, and a candidate is junk.
BY_RULE = 0.9  # the confidence in a phrase or an ordinal; a guess, too low for an automatic fix
MOST_SUGGESTIONS = 5
ALSO_RIGHT = {"can not"}  # Only style could tell otherwise.

_RULES = {Kind.DIALECT: "dialect", Kind.REALWORD: "phrase", Kind.NONWORD: "ordinal"}
_KINDS = {
    Origin.CASE: Kind.CASE,
    Origin.APOSTROPHE: Kind.APOSTROPHE,
    Origin.SPLIT: Kind.JOIN,  # The fix for a join is a split, and the other way round.
    Origin.JOIN: Kind.SPLIT,
    Origin.SPACE: Kind.SPLIT,
    Origin.DOUBLED: Kind.DOUBLED,
}


class Standing(Enum):
    """What the lexicon says of a doubtful word."""

    MISSPELLING = auto()  # a listed one, which is near its fix
    UNKNOWN = auto()
    KNOWN = auto()


@dataclass(frozen=True)
class ProseFinding:
    """A finding before it has its place in the source: its offsets are into the prose."""

    start: int
    end: int
    kind: Kind
    confidence: float
    suggestions: tuple[Suggestion, ...]
    rare_words: tuple[str, ...] = ()  # These could as well be names in a program.
    scores: tuple[tuple[float, float], ...] = ()  # [suggestion] as in a `Reason`
    # The rule for automatic fixes weighs the rest.
    standing: Standing = Standing.KNOWN
    uses: int = 1  # in how many contexts its document uses the word
    has_ordinary_fix: bool = True  # It is no offensive word, document's own term or moved space.


def findings(
    sites: ScoredSites, threshold: float, dialect: Dialect | None
) -> list[list[ProseFinding]]:
    """Return each text's findings, in order."""
    batch, found = sites.batch, dict(rule_findings(sites.batch, threshold, dialect))
    if sites.p_error.max(initial=-1).round(3) >= threshold:
        found.update(_Selection(sites, threshold).findings(covered={*map(min, found)}))
    return by_text(batch, found.items())


def by_text(
    batch: TokenBatch, found: Iterable[tuple[range, ProseFinding]]
) -> list[list[ProseFinding]]:
    """Sort findings, each given with its tokens, into a list for each text."""
    lists = [list[ProseFinding]() for _ in batch.texts]
    for tokens, finding in sorted(found, key=lambda pair: pair[0].start):
        lists[batch.document[tokens.start]].append(finding)
    return lists


def rule_findings(
    batch: TokenBatch, threshold: float, dialect: Dialect | None
) -> Iterator[tuple[range, ProseFinding]]:
    """Yield the findings that need no model, each with its tokens."""
    for token, intended, kind, confidence in _by_rule(batch, dialect):
        if confidence >= threshold:
            span, offer = batch.locate(token, token + 1), Suggestion(intended, 1.0)
            yield range(token, token + 1), ProseFinding(*span, kind, confidence, (offer,))


def explanations(sites: ScoredSites, dialect: Dialect | None) -> list[Explanation]:
    """Return every doubtful word of a block, in order, with all its candidates."""
    batch, found = sites.batch, dict(_Selection(sites, 0).explanations())
    for token, intended, kind, confidence in _by_rule(batch, dialect):
        place = *batch.locate(token, token + 1), batch.typed(token, token + 1)
        reason = Reason(*place, intended, _RULES[kind], 0.0, 0.0, 1.0)
        found[token] = Explanation(*place, confidence, (reason,))
    return [found[token] for token in sorted(found)]


def _by_rule(batch: TokenBatch, dialect: Dialect | None) -> Iterator[tuple[int, str, Kind, float]]:
    """Yield what rules find, and no model: each token with its fix, kind and confidence."""
    for token, word in _other_dialect(batch, dialect) if dialect else ():
        yield token, match_case(batch.typed(token, token + 1), word), Kind.DIALECT, 1.0
    is_listed = np.fromiter(map(phrases.by_wrong_word().__contains__, batch.keys), bool)
    for token in is_listed[batch.tokens.form].nonzero()[0].tolist():
        for word in phrases.intended_at(batch.key, token):
            yield token, match_case(batch.typed(token, token + 1), word), Kind.REALWORD, BY_RULE
    tokens, numbers = batch.tokens, batch.where(NUMBER).nonzero()[0]
    spans = np.array([numbers, tokens.start[numbers], tokens.end[numbers]]).T
    for token, start, end in spans.tolist():
        if ordinal := ordinals.mended(tokens.text[start:end]):
            yield token, ordinal, Kind.NONWORD, BY_RULE


def _other_dialect(batch: TokenBatch, dialect: Dialect) -> Iterator[tuple[int, str]]:
    """Yield the tokens that a dialect spells otherwise, except in names such as Pearl Harbor."""
    entry = respelled(dialect, batch.lexicon, batch.entry)
    for token in np.flatnonzero(entry != batch.entry).tolist():
        in_sentence = batch.key[batch.paragraph[1][token] - 1] in (".", "?", "!", ":")
        has_neighbour = batch.is_word[token - 1] or batch.shape[token + 1] == Shape.TITLE
        if not (batch.shape[token] == Shape.TITLE and in_sentence and has_neighbour):
            yield token, batch.lexicon.keys(entry[token : token + 1])[0]


class _Selection:
    """The sites that pass a threshold, with their candidates as strings."""

    def __init__(self, sites: ScoredSites, threshold: float) -> None:
        self._batch, self._stats, ranking = sites.batch, sites.stats, sites.ranking
        is_unknown = self._batch.unknown[ranking.sites]
        least = np.where(is_unknown, threshold, max(threshold, LEAST_FOR_KNOWN))
        is_kept = sites.p_error.round(3) >= least
        kept, rows = np.flatnonzero(is_kept), np.flatnonzero(is_kept[ranking.site_of])
        ranking = ranking.narrowed(kept, rows)
        self._tokens, self._site_of, self._rows = ranking.sites, ranking.site_of, ranking.candidates
        self._p_error, self._p_intended = sites.p_error[kept], sites.p_intended[rows]
        self._texts = self._rows.texts(self._batch.lexicon, cased=True)
        # Each candidate's scores, from the channel and from the language model.
        self._scores = np.column_stack([0 - self._rows.cost, ranking.gain])
        self._uses = self._stats.uses_of(self._batch, self._tokens)

    def findings(self, covered: set[int]) -> Iterator[tuple[range, ProseFinding]]:
        """Yield each with its tokens, unless they are `covered` already, or by a surer finding."""
        for site in np.argsort(-self._p_error, kind="stable").tolist():
            token, rows = int(self._tokens[site]), self._best_first(site)
            rows = [row for row in rows if self._p_intended[row] >= LEAST_TO_OFFER]
            if is_unknown := self._batch.unknown[token]:
                rows = [row for row in rows if covered.isdisjoint(self._replaced(row))]
            rows = rows if rows and self._p_intended[rows[0]] >= LEAST_FOR_BEST else []
            tokens = self._replaced(rows[0]) if rows else range(token, token + 1)
            typed = " ".join(self._batch.key[tokens.start : tokens.stop])
            if (rows or is_unknown) and covered.isdisjoint(tokens) and typed not in ALSO_RIGHT:
                yield tokens, self._finding(site, tokens, rows)
                covered.update(tokens)

    def explanations(self) -> Iterator[tuple[int, Explanation]]:
        for site, token in enumerate(self._tokens.tolist()):
            reasons = tuple(map(self._reason, self._best_first(site)))
            place = *self._batch.locate(token, token + 1), self._batch.typed(token, token + 1)
            yield token, Explanation(*place, float(self._p_error[site]), reasons)

    def _reason(self, row: int) -> Reason:
        span, origin = self._replaced(row), Origin(self._rows.origin[row]).name.lower()
        place = *self._batch.locate(span.start, span.stop), self._batch.typed(span.start, span.stop)
        scores = *self._scores[row].tolist(), self._probability(row)
        return Reason(*place, self._intended(row), origin, *scores)

    def _finding(self, site: int, tokens: range, rows: list[int]) -> ProseFinding:
        """The best candidate sets the span. Others are offered if they lie within it."""
        batch, token = self._batch, int(self._tokens[site])
        text, (start, end) = batch.tokens.text, batch.span(tokens.start, tokens.stop)
        offers: dict[str, int] = {}
        for row in rows:
            low, high = batch.span(self._rows.start[row], self._rows.end[row])
            if start <= low and high <= end:
                offers.setdefault(text[start:low] + self._intended(row) + text[high:end], row)
        best = list(offers.items())[:MOST_SUGGESTIONS]
        origin = Origin(self._rows.origin[rows[0]]) if rows else Origin.EDIT
        is_offensive = bool(rows) and batch.lexicon.has(self._rows.first[rows[0]], Flag.OFFENSIVE)
        standing = Standing.UNKNOWN if batch.unknown[token] else Standing.KNOWN
        if batch.lexicon.has(batch.entry[token], Flag.MISSPELLING) and origin <= Origin.EDIT:
            standing = Standing.MISSPELLING
        kind = _KINDS.get(origin, Kind.NONWORD if batch.unknown[token] else Kind.REALWORD)
        rare_words = [batch.key[each] for each in tokens if batch.is_rare(each)]
        # The lists of misspellings also hold some keywords of programs, such as `creat`.
        is_listed = standing is Standing.MISSPELLING and kind is Kind.NONWORD and bool(rows)
        if is_listed and not is_plain_typo(batch.key[token], self._texts[rows[0]].lower()):
            rare_words.append(batch.key[token])
        return ProseFinding(
            *batch.locate(tokens.start, tokens.stop),
            kind=kind,
            confidence=round(float(self._p_error[site]), 3),
            suggestions=tuple(Suggestion(offer, self._probability(row)) for offer, row in best),
            rare_words=tuple(rare_words),
            scores=tuple(tuple(self._scores[row].tolist()) for _, row in best),
            standing=standing,
            uses=int(self._uses[site]),
            has_ordinary_fix=origin not in (Origin.TERM, Origin.SPACE) and not is_offensive,
        )

    def _best_first(self, site: int) -> list[int]:
        start, end = self._site_of.searchsorted([site, site + 1]).tolist()
        return sorted(range(start, end), key=lambda row: -self._p_intended[row])

    def _replaced(self, row: int) -> range:
        return range(self._rows.start[row], self._rows.end[row])

    def _probability(self, row: int) -> float:
        return round(float(self._p_intended[row]), 4)

    def _intended(self, row: int) -> str:
        """Return a candidate as this writer would type it, with their capitals and apostrophe."""
        tokens = self._replaced(row)
        typed = self._batch.typed(tokens.start, tokens.stop)
        intended = match_case(typed, self._texts[row])
        is_curly = self._stats.curly[self._batch.document[tokens.start]]
        if "’" in typed or ("'" not in typed and is_curly):
            return intended.replace("'", "’")
        return intended
