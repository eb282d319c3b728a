"""A document's own names and jargon, as candidates for the unknown words one slip from them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from spellfix.arrays import Ints, distinct
from spellfix.candidates.passage import Passage
from spellfix.candidates.proposals import Origin, Proposals
from spellfix.candidates.sites import Candidates
from spellfix.channel import Channel
from spellfix.text.morphology import inflects


def term_candidates(
    passage: Passage, tokens: Ints, terms: Mapping[int, Sequence[str]], channel: Channel
) -> tuple[Passage, Candidates]:
    """For these tokens, from `terms[document]`. The passage's lexicon grows to hold them."""
    places: dict[int, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for token, document in zip(tokens.tolist(), passage.document[tokens].tolist(), strict=True):
        if document in terms:
            places[document][passage.key[token]].append(token)
    found = []
    for document, tokens_of in places.items():
        keys, forms = list(tokens_of), terms[document]
        lower = [form.lower() for form in forms]
        distances = cdist(keys, lower, scorer=OSA.distance, score_cutoff=1, dtype=np.int8)
        for row, column in np.argwhere(distances == 1).tolist():
            if not (inflects(keys[row], lower[column]) or passage.lexicon.knows(lower[column])):
                found += [(token, forms[column]) for token in tokens_of[keys[row]]]
    site = np.array([token for token, _ in found], int)
    forms, form_of = distinct([form for _, form in found])
    rows = Proposals.of(Origin.TERM, len(passage.lexicon.entries) - 1 + form_of)
    if found:
        passage = passage.with_lexicon(passage.lexicon.with_terms(forms))
        steps = channel.steps(passage.key[site].tolist(), rows.texts(passage.lexicon))
        rows = replace(rows, letter_cost=steps)
    return passage, Candidates.at(rows, site, site, site + 1)
