"""Propose what each token of a batch might have been meant as."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from spellfix.arrays import Bools, Ints
from spellfix.candidates.batch import TokenBatch
from spellfix.candidates.proposals import Candidates, Origin, Proposals
from spellfix.candidates.search import TABULATED_FROM, Search
from spellfix.candidates.terms import Terms, term_candidates
from spellfix.channel import NEVER
from spellfix.english.inflection import possible_plurals
from spellfix.english.possessives import as_possessives
from spellfix.lexicon import ZIPF, Flag

_NONE = np.zeros(0, np.int64)
NO_CANDIDATES = Candidates.at(Proposals.of(0, _NONE), _NONE, _NONE, _NONE)
_RARER_SINGULAR = ZIPF  # A word that is ten times as common as its stem is no plural of it.
_COLUMNS = re.compile(r"\w(?: *+\t[ \t]*+| {3,}+)\w")


def propose(
    batch: TokenBatch, is_doubted: Bools, terms: Terms, search: Search
) -> tuple[TokenBatch, Candidates]:
    """Return the candidates for the doubted tokens, with a batch whose lexicon has ids for them."""
    is_pair = batch.is_word[:-1] & (batch.is_word | batch.is_possessive)[1:]
    # A word that repeats the next, or makes one word with it, may be wrong though it fits.
    is_odd = batch.lexicon.has(batch.joined[:-1], Flag.KNOWN)
    is_odd |= batch.entry[:-1] == batch.entry[1:]
    pairs = (is_pair & (is_odd | is_doubted[:-1] | is_doubted[1:])).nonzero()[0]
    listed = [
        *_respellings(batch, is_doubted, search),
        *_recasings(batch),
        *_joins(batch, pairs, search),
        *_plurals(batch, pairs),
        *_plural_owners(batch),
        *_moved_spaces(batch, pairs),
        *_doublings(batch, pairs),
    ]
    if len(terms.suspects):
        batch, own = term_candidates(batch, terms, search.channel)
        listed.append(own)
    return batch, Candidates.concatenate([NO_CANDIDATES, *listed])


def _respellings(batch: TokenBatch, is_doubted: Bools, search: Search) -> Iterator[Candidates]:
    """Propose words that are spelled or sound alike: from a table, or for rare words by search."""
    tokens = (is_doubted & ~batch.is_deliberate).nonzero()[0]
    frequency = batch.lexicon.entries.frequency[batch.entry[tokens]]
    is_common = ~batch.unknown[tokens] & (frequency >= TABULATED_FROM)
    if len(common := tokens[is_common]):
        owner, rows = search.table.of(batch.entry[common])
        yield Candidates.at(rows, site := common[owner], site, site + 1)
    if len(rare := tokens[~is_common]):
        forms = map(batch.tokens.forms.__getitem__, batch.tokens.form[rare].tolist())
        owner, rows = search.cached(list(forms))
        yield Candidates.at(rows, site := rare[owner], site, site + 1)


def _recasings(batch: TokenBatch) -> Iterator[Candidates]:
    """Propose a known word in its proper case. A user's own word may be typed with odd capitals."""
    lexicon, site = batch.lexicon, batch.is_miscased.nonzero()[0]
    if len(site):
        entry = batch.entry[site]
        is_open = batch.lacks_capital[site] | ~lexicon.has(entry, Flag.OWN)
        site = site[is_open & lexicon.has(entry, Flag.KNOWN)]
        typed = [batch.tokens.forms[form] for form in batch.tokens.form[site]]
        site = site[np.array(typed, object) != np.array(lexicon.forms(batch.entry[site]), object)]
        yield Candidates.at(Proposals.of(Origin.CASE, batch.entry[site]), site, site, site + 1)


# The channel has no cost for the repairs below, which span two tokens. They are few enough for
# all to reach the decision model, which knows each by its origin.


def _joins(batch: TokenBatch, pairs: Ints, search: Search) -> Iterator[Candidates]:
    """Mend a word, or a listed misspelling, that was typed as two."""
    if not len(pairs := pairs[batch.joined[pairs] >= 0]):
        return
    lexicon, tokens, both = batch.lexicon, batch.tokens, np.array([pairs, pairs + 1])
    # Word lists hold many names from code, such as `taskfile`, which prose rightly writes apart.
    # And two lone letters in lower case are variables, and no acronym.
    is_from_code = np.where(
        lexicon.has(batch.joined[pairs], Flag.LOWER),
        lexicon.has(batch.joined[pairs], Flag.OWN) & ~batch.unknown[both].any(axis=0),
        ((tokens.end[both] - tokens.start[both] == 1) & batch.is_lower[both]).all(axis=0),
    )
    pairs = pairs[~is_from_code]
    yield _over_pairs(batch, pairs, Proposals.of(Origin.JOIN, batch.joined[pairs]))
    if len(pairs := pairs[lexicon.has(batch.joined[pairs], Flag.MISSPELLING)]):
        owner, rows = search.table.of(batch.joined[pairs])
        # A word with another after it is no misspelling of itself.
        at = pairs[owner]
        is_new = (rows.first != batch.entry[at]) & (rows.first != batch.entry[at + 1])
        rows = Proposals.of(Origin.JOIN, rows.first, rows.second, rows.listed_cost)
        rows = replace(rows, letter_cost=np.full_like(rows.letter_cost, NEVER))
        yield _over_pairs(batch, at[kept := is_new & (rows.second < 0)], rows[kept])


def _plurals(batch: TokenBatch, pairs: Ints) -> Iterator[Candidates]:
    """Mend a plural that was typed as a possessive."""
    if len(owners := pairs[batch.is_possessive[pairs + 1]]):
        owners = owners[~batch.lexicon.has(batch.entry[owners], Flag.OWN)]
        plurals = [possible_plurals(key)[way] for way in (0, 1) for key in batch.key[owners]]
        rows = Proposals.of(Origin.APOSTROPHE, batch.lexicon.find(plurals))
        yield _over_pairs(batch, np.concatenate([owners, owners]), rows)


def _plural_owners(batch: TokenBatch) -> Iterator[Candidates]:
    """Mend a plural that was given 's. The owner is either the singular, or takes only the mark."""
    owners = (batch.is_lower[:-1] & batch.is_possessive[1:]).nonzero()[0]
    found = [(at, pair) for at in owners.tolist() for pair in as_possessives(batch.key[at])]
    if found:
        start = np.array([at for at, _ in found])
        first, second = batch.lexicon.find([w for _, pair in found for w in pair]).reshape(-1, 2).T
        # Both readings need a singular that is about as common. So "bus's" has neither.
        frequency, typed = batch.lexicon.entries.frequency, batch.entry[start]
        is_singular = (first != typed) & (frequency[first] + _RARER_SINGULAR >= frequency[typed])
        kept = np.isin(start, start[is_singular & batch.lexicon.has(first, Flag.LOWER)])
        yield _over_pairs(batch, start[kept], Proposals.of(Origin.APOSTROPHE, first, second)[kept])


def _moved_spaces(batch: TokenBatch, pairs: Ints) -> Iterator[Candidates]:
    """Mend a space that was typed one letter early or late."""
    pairs = pairs[(batch.unknown[pairs] | batch.unknown[pairs + 1]) & batch.is_word[pairs + 1]]
    if len(pairs):
        words = list(zip(batch.key[pairs], batch.key[pairs + 1], strict=True))
        early = [word for a, b in words for word in (a[:-1], a[-1] + b)]
        late = [word for a, b in words for word in (a + b[0], b[1:])]
        first, second = batch.lexicon.find(early + late).reshape(-1, 2).T
        if (found := (first >= 0) & (second >= 0)).any():
            rows = Proposals.of(Origin.SPACE, first[found], second[found])
            yield _over_pairs(batch, np.concatenate([pairs, pairs])[found], rows)


def _doublings(batch: TokenBatch, pairs: Ints) -> Iterator[Candidates]:
    """Mend a word typed twice, unless a wide gap shows that the two are in columns of a table."""
    doubled = pairs[batch.entry[pairs] == batch.entry[pairs + 1]].tolist()
    start = np.array([at for at in doubled if not _COLUMNS.search(batch.typed(at, at + 2))])
    if len(start):
        yield _over_pairs(batch, start, Proposals.of(Origin.DOUBLED, batch.entry[start]))


def _over_pairs(batch: TokenBatch, start: Ints, rows: Proposals) -> Candidates:
    """Put the rows that may be offered at each unknown word of the pair, or else at its first."""
    lexicon = batch.lexicon
    fit = np.ones(len(rows), bool)
    for word in rows.first, rows.last:
        fit &= lexicon.has(word, Flag.SUGGESTED) & ~lexicon.has(word, Flag.OFFENSIVE)
    at_second = fit & batch.unknown[start + 1]
    at_first = fit & (batch.unknown[start] | ~at_second)
    step, row = np.nonzero([at_first, at_second])
    return Candidates.at(rows[row], start[row] + step, start[row], start[row] + 2)
