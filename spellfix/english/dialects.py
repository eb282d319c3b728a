"""Regional spellings. The lexicon says which dialects have a word, and rules pair the words up."""

from collections.abc import Iterator

import numpy as np

from spellfix.arrays import Ints, distinct
from spellfix.lexicon import ZIPF, Flag, Lexicon
from spellfix.types import Dialect

FOREIGN = {
    Dialect.US: Flag.NOT_US,
    Dialect.GB: Flag.NOT_GB,
    Dialect.CA: Flag.NOT_CA,
    Dialect.AU: Flag.NOT_AU,
}
# Each rule is written British/US. It may make a non-word, since its result is looked up.
_RULES = (
    "our/or is/iz ys/yz tre/ter bre/ber cre/cer gre/ger hre/her vre/ver tred/tered tring/tering "
    "vring/vering vra/vera ll/l l/ll nce/nse ogue/og ogu/og ae/e oe/e mme/m oul/ol grey/gray "
    "que/ck tyre/tire plough/plow scep/skep pyj/paj cosy/cozy mous/mus aero/air inium/inum "
    "ellery/elry gem/gm lph/lf tte/t orey/ory ctis/ctic artef/artif pp/p sse/se ssi/si kerb/curb "
    "raught/raft iality/ialty eable/able maths/math rnt/rned elt/elled ilt/illed mt/med enq/inq "
    "oghurt/ogurt iquor/icor titb/tidb aulk/alk usc/usk"
)
_FARTHEST = 1.4 * ZIPF  # A far rarer word is another word: "prised" is not "prized".
_OBSCURE = 60  # Above this SCOWL size, a rule often pairs two words that are unrelated.
_TO_US, _TO_GB = ([tuple(rule.split("/")[::way]) for rule in _RULES.split()] for way in (1, -1))
# Canada and Australia each take some spellings from both sides.
_MIXED = _TO_US + _TO_GB
_CHANGES = {Dialect.US: _TO_US, Dialect.GB: _TO_GB, Dialect.CA: _MIXED, Dialect.AU: _MIXED}


def respelled(dialect: Dialect, lexicon: Lexicon, ids: Ints) -> Ints:
    """Return each word as this dialect spells it. Most words are the same in all."""
    is_standard_somewhere = (~lexicon.entries.flags[ids] & int(Flag.REGIONAL)) > 0
    is_ordinary = lexicon.has(ids, Flag.LOWER) & (lexicon.entries.capitals[ids] == 0)
    rows = np.flatnonzero(lexicon.has(ids, FOREIGN[dialect]) & is_standard_somewhere & is_ordinary)
    words, word_of = distinct(ids[rows].tolist())
    found = np.array([_counterpart(dialect, lexicon, word) for word in words], int)[word_of]
    ids = ids.copy()
    ids[rows[found >= 0]] = found[found >= 0]
    return ids


def _counterpart(dialect: Dialect, lexicon: Lexicon, word: int) -> int:
    """Return the id of the word that is fewest rules away, or -1. Regional ones come first."""
    spellings, frequency = lexicon.keys(np.array([word])), lexicon.entries.frequency
    if len(spellings[0]) < 4:
        return -1
    for _ in range(2):
        spellings = [new for spelling in spellings for new in _changed(dialect, spelling)]
        ids = lexicon.find(spellings)
        ids = ids[lexicon.has(ids, Flag.LOWER) & ~lexicon.has(ids, FOREIGN[dialect])]
        ids = ids[frequency[ids] >= frequency[word] - _FARTHEST]
        exclusive = lexicon.has(ids, Flag.REGIONAL)
        if exclusive.any() or (len(ids) and lexicon.entries.level[word] <= _OBSCURE):
            return int(ids[np.lexsort((frequency[ids], exclusive))[-1]])
    return -1


def _changed(dialect: Dialect, key: str) -> Iterator[str]:
    for old, new in _CHANGES[dialect]:
        at = key.find(old)
        while at >= 0:
            yield key[:at] + new + key[at + len(old) :]
            at = key.find(old, at + 1)
