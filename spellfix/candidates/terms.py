"""Propose a document's own names and jargon for the unknown words that are one slip from them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from spellfix.arrays import Ints, distinct
from spellfix.candidates.batch import TokenBatch
from spellfix.candidates.proposals import Candidates, Origin, Proposals
from spellfix.channel import Channel
from spellfix.english.inflection import inflects


class Terms(NamedTuple):
    """The unknown words that each document uses often, and the tokens that may be slips of them."""

    forms: Mapping[int, Sequence[str]]  # by document
    suspects: Ints


def term_candidates(
    batch: TokenBatch, terms: Terms, channel: Channel
) -> tuple[TokenBatch, Candidates]:
    """Return the candidates, with a batch whose lexicon has ids for them."""
    tokens = terms.suspects
    places: dict[int, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for token, document in zip(tokens.tolist(), batch.document[tokens].tolist(), strict=True):
        if document in terms.forms:
            places[document][batch.key[token]].append(token)
    found = [
        (token, form)
        for document, tokens_of in places.items()
        for key, form in _one_edit_apart(list(tokens_of), terms.forms[document])
        if not (inflects(key, form.lower()) or batch.lexicon.knows(form))
        for token in tokens_of[key]
    ]
    site = np.array([token for token, _ in found], int)
    forms, form_of = distinct([form for _, form in found])
    rows = Proposals.of(Origin.TERM, len(batch.lexicon.entries) - 1 + form_of)
    if found:
        batch = batch.with_terms(forms)
        steps = channel.steps(batch.keys_of(site), rows.texts(batch.lexicon))
        rows = replace(rows, letter_cost=steps)
    return batch, Candidates.at(rows, site, site, site + 1)


def _one_edit_apart(keys: Sequence[str], forms: Sequence[str]) -> Iterator[tuple[str, str]]:
    lower = [form.lower() for form in forms]
    distances = cdist(keys, lower, scorer=OSA.distance, score_cutoff=1, dtype=np.int8)
    return ((keys[row], forms[column]) for row, column in np.argwhere(distances == 1).tolist())
