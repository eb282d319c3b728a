"""Draw batches of text with fresh errors in it, all on the device that trains the networks."""

import math
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from spellfix.arrays import offsets
from spellfix.networks.denoiser import Repair
from spellfix.networks.inputs import (
    REPEATS_LAST_WORD,
    STARTS_WITH_VOWEL,
    NetworkVocabulary,
    starts_with_vowel,
)
from spellfix.text.casing import Shape, shape_of
from spellfix.train.corpus import Corpus
from spellfix.train.noise import NOTHING, NoiseRules, pair_key, word_shares

SNIPPET = 128  # tokens
CAREFUL, CARELESS = 0.15, 2.0  # A snippet's error rate lies between these multiples of the noise's.
ALL_LOWER = 0.04  # the share of snippets that are typed without capitals


class Batch(NamedTuple):
    """Typed text and its answers, with a row for each token. The first three are as in `Inputs`."""

    words: Tensor
    traits: Tensor
    paragraph: Tensor
    repair: Tensor
    intended: Tensor  # the first word that was meant


class Batches:
    """The corpus and the noise, held on a GPU if there is one."""

    def __init__(self, corpus: Corpus, vocabulary: NetworkVocabulary, noise: NoiseRules) -> None:
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self.vocabulary = vocabulary
        self.log_shares = np.log(word_shares(corpus, vocabulary))
        sizes = np.array([source.size for source in corpus.sources])
        names = vocabulary.words(np.arange(len(vocabulary)))
        arrays = {
            "stream": corpus.stream,
            "word": vocabulary.encode(corpus.forms),
            "shape": np.array([shape_of(form) for form in corpus.forms]),
            "vowel": starts_with_vowel(corpus.forms),
            "source_size": sizes,
            "source_start": offsets(sizes),
            "source_weight": corpus.source_weights,
            "is_class": np.array([name.startswith(("<-", "<unk>")) for name in names]),
            "chance_before": np.r_[0, np.cumsum(noise.chance)],
            **vars(noise),
        }
        self._held = {name: torch.tensor(a, device=self.device) for name, a in arrays.items()}
        self._generator = torch.Generator(self.device)

    def draw(self, size: int, seed: int) -> Batch:
        """Return a batch of so many tokens, which depends only on the seed."""
        held, boundary = self._held, self.vocabulary.boundary
        self._generator.manual_seed(seed)
        forms = self._snippets(size // SNIPPET)
        clean = held["word"][forms]
        clean[:, 0] = boundary
        care, case = self._random(2, len(forms), 1)
        shape = (held["shape"][forms] * (case > ALL_LOWER)).flatten()
        rate = (CAREFUL * (math.log(CARELESS / CAREFUL) * care).exp()).expand_as(forms).flatten()
        clean, vowel = clean.flatten(), held["vowel"][forms].flatten()
        rule, is_hit, is_swallowed = self._choose_rules(clean, rate)

        # Each clean token becomes up to two typed ones, and `origin` says which it was.
        typed = held["typed"][rule]
        counts = torch.where(is_hit, (typed != NOTHING).sum(1), (~is_swallowed).long())
        ends, places = counts.cumsum(0), torch.arange(size, device=self.device)
        origin = torch.searchsorted(ends, places, right=True).clamp(max=size - 1)
        part = (places - (ends - counts)[origin]).clamp(0, 1)
        rule, is_hit, shape = rule[origin], is_hit[origin], shape[origin]
        shape = torch.where((part == 1) & (shape == Shape.TITLE), Shape.LOWER, shape)
        words = torch.where(is_hit, held["typed"][rule, part], clean[origin])
        words = torch.where(held["is_class"][words] & (shape > 0), self.vocabulary.name, words)
        words = torch.where(places < ends[-1], words, boundary)
        vowel = torch.where(is_hit, held["typed_vowel"][rule, part], vowel[origin])
        is_boundary = words == boundary
        return Batch(
            words,
            shape + STARTS_WITH_VOWEL * vowel + REPEATS_LAST_WORD * (words == words.roll(1)),
            torch.where(is_boundary, -1, is_boundary.cumsum(0)),
            torch.where(is_hit & (part == 0) & ~is_boundary, held["repair"][rule], Repair.KEEP),
            clean[origin],
        )

    def _snippets(self, count: int) -> Tensor:
        """Return the forms of some stretches of the corpus, as [snippet, token]."""
        held = self._held
        sources = torch.multinomial(held["source_weight"], count, True, generator=self._generator)
        starts = held["source_start"][sources] + self._random(count) * held["source_size"][sources]
        places = starts.long()[:, None] + torch.arange(SNIPPET, device=self.device)
        return held["stream"][places % len(held["stream"])]

    def _choose_rules(self, words: Tensor, rate: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Return each token's rule, whether it applies, and whether the last rule took it in."""
        held = self._held
        keys = torch.stack([pair_key(words, words.roll(-1)), pair_key(words, NOTHING)])
        first, last = (torch.searchsorted(held["key"], keys, right=side) for side in (False, True))
        draw = held["chance_before"][first] + self._random(*keys.shape) / rate
        rules = torch.searchsorted(held["chance_before"], draw, right=True) - 1
        on_pair, on_word = rules < last
        on_pair = on_pair & ~on_pair.roll(1)
        is_swallowed = on_pair.roll(1)
        is_hit = (on_pair | on_word) & ~is_swallowed
        return torch.where(on_pair, rules[0], rules[1]) * is_hit, is_hit, is_swallowed

    def _random(self, *shape: int) -> Tensor:
        return torch.rand(shape, generator=self._generator, device=self.device, dtype=torch.float64)
