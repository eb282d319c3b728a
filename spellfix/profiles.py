"""Where a text came from, and so which errors to expect in it."""

import math
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:  # The command imports this module before it may load numpy.
    from spellfix.arrays import Floats


class Profile(StrEnum):
    """A source of text."""

    PROSE = "prose"  # typed with care, with a few errors far apart
    QUERY = "query"  # short, without capitals or grammar, and often wrong
    SCAN = "scan"  # read from an image: letters mistaken by shape, and broken spaces


class Rate(NamedTuple):
    """How often an error is made. Errors come in bursts, so those nearby update the rate."""

    usual: float
    weight: float  # The usual rate counts as this many observations.

    def updated(self, errors: "Floats | float", chances: "Floats") -> "Floats":
        """Return the rate in the light of so many errors in so many chances."""
        return (self.usual * self.weight + errors) / (self.weight + chances)


class Noise(NamedTuple):
    """All that the decoder knows of a profile."""

    wrong_words: Rate  # among words
    lost_spaces: Rate  # among intended spaces
    stray_spaces: Rate  # among pairs of letters in a word
    slips: float  # the share of wrong words that are random slips, and not the learned mistakes
    language_weight: float  # It is under 1, since the models were trained on other kinds of text.
    context_weight: float  # the n-grams' share of a word's score; its web frequency has the rest
    without_context: float  # No context makes a word rarer than this share of that frequency.
    cloze_weight: float  # how much the denoiser's view of the context counts
    # P(the truth is among a repair's readings) = 1 - (1 - the best one's share) ** coverage
    coverage: float = math.inf
    is_whole: bool = True  # All of the text is decoded, and not only its broken stretches.
    is_printed: bool = False  # Shapes are confused, lines end in hyphens, and marks drift.
    has_case: bool = True  # Capitals are evidence.
    is_fragment: bool = False  # It needs no full stop, and seldom has two wrong words.
    has_rare_words: bool = False  # It may mean names that are too obscure to suggest in prose.
    prefers_words: bool = False  # The caller's words and phrases are the likeliest things to mean.


# These were tuned on held-out text of the corpus, corrupted at random or read by Tesseract, and on
# 400 model-written queries.
NOISE = {
    Profile.PROSE: Noise(
        wrong_words=Rate(0.02, 1000),
        lost_spaces=Rate(0.003, 5),
        stray_spaces=Rate(0.001, 20),
        slips=0.1,
        language_weight=0.9,
        context_weight=1.0,
        without_context=0.05,
        cloze_weight=0.0,
        is_whole=False,
    ),
    Profile.QUERY: Noise(
        wrong_words=Rate(0.9, 1),
        lost_spaces=Rate(0.004, 5),
        stray_spaces=Rate(0.0007, 30),
        slips=0.6,
        language_weight=0.85,
        context_weight=0.65,
        without_context=0.3,
        cloze_weight=0.25,
        has_case=False,
        is_fragment=True,
        has_rare_words=True,
        prefers_words=True,
    ),
    Profile.SCAN: Noise(
        wrong_words=Rate(0.02, 6),
        lost_spaces=Rate(0.008, 10),
        stray_spaces=Rate(0.001, 30),
        slips=0.1,
        language_weight=0.9,
        context_weight=1.0,
        without_context=0.05,
        cloze_weight=0.3,
        coverage=0.45,
        is_printed=True,
    ),
}
