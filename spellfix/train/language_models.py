"""Estimate the two n-gram models: of words in sentences, and of letters in words."""

from itertools import compress

import numpy as np
from tqdm import tqdm

from spellfix.arrays import Ints
from spellfix.lexicon import Flag, Lexicon
from spellfix.lm import KneserNey, NgramModel
from spellfix.lm.counts import count_ngrams
from spellfix.lm.estimate import estimate
from spellfix.lm.packing import pack_model
from spellfix.lm.pruning import by_worth
from spellfix.lm.space import Space
from spellfix.lm.vocabulary import NAME, Vocabulary
from spellfix.text.tokens import BOUNDARY, is_word
from spellfix.train.corpus import Corpus

WORD_ORDER, WORD_NGRAMS = 4, 3_380_000
LETTER_ORDER, LETTER_NGRAMS = 5, 60_000
MIN_USES = 8  # Rarer words are better served by what is learned of unknown words together.


def word_model(corpus: Corpus, lexicon: Lexicon) -> NgramModel:
    """The words come from the lexicon, so that the corpus's typos are not among them."""
    keys = [form.lower() for form in corpus.forms]
    ids = lexicon.find(keys)
    uses = np.bincount(corpus.stream, minlength=len(keys))
    entry_uses = np.bincount(ids + 1, uses)[ids + 1]
    frequent_word = lexicon.has(ids, Flag.KNOWN) & (entry_uses >= MIN_USES)
    frequent_mark = np.array([not is_word(key) for key in keys]) & (uses >= 10 * MIN_USES)
    vocabulary = Vocabulary.build([NAME, *compress(keys, frequent_word | frequent_mark)])
    stream = vocabulary.encode(corpus.forms).astype(np.int32)[corpus.stream]
    return _estimate("word model", vocabulary, stream, WORD_ORDER, WORD_NGRAMS)


def letter_model(lexicon: Lexicon) -> NgramModel:
    """Each word counts once, since new words resemble rare ones more than common ones."""
    keys = lexicon.keys(lexicon.having(Flag.KNOWN))
    letters = [BOUNDARY, *(letter for key in keys for letter in (*key, BOUNDARY))]
    vocabulary = Vocabulary.build([NAME, *letters])
    stream = vocabulary.encode(letters)
    return _estimate("letter model", vocabulary, stream, LETTER_ORDER, LETTER_NGRAMS)


def _estimate(name: str, words: Vocabulary, stream: Ints, order: int, budget: int) -> NgramModel:
    with tqdm(desc=name, total=3, unit="step") as progress:
        counts = list(count_ngrams(stream, len(words), words.boundary, order, space := Space()))
        progress.update()
        keep = by_worth(counts, budget)
        progress.update()
        estimates = estimate(counts, KneserNey(), keep, space)
        model = pack_model(words, estimates, KneserNey(), space, quantised=True)
        progress.update()
    return model
