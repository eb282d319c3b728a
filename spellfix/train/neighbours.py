"""Work out, once, what each common word might be a slip for, and what each listed typo means."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np
from rapidfuzz.distance import OSA
from tqdm import tqdm

from spellfix.arrays import Bools, Ints, best_first
from spellfix.candidates.proposals import Origin, Proposals, ProposalTable
from spellfix.candidates.search import TABULATED_FROM, Found, Indexes, Search, merge
from spellfix.channel import NEVER, STEPS, Channel
from spellfix.english.inflection import inflects
from spellfix.english.sounds import sound_keys
from spellfix.lexicon import ZIPF, Flag, Lexicon
from spellfix.text.tokens import tokenize
from spellfix.train.sources import Pair

RAREST_MEANT = 2.5 * ZIPF  # No context could show that a word was a slip for a rarer one.
WORST_ODDS = -15.0  # ln of P(intended) · P(typed | intended) / P(typed), with no context
MOST_NEIGHBOURS = 16
PRIOR_SLIPS = 3  # This is added to each word's recorded slips, for those that nobody recorded.
HOMOPHONE_COST = 7 * STEPS  # Any homophone is listed, as one in a thousand of its word's slips.
_BATCH = 2000


def build_table(
    lexicon: Lexicon,
    channel: Channel,
    indexes: Indexes,
    pairs: Mapping[Pair, float],
    pronunciations: Mapping[str, list[str]],
) -> ProposalTable:
    """Search for each common word now. Any other string keeps only what is on record for it."""
    typed, recorded = merge([_listed(lexicon, pairs), _homophones(lexicon, pronunciations)])
    search = Search(lexicon, channel, [indexes], ProposalTable.build(typed, recorded))
    known = lexicon.having(Flag.KNOWN)
    common = known[lexicon.entries.frequency[known] >= TABULATED_FROM]
    searched_later = ~np.isin(typed, common)
    found = [(typed[searched_later], recorded[searched_later])]
    for start in tqdm(range(0, len(common), _BATCH), "neighbours", unit="batch"):
        found.append(_neighbours(search, common[start : start + _BATCH]))
    return ProposalTable.build(*merge(found))


def _neighbours(search: Search, ids: Ints) -> Found:
    """Return the few phrases that each of these words is likeliest to be a slip for."""
    lexicon = search.lexicon
    owner, rows = search.propose(lexicon.keys(ids))
    typed = ids[owner]
    odds = rows.log_frequency(lexicon) - rows.cost - lexicon.log_frequency(typed)
    frequency = lexicon.entries.frequency
    rarer_half = np.minimum(frequency[rows.first], frequency[rows.last])
    listed = rows.listed_cost < HOMOPHONE_COST
    likely = (odds > WORST_ODDS) | (rows.origin == Origin.APOSTROPHE)
    likely &= rarer_half >= RAREST_MEANT
    inoffensive = ~lexicon.has(rows.first, Flag.OFFENSIVE)
    kept = np.flatnonzero(inoffensive & _is_slip(lexicon, typed, rows) & (listed | likely))
    order, place = best_first(typed[kept], odds[kept])
    kept = kept[order[place < MOST_NEIGHBOURS]]
    return typed[kept], rows[kept]


def _is_slip(lexicon: Lexicon, typed: Ints, rows: Proposals) -> Bools:
    """Say whether each row is on record, or else is near and differs not by grammar or dialect."""
    words, meant = lexicon.keys(typed), rows.texts(lexicon)
    regional = Flag.NOT_US | Flag.NOT_GB
    either_regional = lexicon.has(typed, regional) | lexicon.has(rows.first, regional)
    pairs = list(zip(words, meant, strict=True))
    distance = np.array([OSA.distance(a, b) for a, b in pairs], int)
    alike = np.array(sound_keys(words), object) == np.array(sound_keys(meant), object)
    grammar = np.array([inflects(a, b) for a, b in pairs], bool)
    near = (distance == 1) | (alike & (distance == 2)) | (rows.origin == Origin.APOSTROPHE)
    variant = either_regional & alike & (rows.origin != Origin.APOSTROPHE)
    is_recorded = (rows.listed_cost < NEVER) & (rows.listed_cost != HOMOPHONE_COST)
    slip: Bools = is_recorded | ((near | (rows.listed_cost < NEVER)) & ~grammar & ~variant)
    return slip


def _listed(lexicon: Lexicon, pairs: Mapping[Pair, float]) -> Found:
    """Return the recorded slips, each costed by its share of its phrase's slips."""
    slips: dict[str, float] = defaultdict(float)
    for pair, weight in pairs.items():
        slips[pair.intended] += weight
    shares = np.array([w / (slips[pair.intended] + PRIOR_SLIPS) for pair, w in pairs.items()])
    phrases = [_tokens(pair.intended) for pair in pairs]
    typed = lexicon.find([pair.typed for pair in pairs])
    first = lexicon.find([phrase[0] if len(phrase) < 3 else "" for phrase in phrases])
    last = lexicon.find([phrase[-1] for phrase in phrases])
    second = np.where([len(phrase) > 1 for phrase in phrases], last, -1)
    usable = (typed >= 0) & lexicon.has(first, Flag.KNOWN) & lexicon.has(last, Flag.KNOWN)
    rows = Proposals.of(Origin.LIST, first, second, np.rint(-np.log(shares) * STEPS))
    return typed[usable], rows[usable]


def _homophones(lexicon: Lexicon, pronunciations: Mapping[str, list[str]]) -> Found:
    by_sound = defaultdict(list)
    ids = lexicon.find(list(pronunciations))
    for id_, phonemes in zip(ids.tolist(), pronunciations.values(), strict=True):
        by_sound[tuple(phonemes)].append(id_)
    pairs = [(a, b) for ids_ in by_sound.values() for a in ids_ for b in ids_ if a != b]
    typed, meant = np.array(pairs, int).reshape(-1, 2).T
    usable = lexicon.has(typed, Flag.LOWER) & lexicon.has(meant, Flag.SUGGESTED)
    return typed[usable], Proposals.of(Origin.SOUND, meant[usable], listed=HOMOPHONE_COST)


def _tokens(phrase: str) -> list[str]:
    if phrase.isalpha():
        return [phrase]
    tokens = tokenize(phrase)
    return [tokens.forms[form] for form in tokens.form[1:-1]]
