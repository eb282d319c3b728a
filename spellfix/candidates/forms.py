"""What is known of a token from its form alone, wherever it stands."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import compress

import numpy as np

from spellfix.arrays import Array, hashes
from spellfix.lexicon import Flag, Lexicon
from spellfix.memo import memoized
from spellfix.text.casing import Shape, shape_of
from spellfix.text.tokens import is_word

NEARLY_ALWAYS = 97  # A word with a capital in this percentage of its uses needs one.
_DESCRIPTION = np.dtype(
    [
        ("entry", np.int64),  # in the lexicon, or -1
        ("hash", np.int64),  # of its key
        ("identity", np.int64),  # the same, but a name that lacks its capital is counted apart
        ("shape", np.int8),
        ("is_word", bool),  # It has a spelling, unlike a mark or a number.
        ("is_lower", bool),
        ("unknown", bool),  # It is a word, but the lexicon does not accept it in this case.
        ("is_deliberate", bool),  # It is known, and of a kind that nobody types by accident.
        ("lacks_capital", bool),
        ("is_miscased", bool),  # It lacks its capital, or the shift key slipped in it.
    ],
    align=True,
)


def describe(forms: Sequence[str], lexicon: Lexicon) -> Array:
    """Return a record for each form."""
    return _memo(lexicon)(forms)


@lru_cache(16)  # A project may have several checkers, and a field gives each two lexicons.
def _memo(lexicon: Lexicon) -> Callable[[Sequence[str]], Array]:
    return memoized(partial(_described, lexicon), _DESCRIPTION)


def _described(lexicon: Lexicon, forms: list[str]) -> Array:
    keys, rows = list(map(str.lower, forms)), np.empty(len(forms), _DESCRIPTION)
    entry = rows["entry"] = lexicon.find(keys)
    rows["shape"], rows["is_word"] = list(map(shape_of, forms)), list(map(is_word, forms))
    is_lower = rows["is_lower"] = rows["shape"] == Shape.LOWER.value
    is_listed = lexicon.has(entry, Flag.KNOWN)
    if (is_science := ~is_listed & rows["is_word"]).any():
        is_science[is_science] = lexicon.is_science([*compress(keys, is_science)])
    is_known = is_science | is_listed & (~is_lower | lexicon.has(entry, Flag.LOWER))
    unknown = rows["unknown"] = rows["is_word"] & ~is_known
    # A finger does not slip onto an accent, nor onto a rare term of science or a user's own word.
    is_accented = ~np.fromiter(map(str.isascii, keys), bool)
    rows["is_deliberate"] = is_known & (is_accented | is_science | lexicon.has(entry, Flag.OWN))
    is_proper = unknown | (lexicon.entries.capitalised[entry] >= NEARLY_ALWAYS)
    rows["lacks_capital"] = is_lower & is_proper & (lexicon.entries.capitals[entry] > 0)
    rows["is_miscased"] = rows["lacks_capital"] | (rows["shape"] == Shape.SLIPPED.value)
    rows["identity"] = rows["hash"] = hashes(keys)
    if owners := [key.partition("'")[0] for key in compress(keys, rows["lacks_capital"])]:
        rows["identity"][rows["lacks_capital"]] = 1 ^ hashes(owners)
    return rows
