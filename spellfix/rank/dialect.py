"""US and British spellings. The lexicon says which words belong to one; rules pair them up."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from spellfix.arrays import Floats, Ints, distinct
from spellfix.candidates.passage import Passage
from spellfix.lexicon import ZIPF, Flag, Lexicon
from spellfix.rank.noisy_channel import Ranking
from spellfix.rank.verdicts import Doubt
from spellfix.text.casing import Shape, match_case
from spellfix.types import Dialect, Kind, Suggestion

_FOREIGN = {Dialect.US: Flag.NOT_US, Dialect.GB: Flag.NOT_GB}
# British/US. A rule may propose freely, since the lexicon has the last word.
_RULES = (
    "our/or is/iz ys/yz tre/ter bre/ber cre/cer gre/ger hre/her vre/ver tred/tered tring/tering "
    "vring/vering vra/vera ll/l l/ll nce/nse ogue/og ogu/og ae/e oe/e mme/m oul/ol grey/gray "
    "que/ck tyre/tire plough/plow scep/skep pyj/paj cosy/cozy mous/mus aero/air inium/inum "
    "ellery/elry gem/gm lph/lf tte/t orey/ory ctis/ctic artef/artif pp/p sse/se ssi/si kerb/curb "
    "raught/raft iality/ialty eable/able maths/math rnt/rned elt/elled ilt/illed mt/med enq/inq "
    "oghurt/ogurt iquor/icor titb/tidb aulk/alk usc/usk"
)
_FARTHEST = 1.4 * ZIPF  # A word's other spelling is never much rarer: prised is not prized.
_OBSCURE = 60  # the SCOWL size past which words that a rule joins are often not the same word
_CHANGES = {
    dialect: [tuple(rule.split("/")[::way]) for rule in _RULES.split()]
    for dialect, way in ((Dialect.US, 1), (Dialect.GB, -1))
}


def respelled(dialect: Dialect, lexicon: Lexicon, ids: Ints) -> Ints:
    """Each word as this dialect spells it. Words that neither dialect prefers stay as they are."""
    regional = lexicon.entries.flags[ids] & int(Flag.NOT_US | Flag.NOT_GB)
    no_name = lexicon.has(ids, Flag.LOWER) & (lexicon.entries.capitals[ids] == 0)
    rows = np.flatnonzero((regional == int(_FOREIGN[dialect])) & no_name)
    words, word_of = distinct(ids[rows].tolist())
    found = np.array([_counterpart(dialect, lexicon, word) for word in words], int)[word_of]
    ids = ids.copy()
    ids[rows[found >= 0]] = found[found >= 0]
    return ids


def in_dialect(
    british: Ints, passage: Passage, ranking: Ranking, meant: Floats
) -> tuple[Ranking, Floats]:
    """Respell the candidates, by the sign of `british[document]`.

    Two that become the same pool their probability in the first.
    """
    rows, first = ranking.candidates, ranking.candidates.first.copy()
    leaning = british[passage.document[rows.site]]
    for dialect, chosen in (Dialect.GB, leaning > 0), (Dialect.US, leaning < 0):
        first[chosen] = respelled(dialect, passage.lexicon, first[chosen])
    first = np.where(first == passage.entry[rows.site], rows.first, first)
    meant = meant.copy()
    for row in np.flatnonzero(first != rows.first).tolist():
        rivals = np.arange(*rows.site.searchsorted([rows.site[row], rows.site[row] + 1]))
        same = rivals[(first[rivals] == first[row]) & (rows.second[rivals] == rows.second[row])]
        meant[same] = np.where(same == same[0], meant[same].sum(), 0)
    return replace(ranking, candidates=replace(rows, first=first)), meant


def foreign_spellings(dialect: Dialect, passage: Passage) -> Iterator[Doubt]:
    """Words of the other dialect, except in names: capitals inside a sentence, as Pearl Harbor."""
    entry = respelled(dialect, passage.lexicon, passage.entry)
    for token in np.flatnonzero(entry != passage.entry).tolist():
        in_sentence = passage.key[passage.paragraph[1][token] - 1] in (".", "?", "!", ":")
        neighbours = passage.is_word[token - 1] or passage.shape[token + 1] == Shape.TITLE
        if passage.shape[token] == Shape.TITLE and in_sentence and neighbours:
            continue
        start, end = passage.span(token, token + 1)
        (key,) = passage.lexicon.keys(entry[token : token + 1])
        intended = Suggestion(match_case(passage.tokens.text[start:end], key), 1.0)
        yield Doubt(start, end, Kind.DIALECT, 1.0, (intended,))


def _counterpart(dialect: Dialect, lexicon: Lexicon, word: int) -> int:
    """The id of the word fewest rules away, one that only this dialect has if there is a choice."""
    spellings, frequency = lexicon.keys(np.array([word])), lexicon.entries.frequency
    if len(spellings[0]) < 4:
        return -1
    for _ in range(2):
        spellings = [new for spelling in spellings for new in _changed(dialect, spelling)]
        ids = lexicon.find(spellings)
        ids = ids[lexicon.has(ids, Flag.LOWER) & ~lexicon.has(ids, _FOREIGN[dialect])]
        ids = ids[frequency[ids] >= frequency[word] - _FARTHEST]
        exclusive = lexicon.has(ids, Flag.NOT_US | Flag.NOT_GB)
        if exclusive.any() or (len(ids) and lexicon.entries.level[word] <= _OBSCURE):
            return int(ids[np.lexsort((frequency[ids], exclusive))[-1]])
    return -1


def _changed(dialect: Dialect, key: str) -> Iterator[str]:
    for old, new in _CHANGES[dialect]:
        at = key.find(old)
        while at >= 0:
            yield key[:at] + new + key[at + len(old) :]
            at = key.find(old, at + 1)
