"""A catalogue of the ways writers go wrong, each with its share of the average writer's errors."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from random import Random

import numpy as np

from spellfix.arrays import Bools, Floats
from spellfix.candidates.batch import TokenBatch
from spellfix.candidates.proposals import Origin
from spellfix.candidates.search import TABULATED_FROM, Search
from spellfix.english.inflection import plural
from spellfix.lexicon import Flag
from spellfix.lm import LanguageModel
from spellfix.rank.stats import SHORTEST_TERM, TERM_FROM
from spellfix.text.casing import Shape, match_case
from spellfix.text.tokens import POSSESSIVE, form_of
from spellfix.train import slips
from spellfix.train.sources import Pair, Records

NAME_CARE = 0.35  # Names are misspelt this many times as often as other words.
USUAL = 0.1  # A compound may be left open, if the corpus does so this often for each closed one.

_OTHER_ARTICLE = {"a": "an", "an": "a"}

Slip = Callable[[str, Random], str]


@dataclass(frozen=True)
class ErrorGenerator:
    """One way to go wrong: which tokens it strikes, and what it does to them."""

    kind: str
    chance: Callable[[TokenBatch], Floats]  # [token] in percent of the writer's error rate
    slip: Slip  # from the intended text to the typed
    tokens: int = 1  # how many it takes in


class ErrorCatalogue:
    """Makes the generators from the records of real errors."""

    def __init__(
        self, search: Search, lm: LanguageModel, records: Records, rules: Mapping[Pair, float]
    ) -> None:
        self._search, self._lm, self._records = search, lm, records
        self._rules = slips.by_intended(rules)
        self._ids = search.lexicon.having(Flag.KNOWN)
        frequencies: list[float] = np.exp(search.lexicon.log_frequency(self._ids)).tolist()
        self._frequency = dict(zip(search.lexicon.keys(self._ids), frequencies, strict=True))

    def generators(self) -> list[ErrorGenerator]:
        return [*self._misspellings(), *self._wrong_words(), *self._spacing(), *_miscasing()]

    def _misspellings(self) -> Iterator[ErrorGenerator]:
        sounds = self._records.pronunciations

        def rule(key: str, random: Random) -> str:
            return slips.by_rule(key, self._rules, random)

        def long(key: str) -> float:
            return float(min(len(key), 10) ** 1.5 * (len(key) > 1))

        def hard(key: str) -> float:
            return float(long(key) / max(self._frequency[key], 1e-6) ** 0.25)

        def unfamiliar(key: str) -> float:
            return hard(key) * (len(key) > 3 and key in sounds)

        def by_ear(key: str, random: Random) -> str:
            return slips.by_ear(sounds[key], random)

        def shared(key: str, random: Random) -> str:
            """Prefer a slip that is seen on the web, since people repeat one another's."""
            lexicon, ways = self._search.lexicon, [rule] * 12 + [by_ear] * 4 * (key in sounds)
            ids = lexicon.find(tries := [way(key, random) for way in ways])
            is_slip = (ids >= 0) & ~lexicon.has(ids, Flag.MISSPELLING)
            is_slip &= ~lexicon.has(ids, Flag.KNOWN) | (
                lexicon.entries.frequency[ids] < TABULATED_FROM
            )
            return tries[is_slip.argmax()]

        def recurring(batch: TokenBatch) -> Floats:
            """Strike names and jargon, which the writer's own spelling checker would not know."""
            tokens = batch.tokens
            is_term = np.bincount(tokens.form)[tokens.form] > TERM_FROM
            is_term &= batch.unknown & (tokens.end - tokens.start >= SHORTEST_TERM)
            chance: Floats = 500.0 * is_term
            return chance

        def any_slip(word: str, random: Random) -> str:
            return match_case(word, random.choice((rule, slips.by_finger))(word.lower(), random))

        yield ErrorGenerator("term", recurring, any_slip)
        yield self._of_words("habit", 9, hard, shared)
        yield self._recorded("habit", 15, self._records.misspellings, damping=0.7)
        yield self._of_words("nonword", 11, hard, rule)
        yield self._of_words("nonword", 3.5, unfamiliar, lambda key, r: rule(rule(key, r), r))
        yield self._of_words("nonword", 2.5, unfamiliar, by_ear)
        yield self._of_words("nonword", 10, long, slips.by_finger)
        yield self._of_words("nonword", 0.6, long, lambda _, random: slips.garbled(random))

    def _wrong_words(self) -> Iterator[ErrorGenerator]:
        frequency = self._frequency

        def is_plural(key: str) -> bool:
            regular = len(key) > 3 and plural(key[:-1]) == key and "'" not in key
            return regular and frequency.get(key[:-1], 0) > frequency[key] / 3

        def owner(batch: TokenBatch) -> Floats:
            return np.where(batch.is_word & np.roll(batch.is_possessive, -1), 1200.0, 0)

        def owners(batch: TokenBatch) -> Floats:
            """Strike a plural before an apostrophe and a word, where no quotation is open."""
            is_mark, opens = batch.where("'"), batch.paragraph[0]
            is_first = np.cumsum(is_mark) == np.cumsum(is_mark)[opens]
            ends_in_s = np.array([key.endswith("s") for key in batch.keys])[batch.tokens.form]
            is_owner = ends_in_s & np.roll(is_mark, -1) & np.roll(batch.is_word, -2)
            is_attached = batch.tokens.end == np.roll(batch.tokens.start, -1)
            return np.where(is_owner & is_first & is_attached, 4000.0, 0)

        yield self._recorded("realword", 13, self._records.confusions, damping=0.6)
        yield self._recorded("realword", 8, self._neighbours(), damping=0)
        yield self._of_words(
            "apostrophe", 8, lambda k: "'" in k[1:], lambda k, _: k.replace("'", "")
        )
        yield self._of_words("apostrophe", 1.5, is_plural, lambda key, _: key[:-1] + POSSESSIVE)
        yield self._of_words(
            "article", 1.5, _OTHER_ARTICLE.__contains__, lambda k, _: _OTHER_ARTICLE[k]
        )
        yield ErrorGenerator("apostrophe", owners, lambda word, _: word[:-1], tokens=2)
        yield ErrorGenerator("apostrophe", owner, lambda word, _: word[:-2] + word[-1], tokens=2)
        yield ErrorGenerator("apostrophe", owners, lambda word, _: word + "s", tokens=2)

    def _spacing(self) -> Iterator[ErrorGenerator]:
        frequency, records, seams = self._frequency, self._records, self._seams
        # A phrase is likelier to be run together if that is on record, most of all as a word.
        habitual = {pair.intended: 16 for pair in records.misspellings}
        habitual |= {pair.intended: 300 for pair in records.confusions}

        def unfamiliar_compound(key: str) -> float:
            return (key in self.compounds) / float(max(frequency[key], 1e-6) ** 0.3)

        def at_seam(key: str, random: Random) -> str:
            return slips.spaced(key, random.choice(seams[key]))

        def anywhere(key: str, random: Random) -> str:
            return slips.spaced(key, random.randrange(1, len(key)))

        def pair(batch: TokenBatch) -> Floats:
            """Strike two words, unless the second's capital would make them an identifier."""
            is_name = batch.lexicon.entries.capitalised[batch.entry] > 90
            is_name &= np.roll(batch.is_lower, 1)
            is_lower = batch.is_word & ((batch.shape != Shape.TITLE) | is_name)
            return np.where(batch.is_word & np.roll(is_lower, -1), 1.0, 0)

        def runs_together(batch: TokenBatch) -> Floats:
            phrases = batch.key + " " + np.roll(batch.key, -1)
            return np.where(pair(batch), [habitual.get(phrase, 3) for phrase in phrases], 0)

        yield self._of_words("split", 2, lambda key: key in seams, at_seam)
        yield self._of_words("split", 4, unfamiliar_compound, at_seam)
        yield self._of_words("split", 1, lambda key: len(key) > 3, anywhere)
        yield self._of_words("doubled", 2, lambda k: frequency[k] ** 0.3, lambda k, _: f"{k} {k}")
        yield ErrorGenerator(
            "join", runs_together, lambda words, _: "".join(words.split()), tokens=2
        )
        yield ErrorGenerator("join", lambda batch: 0.4 * pair(batch), slips.moved_space, tokens=2)

    @cached_property
    def compounds(self) -> dict[str, list[int]]:
        """Those seams that have three letters or more on each side."""
        inner = ((k, [at for at in cuts if 2 < at < len(k) - 2]) for k, cuts in self._seams.items())
        return {key: seams for key, seams in inner if seams}

    @cached_property
    def _seams(self) -> dict[str, list[int]]:
        """For each word, the places at which a space would wrongly make two words of it."""

        def stands_alone(part: str) -> bool:
            return self._frequency.get(part, 0) > (2e-5 if len(part) > 2 else 1e-3)

        cuts = [
            (key, at)
            for key in self._frequency
            for at in range(1, len(key) - 1)
            if stands_alone(key[:at]) and stands_alone(key[at:])
        ]
        confused, seams = {pair.intended for pair in self._records.confusions}, defaultdict(list)
        for (key, at), is_usual in zip(cuts, self._are_usual(cuts), strict=True):
            if not is_usual or f"{key[:at]} {key[at:]}" in confused:
                seams[key].append(at)
        return dict(seams)

    def _are_usual(self, cuts: list[tuple[str, int]]) -> Bools:
        """Say whether each word is often written as two, as "web site" is. That is no error."""
        phrases = [word for key, at in cuts for word in (key[:at], key[at:], key)]
        ids = self._lm.vocabulary.encode(phrases).reshape(-1, 3)
        apart, whole = self._lm.log_probs(ids[:, :2]), self._lm.log_probs(ids[:, 2:])[:, 0]
        is_a_phrase = apart[:, 1] > self._lm.log_probs(ids[:, 1:2])[:, 0] + 1
        usual: Bools = is_a_phrase & (apart.sum(axis=1) > whole + np.log(USUAL))
        return usual

    def _of_words(
        self, kind: str, share: float, prone: Callable[[str], float], slip: Slip
    ) -> ErrorGenerator:
        """Return a generator that strikes each word in proportion to how `prone` it is."""
        entries = self._search.lexicon.entries
        weights = np.array([prone(key) for key in self._frequency], float)
        chance = np.zeros(len(entries))
        chance[self._ids] = share * weights / (weights @ list(self._frequency.values()))
        chance[entries.capitals > 1] = 0  # Acronyms and brands have no spelling to get wrong.
        chance[entries.capitals == 1] *= NAME_CARE

        def in_case(word: str, random: Random) -> str:
            typed = slip(form_of(word).lower(), random)
            return match_case(word, typed) if typed else word

        return ErrorGenerator(kind, lambda batch: chance[batch.entry] * batch.is_word, in_case)

    def _recorded(
        self, kind: str, share: float, pairs: Mapping[Pair, float], damping: float
    ) -> ErrorGenerator:
        """Return a generator of recorded slips. Common words have more, so those are damped."""
        choices = slips.by_intended(pairs)

        def prone(key: str) -> float:
            return float(sum(choices.get(key, {}).values()) / self._frequency[key] ** damping)

        return self._of_words(kind, share, prone, lambda key, r: slips.pick(choices[key], r))

    def _neighbours(self) -> dict[Pair, float]:
        """Return the slips that land on real words, which are likelier if those are common."""
        lexicon = self._search.lexicon
        ids = lexicon.having(Flag.LOWER)
        owner, rows = self._search.table.of(ids)
        chosen = (rows.origin >= Origin.EDIT) & (rows.second < 0)
        typed, rows = ids[owner[chosen]], rows[chosen]
        weights = np.exp(lexicon.log_frequency(typed) / 3 - rows.cost).tolist()
        pairs = map(Pair, lexicon.keys(typed), lexicon.keys(rows.first))
        return dict(zip(pairs, weights, strict=True))


def _miscasing() -> Iterator[ErrorGenerator]:
    def proper(batch: TokenBatch) -> Floats:
        """Strike names, and everyday ones most, since those lose their capital most often."""
        usually = batch.lexicon.entries.capitalised[batch.entry] > 90
        name = (batch.shape == Shape.TITLE) & usually
        frequency = np.exp(batch.lexicon.log_frequency(batch.entry))
        chance: Floats = np.minimum(8e5 * frequency, 100) * name
        return chance

    def late_shift(word: str, _: Random) -> str:
        return word[:2].upper() + word[2:] if len(word) > 2 else word

    yield ErrorGenerator("case", proper, lambda word, _: word.lower())
    yield ErrorGenerator("case", lambda batch: 6.0 * (batch.shape == Shape.TITLE), late_shift)
