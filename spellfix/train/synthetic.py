"""Put errors into clean text, as one imagined writer would make them."""

from collections.abc import Sequence
from random import Random

import numpy as np

from spellfix.candidates.batch import TokenBatch
from spellfix.lexicon import Lexicon
from spellfix.rank.findings import ALSO_RIGHT
from spellfix.text.edits import Edit, apply
from spellfix.train.generators import ErrorGenerator
from spellfix.train.sources import Error, Labelled

# By kind: the chance that a writer repeats a misspelling, and the most times that it is repeated.
REPEATS = {"habit": (0.15, 16), "nonword": (0.08, 3), "split": (0.15, 8)}
CHECKED_ALREADY = 0.35  # the share of writers whose editor underlines unknown words


def corrupt(
    text: str, rate: float, generators: Sequence[ErrorGenerator], lexicon: Lexicon, random: Random
) -> Labelled:
    """Return the text with about `rate` errors to a word."""
    batch = TokenBatch.of([text], lexicon)
    text = batch.tokens.text  # Its words are as they are spelled, with no typography in them.
    draws = np.random.default_rng(random.getrandbits(32))
    weakness = {generator.kind: random.gammavariate(1.5, 1 / 1.5) for generator in generators}
    if random.random() < CHECKED_ALREADY:
        weakness["habit"] = weakness["nonword"] = 0.25
    made: dict[int, tuple[Edit, str]] = {}
    for generator in generators:
        chance = generator.chance(batch) / 100 * rate * weakness[generator.kind]
        for token in np.flatnonzero(draws.random(len(batch)) < chance).tolist():
            typed = generator.slip(
                text[slice(*batch.span(token, token + generator.tokens))], random
            )
            places = [token]
            repeats, most = REPEATS.get(generator.kind, (0, 0))
            if random.random() < repeats and len(typed) > 4:
                twins = np.flatnonzero(batch.tokens.form == batch.tokens.form[token])
                places += twins[: random.randint(1, most)].tolist()
            for place in places:
                made[place] = (
                    Edit(*batch.span(place, place + generator.tokens), typed),
                    generator.kind,
                )
    return _labelled(text, sorted(made.values()))


def _labelled(text: str, made: list[tuple[Edit, str]]) -> Labelled:
    edits: list[Edit] = []
    errors, shift = [], 0
    for edit, kind in made:
        intended = text[edit.start : edit.end]
        is_error = edit.text != intended and edit.text.lower() not in ALSO_RIGHT
        if is_error and (not edits or edit.start >= edits[-1].end):
            start = edit.start + shift
            errors.append(Error(start, start + len(edit.text), intended, kind))
            shift += len(edit.text) - len(intended)
            edits.append(edit)
    return Labelled(apply(text, edits), tuple(errors))
