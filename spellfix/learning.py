"""Learn a field from its documents, but not their mistakes."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Set
from dataclasses import dataclass, field
from itertools import starmap

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from spellfix.arrays import Array, Floats
from spellfix.candidates.passage import hashes
from spellfix.checker import Checker
from spellfix.errors import ModelError
from spellfix.field import SURELY_WRONG, Field
from spellfix.lexicon import LONGEST_WORD
from spellfix.lm import Counted, LanguageModel, Mixture, NgramModel
from spellfix.lm.corpus import encoded
from spellfix.lm.mixture import fit_weights
from spellfix.lm.vocabulary import NAME, UNKNOWN
from spellfix.rank.summary import Summary
from spellfix.rank.verdicts import Verdicts
from spellfix.reading import Reading
from spellfix.text.blocks import blocks
from spellfix.text.morphology import inflects
from spellfix.text.tokens import BOUNDARY
from spellfix.types import MIN_CONFIDENCE

ORDER = 3
FAR_COMMONER = 4  # times
ESTABLISHED = 4  # uses. A word near a rarer term is as likely to be another term as a slip.
HEAVIEST = 0.6  # Any more weight on the field, and ordinary English would suffer.
_FOLDS = 5
_HIDDEN = "<hidden>"  # Not <unk>, which would make every typo likelier.


@dataclass
class _Sightings:
    """Of one unknown word."""

    forms: Counter[str] = field(default_factory=Counter)
    uses: int = 0  # in different settings
    confidence: float = 0  # summed
    rivals: Counter[str] = field(default_factory=Counter)  # its best suggestions


def learn(
    documents: Iterable[tuple[str, str]],
    checker: Checker | None = None,
    progress: Callable[[float], object] = lambda share: None,
) -> Field:
    """From pairs of a text and its format. `progress` is told the share that each step did."""
    return learn_from(starmap(Reading, documents), checker or Checker(), progress)


def learn_from(
    readings: Iterable[Reading], checker: Checker, progress: Callable[[float], object]
) -> Field:
    texts, names = [], Counter[str]()
    for reading in readings:
        texts.append(reading.prose.text[:])
        names.update(reading.names)
    parts = [block for _, block in blocks("\n\n".join(texts))]
    summary = Summary.merge(map(checker.judge.summarise, parts))
    unknown: dict[str, _Sightings] = defaultdict(_Sightings)
    keys, stand_ins = [np.zeros(0, object)], [np.zeros(0, object)]
    for part in parts:
        verdicts = checker.judge.verdicts(checker.judge.read(part), summary)
        _note_unknown(verdicts, unknown)
        keys.append(verdicts.passage.key)
        stand_ins.append(_stand_ins(verdicts))
        progress(1 / len(parts))
    terms = _terms(unknown, summary, names.keys())
    lines = _lines(np.concatenate(keys), np.concatenate(stand_ins), {t.lower() for t in terms})
    if len(lines) < _FOLDS:
        raise ModelError("there is too little prose to learn from")
    weight = _weight(lines, checker.judge.model.investigator.ranker.lm)
    wrong = {key for key, seen in unknown.items() if _doubt(seen) >= SURELY_WRONG}
    shared = frozenset(name for name in names if len(name) > 2 and name not in wrong)
    established = tuple(term for term in terms if unknown[term.lower()].uses >= ESTABLISHED)
    return Field(established, shared | {t.lower() for t in terms}, _phrasing(lines), weight)


def _note_unknown(verdicts: Verdicts, unknown: dict[str, _Sightings]) -> None:
    passage = verdicts.passage
    uses = verdicts.summary.uses(passage.identity[verdicts.ranking.sites])
    for site, token in enumerate(verdicts.ranking.sites.tolist()):
        if passage.unknown[token]:
            seen = unknown[passage.key[token]]
            seen.forms[passage.tokens.forms[passage.tokens.form[token]]] += 1
            seen.uses = max(seen.uses, int(uses[site]))
            seen.confidence += verdicts.wrong[site]
            seen.rivals[verdicts.best_guess(site)] += 1


def _doubt(seen: _Sightings) -> float:
    return seen.confidence / seen.forms.total()


def _terms(unknown: dict[str, _Sightings], summary: Summary, names: Set[str]) -> list[str]:
    """Unknown words that recur, in different settings or in code, and are no slip of another."""
    uses = {}
    for key, seen in unknown.items():
        count, is_flagged = seen.uses + (key in names), _doubt(seen) >= MIN_CONFIDENCE
        (rival,) = summary.uses(hashes([seen.rivals.most_common(1)[0][0]]))
        is_slip = is_flagged and key not in names and (count < 3 or rival >= FAR_COMMONER * count)
        if count >= 2 and _doubt(seen) < SURELY_WRONG and not is_slip and len(key) <= LONGEST_WORD:
            uses[key] = count
    # The checker could not see a slip of a term, since it knew no terms.
    common = [key for key, count in uses.items() if count >= 2 * FAR_COMMONER and len(key) > 4]
    terms = []
    for key in sorted(uses):
        near = extract(key, common, scorer=OSA.distance, score_cutoff=1, limit=None)
        rivals = (uses[other] for other, _, _ in near if not inflects(key, other))
        if key in names or max(rivals, default=0) < FAR_COMMONER * uses[key]:
            forms = unknown[key].forms
            terms.append(key if key in forms else forms.most_common(1)[0][0])
    return terms


def _stand_ins(verdicts: Verdicts) -> Array:
    """[token] what is learned in its place, unless it is a term; empty for a word that is right."""
    passage, wrong = verdicts.passage, np.zeros(len(verdicts.passage))
    wrong[verdicts.ranking.sites] = verdicts.wrong
    sorts = [wrong >= SURELY_WRONG, passage.unknown & (passage.shape > 0), passage.unknown]
    return np.select(sorts, [_HIDDEN, NAME, UNKNOWN], "").astype(object)


def _lines(keys: Array, stand_ins: Array, terms: Set[str]) -> list[str]:
    """Paragraphs, in which a word that is used only once is hidden too."""
    uses = Counter(keys.tolist())
    words = (
        key if key in terms else stand_in or (key if uses[key] > 1 else _HIDDEN)
        for key, stand_in in zip(keys, stand_ins, strict=True)
    )
    return [*filter(str.strip, " ".join(words).split(BOUNDARY))]


def _phrasing(lines: Iterable[str]) -> NgramModel:
    """A phrase met only once is left out: it may be an error that the checker was unsure of."""
    return Counted(lines, ORDER, pretokenized=True).model(prune=[1])


def _weight(lines: list[str], general: LanguageModel) -> float:
    """Fitted on the last fifth of the text, with a model of the rest."""
    cut = len(lines) - len(lines) // _FOLDS
    mixture = Mixture(general, _phrasing(lines[:cut]), 0.5)
    streams = encoded(lines[cut:][:5000], mixture.vocabulary, pretokenized=True)
    stream, hidden = np.concatenate(list(streams)), mixture.vocabulary.encode([_HIDDEN])
    scores: Floats = mixture.parts(stream[None])[:, 0, stream != hidden]
    return min(float(fit_weights(np.exp(scores, dtype=float))[1]), HEAVIEST)
