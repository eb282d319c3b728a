"""Learn a field from its documents, but not their mistakes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Set
from dataclasses import dataclass, field
from itertools import compress, starmap

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from spellfix.arrays import Array, Floats, hashes
from spellfix.checker import Checker
from spellfix.document import Document
from spellfix.english.inflection import inflections, inflects
from spellfix.errors import ModelError
from spellfix.field import SURELY_WRONG, Field
from spellfix.lexicon import DICTIONARY_LEVEL, LONGEST_WORD, Lexicon
from spellfix.lm import Counted, LanguageModel, Mixture, NgramModel
from spellfix.lm.corpus import encoded
from spellfix.lm.mixture import fit_weights
from spellfix.lm.vocabulary import NAME, UNKNOWN
from spellfix.rank.scores import ScoredSites
from spellfix.rank.stats import DocumentStats
from spellfix.scanning import Progress, scan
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
    """What was seen of one unknown word."""

    forms: Counter[str] = field(default_factory=Counter)
    uses: int = 0  # in different contexts
    confidence: float = 0  # summed
    fixes: Counter[str] = field(default_factory=Counter)  # its best suggestions


def learn(
    documents: Iterable[tuple[str, str]],
    checker: Checker | None = None,
    progress: Progress = lambda share: None,
) -> Field:
    """Learn from pairs of a text and its format. `progress` is told each step's share."""
    return learn_from(starmap(Document, documents), checker or Checker(), progress)


def learn_from(documents: Iterable[Document], checker: Checker, progress: Progress) -> Field:
    texts, names = [], Counter[str]()
    for document in documents:
        texts.append(document.prose.text[:])
        names.update(document.names)
    unknown: dict[str, _Sightings] = defaultdict(_Sightings)
    keys, stand_ins = [], []
    pipeline = checker.pipeline
    for sites in scan(pipeline.tokenize, ["\n\n".join(texts)], pipeline.score, progress):
        _note_unknown(sites, unknown)
        keys.append(sites.batch.key)
        stand_ins.append(_stand_ins(sites))
        stats = sites.stats
    terms = _terms(unknown, stats, names.keys())
    lines = _lines(np.concatenate(keys), np.concatenate(stand_ins), {t.lower() for t in terms})
    if len(lines) < _FOLDS:
        raise ModelError("there is too little prose to learn from")
    weight = _weight(lines, checker.resources.lm)
    wrong = {key for key, seen in unknown.items() if _confidence(seen) >= SURELY_WRONG}
    shared = {name for name in names if len(name) > 2} - wrong | {t.lower() for t in terms}
    shared |= _inflected_jargon(np.concatenate(keys), shared, checker.resources.lexicon) - wrong
    established = tuple(term for term in terms if unknown[term.lower()].uses >= ESTABLISHED)
    return Field(established, frozenset(shared), _phrasing(lines), weight)


def _note_unknown(sites: ScoredSites, unknown: dict[str, _Sightings]) -> None:
    batch, ranking, best = sites.batch, sites.ranking, sites.best
    uses, texts = sites.stats.uses_of(batch, ranking.sites), ranking.candidates[best].texts
    fixes = dict(zip(ranking.site_of[best].tolist(), texts(batch.lexicon), strict=True))
    for site, token in enumerate(ranking.sites.tolist()):
        if batch.unknown[token]:
            seen = unknown[batch.key[token]]
            seen.forms[batch.tokens.forms[batch.tokens.form[token]]] += 1
            seen.uses = max(seen.uses, int(uses[site]))
            seen.confidence += sites.p_error[site]
            seen.fixes[fixes.get(site, "")] += 1


def _confidence(seen: _Sightings) -> float:
    return seen.confidence / seen.forms.total()


def _terms(unknown: dict[str, _Sightings], stats: DocumentStats, names: Set[str]) -> list[str]:
    """Return the unknown words that recur, in prose or code, and are no slip of another."""
    uses = {}
    for key, seen in unknown.items():
        count, is_flagged = seen.uses + (key in names), _confidence(seen) >= MIN_CONFIDENCE
        (rival,) = stats.uses(hashes([seen.fixes.most_common(1)[0][0]]))
        is_slip = is_flagged and key not in names and (count < 3 or rival >= FAR_COMMONER * count)
        if (
            count >= 2
            and _confidence(seen) < SURELY_WRONG
            and not is_slip
            and len(key) <= LONGEST_WORD
        ):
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


def _inflected_jargon(keys: Array, learned: Set[str], lexicon: Lexicon) -> set[str]:
    """Return the other forms of the words that a dictionary would lack: umount, umounted."""
    words = sorted(learned & {*keys.tolist()})
    is_jargon = lexicon.entries.level[lexicon.find(words)] > DICTIONARY_LEVEL
    return {form for word in compress(words, is_jargon) for form in inflections(word)}


def _stand_ins(sites: ScoredSites) -> Array:
    """Return what is learned in place of each token that is no term, or "" if it is right."""
    batch = sites.batch
    p_error = np.bincount(sites.ranking.sites, sites.p_error, len(batch))
    sorts = [p_error >= SURELY_WRONG, batch.unknown & (batch.shape > 0), batch.unknown]
    return np.select(sorts, [_HIDDEN, NAME, UNKNOWN], "").astype(object)


def _lines(keys: Array, stand_ins: Array, terms: Set[str]) -> list[str]:
    """Return the paragraphs, in which a word that is used only once is hidden too."""
    uses = Counter(keys.tolist())
    words = (
        key if key in terms else stand_in or (key if uses[key] > 1 else _HIDDEN)
        for key, stand_in in zip(keys, stand_ins, strict=True)
    )
    return [*filter(str.strip, " ".join(words).split(BOUNDARY))]


def _phrasing(lines: Iterable[str]) -> NgramModel:
    """Model the phrases that recur. One met only once may be an error that went unnoticed."""
    return Counted(lines, ORDER, pretokenized=True).model(prune=[1])


def _weight(lines: list[str], general: LanguageModel) -> float:
    """Fit the field's weight on the last fifth of the text, with a model of the rest."""
    cut = len(lines) - len(lines) // _FOLDS
    mixture = Mixture(general, _phrasing(lines[:cut]), 0.5)
    streams = encoded(lines[cut:][:5000], mixture.vocabulary, pretokenized=True)
    stream, hidden = np.concatenate(list(streams)), mixture.vocabulary.encode([_HIDDEN])
    scores: Floats = mixture.parts(stream[None])[:, 0, stream != hidden]
    return min(float(fit_weights(np.exp(scores, dtype=float))[1]), HEAVIEST)
