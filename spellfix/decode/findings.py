"""Report the decoder's repairs as findings and explanations."""

import math
from collections.abc import Iterable, Iterator

from spellfix.candidates.batch import TokenBatch
from spellfix.decode.repair import Reading, Repair
from spellfix.rank.findings import (
    LEAST_FOR_BEST,
    LEAST_FOR_KNOWN,
    LEAST_TO_OFFER,
    MOST_SUGGESTIONS,
    ProseFinding,
)
from spellfix.types import Explanation, Kind, Reason, Suggestion

_LEAST = 1e-4  # Any less likely, and a reading would show a probability of 0.
DECODED = "lattice"  # the origin of every reading


def repair_findings(
    batch: TokenBatch, repairs: Iterable[Repair], threshold: float
) -> list[list[ProseFinding]]:
    """Return each text's findings, in order."""
    by_text = [list[ProseFinding]() for _ in batch.texts]
    for repair in _doubtful(batch, repairs, threshold):
        reasons = [r for r in _reasons(batch, repair) if r.probability >= LEAST_TO_OFFER]
        has_best = any(r.probability >= LEAST_FOR_BEST * repair.p_covered for r in reasons)
        reasons = reasons[:MOST_SUGGESTIONS] if has_best else []
        finding = ProseFinding(
            *_locate(batch, repair),
            kind=_kind(batch, repair, reasons[0].text if reasons else None),
            confidence=round(repair.confidence, 3),
            suggestions=tuple(Suggestion(r.text, r.probability) for r in reasons),
            rare_words=tuple(
                batch.key[t] for t in repair.tokens if batch.unknown[t] and batch.is_rare(t)
            ),
            scores=tuple((r.channel, r.language) for r in reasons),
            has_ordinary_fix=False,
        )
        by_text[batch.document[repair.tokens.start]].append(finding)
    return by_text


def repair_explanations(batch: TokenBatch, repairs: Iterable[Repair]) -> list[Explanation]:
    return [
        Explanation(*_locate(batch, r), _typed(batch, r), r.confidence, tuple(_reasons(batch, r)))
        for r in _doubtful(batch, repairs, 0)
    ]


def _doubtful(batch: TokenBatch, repairs: Iterable[Repair], threshold: float) -> Iterator[Repair]:
    for repair in repairs:
        least = threshold if _has_unknown(batch, repair) else max(threshold, LEAST_FOR_KNOWN)
        if round(repair.confidence, 3) >= least:
            yield repair


def _reasons(batch: TokenBatch, repair: Repair) -> list[Reason]:
    """Return the readings, each with two scores whose sum is its ln odds against what was typed."""
    place = *_locate(batch, repair), _typed(batch, repair)
    doubt = max(repair.confidence, sum(reading.probability for reading in repair.readings))

    def reason(reading: Reading) -> Reason:
        text = reading.text.replace("'", "’") if "’" in place[2] else reading.text
        language = math.log(reading.probability) - repair.log_typed - reading.channel
        probability = round(repair.p_covered * reading.probability / doubt, 4)
        return Reason(*place, text, DECODED, reading.channel, language, probability)

    return [reason(reading) for reading in repair.readings if reading.probability > doubt * _LEAST]


def _kind(batch: TokenBatch, repair: Repair, intended: str | None) -> Kind:
    typed = _typed(batch, repair)
    intended = typed if intended is None else intended
    if more_words := len(intended.split()) - len(typed.split()):
        return Kind.JOIN if more_words > 0 else Kind.SPLIT
    if intended != typed and _without("- ", intended) == _without("- ", typed):
        return Kind.SPLIT
    if intended != typed and _without("'’", intended) == _without("'’", typed):
        return Kind.APOSTROPHE
    is_known = not _has_unknown(batch, repair) and all(batch.is_word[t] for t in repair.tokens)
    return Kind.REALWORD if is_known else Kind.NONWORD


def _without(characters: str, text: str) -> str:
    return text.translate(dict.fromkeys(map(ord, characters)))


def _has_unknown(batch: TokenBatch, repair: Repair) -> bool:
    """Say whether a repair has an unknown word, other than a name that lacks its capital."""
    return any(batch.unknown[token] and not batch.lacks_capital[token] for token in repair.tokens)


def _typed(batch: TokenBatch, repair: Repair) -> str:
    return batch.tokens.text[repair.start : repair.end]


def _locate(batch: TokenBatch, repair: Repair) -> tuple[int, int]:
    return batch.locate_span(batch.document[repair.tokens.start], repair.start, repair.end)
