"""Suggest what one word may have been meant as, from its context or else from its sound."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import chain

from spellfix.decode.findings import DECODED
from spellfix.pipeline import Pipeline
from spellfix.profiles import Profile
from spellfix.rank.lone import suggest_alone
from spellfix.scanning import scan
from spellfix.text.tokens import form_of, is_word
from spellfix.types import Suggestion


def suggestions(pipeline: Pipeline, left: str, word: str, right: str) -> list[Suggestion]:
    """Return all suggestions for a word between two texts, best first.

    A lone word is ranked without the pipeline, unless the decoder read it. If it is a query, the
    two rankings are averaged.
    """
    start, end = len(left) + 1, len(left) + 1 + len(word)
    text = f"{left} {word} {right}"
    explained = chain.from_iterable(scan(pipeline.tokenize, [text], pipeline.explain))
    reasons = [
        reason
        for explanation in sorted(explained, key=lambda each: -each.confidence)
        for reason in explanation.candidates
        if start <= reason.start and reason.end <= end
    ]
    offers = [
        Suggestion(word[: r.start - start] + r.text + word[r.end - start :], r.probability)
        for r in reasons
    ]
    is_decoded = any(reason.origin == DECODED for reason in reasons)
    is_query = pipeline.options.profile is Profile.QUERY
    if left or right or not is_word(form_of(word)) or (is_decoded and not is_query):
        return offers
    stem = re.sub("['’][sS]$", "", word)
    alone = suggest_alone(pipeline.resources.search, stem, pipeline.options.dialect)
    alone = [replace(each, text=each.text + word[len(stem) :]) for each in alone]
    return _averaged(alone, offers) if alone and is_decoded else alone or offers


def _averaged(*opinions: list[Suggestion]) -> list[Suggestion]:
    """Average some lists of suggestions. A text has the capitals that the last list gave it."""
    texts, shares = dict[str, str](), defaultdict[str, float](float)
    for offer in chain.from_iterable(opinions):
        texts[offer.text.lower()] = offer.text
        shares[offer.text.lower()] += offer.probability / len(opinions)
    best_first = sorted(shares, key=shares.__getitem__, reverse=True)
    return [Suggestion(texts[key], round(shares[key], 4)) for key in best_first]
