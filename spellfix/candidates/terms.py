"""A document's own names and jargon, as candidates for the unknown words one slip from them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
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
    found = []
    for document, tokens_of in places.items():
        keys, forms = list(tokens_of), terms.forms[document]
        lower = [form.lower() for form in forms]
        distances = cdist(keys, lower, scorer=OSA.distance, score_cutoff=1, dtype=np.int8)
        for row, column in np.argwhere(distances == 1).tolist():
            if not (inflects(keys[row], lower[column]) or batch.lexicon.knows(lower[column])):
                found += [(token, forms[column]) for token in tokens_of[keys[row]]]
    site = np.array([token for token, _ in found], int)
    forms, form_of = distinct([form for _, form in found])
    rows = Proposals.of(Origin.TERM, len(batch.lexicon.entries) - 1 + form_of)
    if found:
        batch = batch.with_terms(forms)
        steps = channel.steps(batch.key[site].tolist(), rows.texts(batch.lexicon))
        rows = replace(rows, letter_cost=steps)
    return batch, Candidates.at(rows, site, site, site + 1)
