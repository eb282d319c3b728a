"""Learn the channel's rules from pairs of typed and intended words."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import product

from rapidfuzz.distance import Levenshtein

from spellfix.channel import ALPHABET, LONGEST_GROUP, Channel, marked
from spellfix.train.sources import Pair

LONG_GROUPS = 300  # Only so many groups of three letters are kept, since the table is square.
BACKOFF = 0.3  # No single edit is less likely than this share of the average edit of its sort.
PRIOR_USES = 5  # This is added to each group's uses, so that a rare one's slips count for less.

Rules = dict[Pair, float]  # P(typed group | intended group)


def learn_rules(pairs: Mapping[Pair, float]) -> Rules:
    """Estimate P(β | α) as how often α was typed as β, over how often it was in a misspelt word."""
    slips: dict[Pair, float] = defaultdict(float)
    witnesses: Counter[Pair] = Counter()
    uses: dict[str, float] = defaultdict(float)
    for pair, weight in pairs.items():
        typed, intended = marked(pair.typed), marked(pair.intended)
        for size in range(1, LONGEST_GROUP + 1):
            for start in range(len(intended) - size + 1):
                uses[intended[start : start + size]] += weight
        for rule in dict.fromkeys(_rules_in(typed, intended)):
            slips[rule] += weight
            witnesses[rule] += 1
    seen = (rule for rule, count in witnesses.items() if count > 1)
    return {rule: slips[rule] / (uses[rule.intended] + PRIOR_USES) for rule in seen}


def build_channel(rules: Rules) -> Channel:
    """Keep the rules of the commonest long groups, and allow every single edit."""
    long_groups = Counter(group for rule in rules for group in rule if len(group) == LONGEST_GROUP)
    rare = {group for group, _ in long_groups.most_common()[LONG_GROUPS:]}
    kept = {rule: prob for rule, prob in rules.items() if rare.isdisjoint(rule)}
    for rule, prob in _single_edits(rules):
        kept[rule] = max(kept.get(rule, 0), prob)
    possible = {(rule.typed, rule.intended): prob for rule, prob in kept.items() if prob}
    return Channel.build(possible, ALPHABET)


def _single_edits(rules: Rules) -> Iterator[tuple[Pair, float]]:
    """Yield every substitution, deletion, insertion and swap, seen or not."""
    pairs = list(product(ALPHABET[1:], repeat=2))
    for sort in (
        [Pair(b, a) for a, b in pairs if a != b],
        [Pair("", a) for a in ALPHABET[1:]],
        [Pair(a + b, a) for a, b in pairs],
        [Pair(b + a, a + b) for a, b in pairs],
    ):
        average = sum(rules.get(rule, 0) for rule in sort) / len(sort)
        yield from ((rule, BACKOFF * average) for rule in sort)


def _rules_in(typed: str, intended: str) -> Iterator[Pair]:
    """Yield every short stretch of the two words' alignment that has an edit in it."""
    columns = []
    for op in Levenshtein.opcodes(intended, typed):
        meant, got = intended[op.src_start : op.src_end], typed[op.dest_start : op.dest_end]
        columns += [(got[i : i + 1], meant[i : i + 1]) for i in range(max(len(meant), len(got)))]
    for start in range(len(columns)):
        got = meant = ""
        for typed_letter, intended_letter in columns[start:]:
            got, meant = got + typed_letter, meant + intended_letter
            if max(len(got), len(meant)) > LONGEST_GROUP:
                break
            if meant and got != meant:
                yield Pair(got, meant)
