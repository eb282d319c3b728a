"""Ask, cheaply and with no context, whether a string could be plain words run together."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, compress
from typing import NamedTuple

from spellfix.arrays import Bools, Ints
from spellfix.candidates.search import Search
from spellfix.lexicon import ZIPF, Flag, Lexicon

PLAIN_FREQUENCY = 3 * ZIPF

# A sentence can hardly do without these, and a name in a program seldom has one.
# spellfix: off
SMALL_WORDS = frozenset(
    "a i he we it me my of as is the and you she they him them our your his her their this that "
    "are was were been have had will would could should what where how why who there very".split()
)
# spellfix: on

# These are natural logarithms. They were tuned to pass 98 in 100 of the runs that the decoder
# mends in corrupted text from the corpus, and as few of the corpus's own names as they could.
LETTER, LOST_SPACE, SLIP = -2.5, -2.0, -7.0
LEAST_ODDS, LEAST_ODDS_TO_SEARCH = -9.0, -3.0


class _Cover(NamedTuple):
    """Some plain words that account for a string, or for part of it."""

    odds: float  # ln of how much likelier its letters are as these words than as any others
    repairs: int  # a space for each word, and one more for a slip
    has_small_word: bool

    def then(self, other: "_Cover") -> "_Cover":
        has_small_word = self.has_small_word or other.has_small_word
        return _Cover(self.odds + other.odds, self.repairs + other.repairs, has_small_word)


_NOTHING = _Cover(0.0, 0, False)
_Piece = tuple[int, int, _Cover]  # one word, after the places at which it starts and ends


def is_plain(ids: Ints, lexicon: Lexicon) -> Bools:
    """Say which entries are common words, and neither mere letters nor misspellings."""
    plain = lexicon.has(ids, Flag.KNOWN) & ~lexicon.has(ids, Flag.MISSPELLING)
    plain &= lexicon.entries.frequency[ids] >= PLAIN_FREQUENCY
    plain[plain] = [len(key) > 1 or key in SMALL_WORDS for key in lexicon.keys(ids[plain])]
    return plain


def may_be_phrases(keys: Sequence[str], search: Search) -> list[bool]:
    """Say which strings are best read as three plain words or more, or as two with a slip.

    One of the words must be a small word that was spelled right.
    """
    best = [_Cover(LEAST_ODDS, 0, False)] * len(keys)
    gaps: list[tuple[int, str, _Cover]] = []  # a key's index, a part of it, and a cover of the rest
    for n, (key, pieces) in enumerate(zip(keys, _pieces(keys, search.lexicon), strict=True)):
        heads = _covers(0, pieces)
        tails = _covers(len(key), [(high, low, word) for low, high, word in reversed(pieces)])
        best[n] = max(best[n], heads.get(len(key), best[n]))
        own = [
            (n, key[low:high], head.then(tail))
            for low, head in heads.items()
            for high, tail in tails.items()
            if (head.has_small_word or tail.has_small_word)
            and high - low > 1
            and head.odds + tail.odds >= LEAST_ODDS_TO_SEARCH
        ]
        gaps += [*own, (n, key, _NOTHING)] if own else []  # The whole may be one word with a slip.
    for gap, log_p in _near([typed for _, typed, _ in gaps], search):
        n, typed, rest = gaps[gap]
        best[n] = max(best[n], rest.then(_Cover(_odds(log_p + SLIP, typed), 2, False)))
    return [cover.repairs > 2 and cover.has_small_word for cover in best]


def _odds(log_p: float, typed: str) -> float:
    return log_p + LOST_SPACE - LETTER * len(typed)


def _near(strings: list[str], search: Search) -> Iterator[tuple[int, float]]:
    """Yield a string's index and ln P(word), for each plain word that is one edit from it."""
    if not strings:
        return
    owner, ids, _ = search.indexes[0].spellings.near(strings, [1] * len(strings))
    kept = is_plain(ids, search.lexicon)
    log_ps = search.lexicon.log_frequency(ids[kept])
    yield from zip(owner[kept].tolist(), log_ps.tolist(), strict=True)


def _pieces(keys: Sequence[str], lexicon: Lexicon) -> list[list[_Piece]]:
    """Return the plain words inside each key, in order of their starts."""
    parts = [*{key[span] for key in keys for span in _spans(len(key))}]
    ids = lexicon.find(parts)
    kept = is_plain(ids, lexicon)
    found = zip(compress(parts, kept), lexicon.log_frequency(ids[kept]).tolist(), strict=True)
    words = {word: _Cover(_odds(log_p, word), 1, word in SMALL_WORDS) for word, log_p in found}
    return [
        [(at.start, at.stop, words[key[at]]) for at in _spans(len(key)) if key[at] in words]
        for key in keys
    ]


@cache
def _spans(size: int) -> list[slice]:
    return [slice(*ends) for ends in combinations(range(size + 1), 2)]


def _covers(start: int, pieces: list[_Piece]) -> dict[int, _Cover]:
    """Return the best cover from `start` to each place that pieces reach, by Viterbi's method."""
    best = {start: _NOTHING}
    for source, target, word in pieces:
        if source in best:
            cover = best[source].then(word)
            best[target] = max(cover, best.get(target, cover))
    return best
