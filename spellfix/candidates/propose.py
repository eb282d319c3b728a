"""Propose what each token of a batch might have been meant as."""

import re
from dataclasses import replace

import numpy as np

from spellfix.arrays import Bools, Ints, offsets, ranges
from spellfix.candidates.batch import TokenBatch
from spellfix.candidates.proposals import Candidates, Origin, Proposals
from spellfix.candidates.search import COMMON, Search
from spellfix.candidates.terms import Terms, term_candidates
from spellfix.channel import NEVER
from spellfix.english.inflection import possible_plurals
from spellfix.lexicon import Flag
from spellfix.text.casing import Shape

_COLUMNS = re.compile(r"\w(?: *+\t[ \t]*+| {3,}+)\w")


def propose(
    batch: TokenBatch, is_doubted: Bools, terms: Terms, search: Search
) -> tuple[TokenBatch, Candidates]:
    """Return the candidates for the doubted tokens, with a batch whose lexicon has ids for them."""
    is_pair = batch.is_word[:-1] & (batch.is_word | batch.is_possessive)[1:]
    pairs = np.flatnonzero(is_pair & (is_doubted[:-1] | is_doubted[1:]))
    listed = [
        *_respellings(batch, is_doubted, search),
        _recasings(batch),
        *_joins(batch, pairs, search),
        _moved_spaces(batch, pairs),
        _doublings(batch, pairs),
    ]
    batch, own = term_candidates(batch, terms, search.channel)
    return batch, Candidates.concatenate([*listed, own])


def _respellings(batch: TokenBatch, is_doubted: Bools, search: Search) -> list[Candidates]:
    """Propose words that are spelled or sound alike: from a table, or for rare words by search."""
    common = ~batch.unknown & (batch.lexicon.entries.frequency[batch.entry] >= COMMON)
    # A finger does not slip onto an accent, nor onto a rare term of science, which has no entry.
    is_accented = ~np.fromiter(map(str.isascii, batch.keys), bool)[batch.tokens.form]
    is_science = ~batch.lexicon.has(batch.entry, Flag.KNOWN)
    is_meant = ~batch.unknown & (
        is_accented | is_science | batch.lexicon.has(batch.entry, Flag.OWN)
    )
    open_to_doubt = is_doubted & ~is_meant
    found = []
    for ready in True, False:
        tokens = np.flatnonzero(open_to_doubt & (common == ready))
        forms, firsts, form = np.unique(
            batch.tokens.form[tokens], return_index=True, return_inverse=True
        )
        if ready:
            owner, rows = search.table.of(batch.entry[tokens[firsts]])
        else:
            owner, rows = search.cached([batch.tokens.forms[each] for each in forms.tolist()])
        counts = np.bincount(owner, minlength=len(firsts))
        token, row = ranges(offsets(counts)[form], counts[form])
        site = tokens[token]
        found.append(Candidates.at(rows[row], site, site, site + 1))
    return found


def _recasings(batch: TokenBatch) -> Candidates:
    lexicon, entry = batch.lexicon, batch.entry
    slipped = (batch.shape == Shape.SLIPPED) & ~lexicon.has(entry, Flag.OWN)
    site = np.flatnonzero((batch.lacks_capital | slipped) & lexicon.has(entry, Flag.KNOWN))
    typed = [batch.tokens.forms[form] for form in batch.tokens.form[site]]
    site = site[np.array(typed, object) != np.array(lexicon.forms(entry[site]), object)]
    return Candidates.at(Proposals.of(Origin.CASE, entry[site]), site, site, site + 1)


# The channel has no cost for the repairs below, which span two tokens. They are few enough for
# all to reach the decision model, which knows each by its origin.


def _joins(batch: TokenBatch, pairs: Ints, search: Search) -> list[Candidates]:
    """Mend a word or a listed misspelling typed as two, or a plural typed as a possessive."""
    plural = batch.is_possessive[pairs + 1]
    is_own = batch.lexicon.has(batch.entry[pairs], Flag.OWN)
    # Word lists hold many names from code, such as `taskfile`, which prose rightly writes apart.
    joined, lexicon = batch.joined[pairs], batch.lexicon
    is_from_code = lexicon.has(joined, Flag.OWN) & lexicon.has(joined, Flag.LOWER)
    is_from_code &= ~batch.unknown[pairs] & ~batch.unknown[pairs + 1]
    # Two lone letters in lower case are variables, and no acronym.
    is_letter = (batch.tokens.end - batch.tokens.start == 1) & (batch.shape == Shape.LOWER)
    is_from_code |= is_letter[pairs] & is_letter[pairs + 1] & ~lexicon.has(joined, Flag.LOWER)
    splits, owners = pairs[(joined >= 0) & ~is_from_code], pairs[plural & ~is_own]
    plurals = [possible_plurals(key)[way] for way in (0, 1) for key in batch.key[owners]]
    start = np.concatenate([splits, owners, owners])
    origin = np.where(batch.is_possessive[start + 1], Origin.APOSTROPHE, Origin.JOIN)
    ids = np.concatenate([batch.joined[splits], batch.lexicon.find(plurals)])
    misspelt = np.flatnonzero(batch.lexicon.has(ids[: len(splits)], Flag.MISSPELLING))
    owner, listed = search.table.of(ids[misspelt])
    listed = replace(listed, origin=np.full_like(listed.origin, Origin.JOIN))
    is_one = listed.second < 0
    at, listed = splits[misspelt[owner[is_one]]], listed[is_one]
    # A word with another after it is no misspelling of itself.
    is_whole = (listed.first != batch.entry[at]) & (listed.first != batch.entry[at + 1])
    listed = replace(listed, letter_cost=np.full_like(listed.letter_cost, NEVER))
    return [
        _over_pairs(batch, start, Proposals.of(origin, ids)),
        _over_pairs(batch, at[is_whole], listed[is_whole]),
    ]


def _moved_spaces(batch: TokenBatch, pairs: Ints) -> Candidates:
    """Mend a space typed one letter early or late."""
    pairs = pairs[(batch.unknown[pairs] | batch.unknown[pairs + 1]) & batch.is_word[pairs + 1]]
    words = list(zip(batch.key[pairs], batch.key[pairs + 1], strict=True))
    first = batch.lexicon.find([a[:-1] for a, _ in words] + [a + b[0] for a, b in words])
    second = batch.lexicon.find([a[-1] + b for a, b in words] + [b[1:] for _, b in words])
    rows = Proposals.of(Origin.SPACE, first, second)
    return _over_pairs(batch, np.tile(pairs, 2)[second >= 0], rows[second >= 0])


def _doublings(batch: TokenBatch, pairs: Ints) -> Candidates:
    """Mend a word typed twice, unless a wide gap shows that the two are in columns of a table."""
    start = pairs[batch.entry[pairs] == batch.entry[pairs + 1]]
    start = start[
        np.array([not _COLUMNS.search(batch.typed(at, at + 2)) for at in start.tolist()], bool)
    ]
    return _over_pairs(batch, start, Proposals.of(Origin.DOUBLED, batch.entry[start]))


def _over_pairs(batch: TokenBatch, start: Ints, rows: Proposals) -> Candidates:
    """Put the rows that may be offered at each unknown word of the pair, or else at its first."""
    lexicon = batch.lexicon
    fit = np.ones(len(rows), bool)
    for word in rows.first, rows.last:
        fit &= lexicon.has(word, Flag.SUGGESTED) & ~lexicon.has(word, Flag.OFFENSIVE)
    at_second = fit & batch.unknown[start + 1]
    at_first = fit & (batch.unknown[start] | ~at_second)
    return Candidates.concatenate(
        [
            Candidates.at(rows, start + step, start, start + 2)[chosen]
            for step, chosen in enumerate((at_first, at_second))
        ]
    )
