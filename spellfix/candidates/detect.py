"""Detect: one cheap pass over every token finds the few that are worth proposing candidates for."""

from typing import NamedTuple

import numpy as np

from spellfix.arrays import Bools, Floats
from spellfix.candidates.batch import TokenBatch
from spellfix.lexicon import Flag
from spellfix.networks.detector import Detector
from spellfix.networks.inputs import Inputs, NetworkVocabulary

# The detector's log odds from which a word is doubted. It was tuned on the labelled training
# errors, to pass on about one word in fifty, or one in twenty if the check is thorough.
DOUBTED_FROM, DOUBTED_IF_THOROUGH = -2.0, -3.5
_NEVER = -15.0


class Detection(NamedTuple):
    """What is known of each token before any candidate is proposed."""

    inputs: Inputs
    log_odds: Floats  # by the detector
    is_doubted: Bools


def detect(
    batch: TokenBatch, vocabulary: NetworkVocabulary, detector: Detector, is_thorough: bool = False
) -> Detection:
    """Doubt a word that does not fit its place, or that is unknown or rare.

    The detector cannot tell one rare word from another, since its vocabulary has none of them.
    """
    inputs = Inputs.of(
        vocabulary, batch.tokens.forms, batch.tokens.form, batch.shape, batch.non_words
    )
    words, log_odds = batch.is_word.nonzero()[0], np.full(len(batch), _NEVER, np.float32)
    log_odds[words] = detector.log_odds(inputs, words)
    is_rare = batch.lexicon.has(batch.entry, Flag.LOWER) & ~vocabulary.knows(inputs.words)
    least = DOUBTED_IF_THOROUGH if is_thorough else DOUBTED_FROM
    is_doubted = (log_odds >= least) | batch.unknown | is_rare
    return Detection(inputs, log_odds, is_doubted & batch.is_word)
