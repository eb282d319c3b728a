"""Predict what the writer will type next, when the language model is sure enough."""

import numpy as np

from spellfix import formats
from spellfix.checker import Checker
from spellfix.english.dialects import respelled
from spellfix.errors import FormatError
from spellfix.lexicon import Flag
from spellfix.lm import LanguageModel
from spellfix.text.casing import Shape, shape_of
from spellfix.text.tokens import is_word, tokenize

NEXT_WORD_THRESHOLD, STARTED_WORD_THRESHOLD = 0.3, 0.6  # probabilities
_LOOK_BACK = 1500  # characters; as a rule, enough to tell prose from code
_SHORTEST = 2  # letters; one is as soon typed as accepted
_PROBE = "zq"  # Added at the cursor. If the format's reader keeps it, the cursor is in prose.


def completion(checker: Checker, format_: formats.Format, text: str, offset: int) -> str:
    """Return the rest of the word before `offset`, or the next word after a space, or nothing."""
    if checker.resources.lm.sees_ahead:
        return ""
    try:
        prose = formats.read(text[max(0, offset - _LOOK_BACK) : offset] + _PROBE, format_).text[:]
    except FormatError:
        return ""
    tokens = tokenize(prose.rstrip()[-200:])
    *history, last, _ = (tokens.forms[form] for form in tokens.form)
    if not (last.endswith(_PROBE) and is_word(last)):
        return ""  # The cursor is in code, or in a URL.
    started = last.removesuffix(_PROBE)
    if not started and text[offset - 1 : offset] != " ":
        return ""
    word, probability = _likeliest(checker.resources.lm, history, started.lower())
    lexicon = checker.resources.lexicon
    entry = lexicon.find([word])
    is_fit = lexicon.has(entry, Flag.SUGGESTED) & ~lexicon.has(entry, Flag.OFFENSIVE)
    threshold = STARTED_WORD_THRESHOLD if started else NEXT_WORD_THRESHOLD
    if probability < threshold or not (is_fit[0] and is_word(word)):
        return ""
    dialect = checker.options.dialect
    (form,) = lexicon.forms(respelled(dialect, lexicon, entry) if dialect else entry)
    if not started and not is_word(history[-1]) and history[-1] not in ",;":
        return ""  # The first word of a sentence is too hard to predict.
    if not started and history[-1].istitle() and is_word(history[-2]) and form.islower():
        return ""  # The model knows no case, and this may be the rest of a name.
    rest = form[len(started) :]
    if len(rest) < _SHORTEST or not form.lower().startswith(started.lower()):
        return ""
    return rest.upper() if shape_of(started) is Shape.UPPER else rest


def _likeliest(lm: LanguageModel, history: list[str], started: str) -> tuple[str, float]:
    """Return the likeliest word with this prefix, and its probability given the prefix."""
    probs, vocabulary = np.exp(lm.next_log_probs(lm.vocabulary.encode(history))), lm.vocabulary
    ids = vocabulary.starting_with(started)
    if not len(ids):
        return "", 0
    best, unknown = ids[probs[ids].argmax()], probs[vocabulary.unknown] * len(ids) / len(probs)
    (word,) = vocabulary.words(np.array([best]))
    return word, float(probs[best] / (probs[ids].sum() + unknown))
