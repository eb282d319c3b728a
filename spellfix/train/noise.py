"""The errors that the networks learn to find, as rules from intended tokens to typed ones.

A rule's chance is far above the true one, so that each batch holds many errors. The chances are
evened out, so that rare slips are seen often enough to learn. The decision restores the true rates.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

import numpy as np

from spellfix.arrays import Bools, Columns, Floats, Ints
from spellfix.candidates.proposals import ProposalTable
from spellfix.english.inflection import inflects, plural
from spellfix.lexicon import Flag, Lexicon
from spellfix.lm.vocabulary import NAME
from spellfix.networks.denoiser import Repair
from spellfix.networks.inputs import (
    ENDING_SIZES,
    NetworkVocabulary,
    ending_class,
    starts_with_vowel,
)
from spellfix.text.tokens import POSSESSIVE, is_word
from spellfix.train import slips
from spellfix.train.corpus import Corpus
from spellfix.train.sources import Pair

WORDS, ENDING_CLASSES = 32_000, 764  # With the special tokens, these fill 2¹⁵ ids.
NOTHING = -1  # stands for no word
RATE = 0.13  # the share of tokens that get an error, before the limits below
MOST_CHANCE = 0.35  # that one word or pair gets an error
MOST_ODDS = 1.0  # that a typed word of the vocabulary is an error
COMMON_PAIRS, PAIRS_SAMPLED = 100_000, 30_000_000
_DISPENSABLE = "a an the to of is are that for in it be , .".split()

Phrase = tuple[str, ...]


class Slip(NamedTuple):
    """One way to type a phrase, with its weight among the slips of its kind."""

    intended: Phrase
    typed: Phrase
    weight: float


@dataclass(frozen=True)
class NoiseRules(Columns):
    """A table of errors, with a row for each rule, in order of key."""

    key: Ints  # the intended word or words, by `pair_key`
    chance: Floats
    typed: Ints  # [rule, 2] words, padded with `NOTHING`
    typed_vowel: Bools  # [rule, 2]
    repair: Ints


def pair_key(first: Any, second: Any) -> Any:
    """Return one number for two word ids, whether they are in numpy or PyTorch."""
    return (first << 20) + second + 1


def network_vocabulary(corpus: Corpus, lexicon: Lexicon) -> NetworkVocabulary:
    """Choose the commonest known words and marks, and the commonest endings of all other words."""
    uses, endings = Counter[str](), Counter[str]()
    counts, keys = corpus.weighted_uses.astype(int).tolist(), [f.lower() for f in corpus.forms]
    known = lexicon.has(lexicon.find(keys), Flag.KNOWN)
    for key, count, is_known in zip(keys, counts, known, strict=True):
        if is_known or not is_word(key):
            uses[key] += count
    words = {key for key, _ in uses.most_common(WORDS)}
    for form, count in zip(corpus.forms, counts, strict=True):
        if form.islower() and form not in words:
            endings.update({ending_class(form, size): count for size in ENDING_SIZES})
    classes = [name for name, _ in endings.most_common(ENDING_CLASSES + 2)]
    return NetworkVocabulary.build([NAME, *words, *classes])


def word_shares(corpus: Corpus, vocabulary: NetworkVocabulary) -> Floats:
    """Return the share of the networks' reading that each of their words makes up."""
    uses = 1 + np.bincount(vocabulary.encode(corpus.forms), corpus.weighted_uses, len(vocabulary))
    shares: Floats = uses / uses.sum()
    return shares


class NoiseBuilder:
    """Lists the slips of each kind, and gives each kind its share of the errors."""

    def __init__(self, corpus: Corpus, vocabulary: NetworkVocabulary) -> None:
        self._vocabulary, self._random = vocabulary, Random(0)
        word_of = vocabulary.encode(corpus.forms)
        names = vocabulary.words(np.arange(len(vocabulary)))
        # The share of the text that each token and each common pair of tokens makes up.
        self._share: dict[Phrase, float] = {
            (name,): n for name, n in zip(names, word_shares(corpus, vocabulary), strict=True)
        }
        self._words = {name: self._share[name,] for name in names if is_word(name)}
        starts = np.arange(0, len(corpus.stream) - 1, 1 + len(corpus.stream) // PAIRS_SAMPLED)
        keys = pair_key(word_of[corpus.stream[starts]], word_of[corpus.stream[starts + 1]])
        keys, counts = np.unique(keys, return_counts=True)
        is_owner = keys == pair_key(keys >> 20, vocabulary.encode([POSSESSIVE]))
        is_owner |= keys == pair_key(keys >> 20, vocabulary.encode(["'"]))
        kept = np.union1d(np.argsort(-counts, kind="stable")[:COMMON_PAIRS], is_owner.nonzero())
        self._pairs = {
            (names[key >> 20], names[key % (1 << 20) - 1]): count / len(starts)
            for key, count in zip(keys[kept].tolist(), counts[kept].tolist(), strict=True)
        }
        self._share.update(self._pairs.items())

    def build(
        self,
        lexicon: Lexicon,
        table: ProposalTable,
        confusions: Mapping[Pair, float],
        rules: slips.Choices,
    ) -> NoiseRules:
        """Return the rules. The kinds are mixed like labelled errors, but with fewer non-words."""
        articles = [Slip(("a",), ("an",), 1), Slip(("an",), ("a",), 1)]
        recorded = (
            Slip(tuple(pair.intended.split()), (pair.typed,), weight**0.7)
            for pair, weight in confusions.items()
        )
        return self._rules(
            (22, recorded, None),
            (36, self._neighbours(lexicon, table), None),
            (1.5, articles, None),
            (20, self._non_words(rules), None),
            (3, self._lost_apostrophes(), None),
            (1.5, self._false_possessives(), None),
            (2.5, (Slip((w,), (w, w), f**0.8) for w, f in self._words.items()), Repair.DELETE),
            (3, self._compounds_apart(), None),
            (0.5, self._stray_spaces(), None),
            (3, self._run_together(), None),
            # These are faults of grammar. The networks must learn not to blame the spelling.
            (4, self._other_inflections(), Repair.KEEP),
            (3, (Slip((w,), (), self._share.get((w,), 0)) for w in _DISPENSABLE), Repair.KEEP),
        )

    def _neighbours(self, lexicon: Lexicon, table: ProposalTable) -> Iterator[Slip]:
        """Yield every slip onto another word that the checker can propose to mend."""
        ids = lexicon.having(Flag.LOWER)
        owner, rows = table.of(ids)
        owner, rows = owner[rows.second < 0], rows[rows.second < 0]
        odds = (lexicon.log_frequency(ids[owner]) / 5 - rows.cost / 2).tolist()
        pairs = zip(lexicon.keys(ids[owner]), lexicon.keys(rows.first), odds, strict=True)
        for typed, meant, log_odds in pairs:
            yield Slip((meant,), (typed,), self._words.get(meant, 0) ** 0.75 * np.exp(log_odds))

    def _non_words(self, rules: slips.Choices) -> Iterator[Slip]:
        for word, share in self._words.items():
            tries = [slips.by_rule(word, rules, self._random) for _ in range(4)]
            tries += [slips.by_finger(word, self._random) for _ in range(4)]
            tries += [word.replace("'", "")] * 4 * ("'" in word)
            for typed in tries:
                if typed and typed not in self._words:
                    yield Slip((word,), (typed,), share**0.75 * min(len(word), 7) ** 1.5)

    def _lost_apostrophes(self) -> Iterator[Slip]:
        for (owner, mark), share in self._pairs.items():
            if mark == POSSESSIVE and (owner in self._words or owner == NAME):
                yield Slip((owner, mark), (NAME if owner == NAME else owner + "s",), share**0.8)
            elif mark == "'" and owner in self._words and owner.endswith("s"):
                yield Slip((owner, mark), (owner,), share**0.8)

    def _false_possessives(self) -> Iterator[Slip]:
        for word in self._words:
            if len(word) > 2 and plural(word) in self._words:
                yield Slip((plural(word),), (word, POSSESSIVE), self._words[plural(word)] ** 0.8)

    def _compounds_apart(self) -> Iterator[Slip]:
        for word, share in self._words.items():
            for halves in ((word[:at], word[at:]) for at in range(1, len(word))):
                rarer = min(self._words.get(half, 0) for half in halves)
                yield Slip((word,), halves, share**0.7 * rarer**0.4)

    def _stray_spaces(self) -> Iterator[Slip]:
        for word, share in self._words.items():
            if len(word) > 2 and word.isalpha():
                at = self._random.randrange(1, len(word))
                yield Slip((word,), (word[:at], word[at:]), share**0.8)

    def _run_together(self) -> Iterator[Slip]:
        """Yield pairs without their space. Those that make a word, as "may be" does, weigh most."""
        for (first, second), share in self._pairs.items():
            if first in self._words and second in self._words:
                weight = share**0.8 * (30 if first + second in self._words else 1)
                yield Slip((first, second), (first + second,), weight)

    def _other_inflections(self) -> Iterator[Slip]:
        for word, share in self._words.items():
            for other in (word + "s", word + "es", word + "d", word + "ed", word[:-1], word[:-2]):
                if other in self._words and inflects(word, other):
                    yield Slip((word,), (other,), min(share, self._words[other]))

    def _rules(self, *kinds: tuple[float, Iterable[Slip], Repair | None]) -> NoiseRules:
        """Make rules from each kind's percentage, slips, and repair if their sizes hide it."""
        by_sizes = {(1, 1): Repair.REPLACE, (2, 1): Repair.SPLIT, (1, 2): Repair.JOIN}
        found, masses, repairs = list[Slip](), list[float](), list[Repair]()
        for percent, listed, repair in kinds:
            usable = [slip for slip in listed if slip.weight and slip.intended in self._share]
            total = sum(slip.weight for slip in usable)
            found += usable
            masses += [RATE * percent / 100 * slip.weight / total for slip in usable]
            repairs += [
                by_sizes[len(slip.intended), len(slip.typed)] if repair is None else repair
                for slip in usable
            ]
        intended, _ = self._encoded([slip.intended for slip in found])
        typed, typed_vowel = self._encoded([slip.typed for slip in found])
        key, typed_key = pair_key(*intended.T), pair_key(*typed.T)
        share = np.array([self._share[slip.intended] for slip in found])
        typed_share = np.array([self._share.get(slip.typed, 1) for slip in found])
        mass = _limited(np.array(masses), typed_key, MOST_ODDS * typed_share)
        chance = _limited(mass, key, MOST_CHANCE * share) / share
        noise = NoiseRules(key, chance, typed, typed_vowel, np.array(repairs))
        return noise[np.argsort(key, kind="stable")]

    def _encoded(self, phrases: list[Phrase]) -> tuple[Ints, Bools]:
        words = [word for phrase in phrases for word in (*phrase, "", "")[:2]]
        ids = np.where([bool(word) for word in words], self._vocabulary.encode(words), NOTHING)
        return ids.reshape(-1, 2), starts_with_vowel(words).reshape(-1, 2)


def _limited(mass: Floats, group: Ints, most: Floats) -> Floats:
    """Scale down each group of rules whose total is over its limit."""
    _, group_of = np.unique(group, return_inverse=True)
    limited: Floats = mass * np.minimum(1, most / np.bincount(group_of, mass)[group_of])
    return limited
