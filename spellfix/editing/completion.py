"""What the writer is about to type, when the language model is sure enough to say."""

import numpy as np

from spellfix import formats
from spellfix.checker import Checker
from spellfix.errors import FormatError
from spellfix.lexicon import Flag
from spellfix.lm import LanguageModel
from spellfix.rank.dialect import respelled
from spellfix.text.casing import Shape, shape_of
from spellfix.text.tokens import is_word, tokenize

SURE_OF_NEXT, SURE_OF_REST = 0.3, 0.6  # the least probability, for a next word and a started one
_LOOK_BACK = 1500  # characters; as a rule, enough to tell prose from code
_PROBE = "zq"


def completion(checker: Checker, format_: str, text: str, offset: int) -> str:
    """The rest of the word before `offset` or, after a space, the next word. Often nothing."""
    if checker.judge.model.investigator.ranker.lm.sees_ahead:
        return ""
    try:
        prose = formats.read(text[max(0, offset - _LOOK_BACK) : offset] + _PROBE, format_).text
    except FormatError:
        return ""
    tokens = tokenize(prose.rstrip()[-200:])
    *history, last, _ = (tokens.forms[form] for form in tokens.form)
    if not (last.endswith(_PROBE) and is_word(last)):
        return ""  # The cursor is in code, or in a URL.
    started = last.removesuffix(_PROBE)
    if not started and text[offset - 1 : offset] != " ":
        return ""
    investigator = checker.judge.model.investigator
    word, probability = _likeliest(investigator.ranker.lm, history, started.lower())
    lexicon = investigator.lexicon
    entry = lexicon.find([word])
    is_fit = lexicon.has(entry, Flag.SUGGESTED) & ~lexicon.has(entry, Flag.OFFENSIVE)
    if probability < (SURE_OF_REST if started else SURE_OF_NEXT) or not (
        is_fit[0] and is_word(word)
    ):
        return ""
    (form,) = lexicon.forms(
        respelled(checker.judge.dialect, lexicon, entry) if checker.judge.dialect else entry
    )
    if not started and not is_word(history[-1]) and history[-1] not in ",;":
        return ""  # A sentence could start anyhow.
    if not started and history[-1].istitle() and is_word(history[-2]) and form.islower():
        return ""  # The model knows no case, and this may be the rest of a name.
    rest = form[len(started) :] if form.lower().startswith(started.lower()) else ""
    return (rest.upper() if shape_of(started) is Shape.UPPER else rest) * (len(rest) > 1)


def _likeliest(lm: LanguageModel, history: list[str], started: str) -> tuple[str, float]:
    """Among the words that start so. A word that the model lacks may start so too."""
    probs, vocabulary = np.exp(lm.next_log_probs(lm.vocabulary.encode(history))), lm.vocabulary
    ids = vocabulary.starting_with(started)
    if not len(ids):
        return "", 0
    best, unknown = ids[probs[ids].argmax()], probs[vocabulary.unknown] * len(ids) / len(probs)
    (word,) = vocabulary.words(np.array([best]))
    return word, float(probs[best] / (probs[ids].sum() + unknown))
