"""How English builds words from words: plurals, tenses, prefixes and suffixes."""

from collections.abc import Iterable
from itertools import compress

from spellfix.lexicon import Flag, Lexicon

_PREFIXES = frozenset(
    "anti auto bi bio co counter cross cyber de dis eco geo hyper in inter intra macro mega meta "
    "micro mid mini mis mono multi nano neo non out over poly post pre pro proto pseudo re self "
    "semi sub super trans tri ultra un under up".split()
)
_SUFFIXES = frozenset(
    "s es ed ing ings er ers or ors est ly ally able ably ability ness less ful ish like wise y al "
    "ic ian ians ist ists ism ity ive ion ions ation ations ify ified ise ised ize izes ized izing "
    "isation ization ment ments ship ee ees".split()
)
_SHORTEST_STEM = 3


def without_prefix(key: str) -> list[str]:
    """Return what is left of a word after each prefix that it starts with."""
    cuts = range(2, min(8, len(key) - _SHORTEST_STEM + 1))
    return [key[cut:] for cut in cuts if key[:cut] in _PREFIXES]


def without_suffix(key: str) -> list[str]:
    """Return the stems that a word could be made from, undoing any change of spelling."""
    found = []
    for cut in range(max(_SHORTEST_STEM, len(key) - 7), len(key)):
        if (suffix := key[cut:]) in _SUFFIXES:
            found.append(stem := key[:cut])
            if suffix[0] in "aeiouy":
                found.append(stem[:-1] if stem[-1] == stem[-2] else stem + "e")
            if stem[-1] == "i":
                found.append(stem[:-1] + "y")
    return found


def stems(key: str) -> list[str]:
    """Return the words that a word could be made from, by one prefix or one suffix."""
    return without_prefix(key) + without_suffix(key)


def plural(word: str) -> str:
    """Return the regular plural. An acronym only takes an s."""
    if word.endswith(("s", "x", "z", "ch", "sh")):
        return word + "es"
    return word[:-1] + "ies" if word[-1] == "y" and word[-2:-1] not in "aeiou" else word + "s"


def possible_plurals(word: str) -> tuple[str, str]:
    """Return both ways to spell a plural, for the lexicon to choose from: photos, but heroes."""
    return word + "s", word[:-1] + "ies" if word[-1] == "y" else word + "es"


def inflections(word: str) -> list[str]:
    """Return the forms that a new word takes as a noun or a verb, however they might be spelled."""
    bases = word, word.removesuffix("e"), word + word[-1]
    return [plural(word), *(base + ending for base in bases for ending in ("ed", "ing"))]


def with_plurals(words: Iterable[str], lexicon: Lexicon) -> list[str]:
    """Return the words and their plurals, except plurals that are words or known misspellings."""
    forms = {word.lower(): word for word in sorted(words)}
    plurals = {plural(word).lower(): plural(word) for word in forms.values()}
    listed = lexicon.has(lexicon.find(list(plurals)), Flag.KNOWN | Flag.MISSPELLING)
    return list((dict(compress(plurals.items(), ~listed)) | forms).values())


def inflects(a: str, b: str) -> bool:
    """Say whether two words differ only by a regular ending of number or tense."""
    longer, shorter = (a, b) if len(a) >= len(b) else (b, a)
    if len(shorter) < _SHORTEST_STEM:
        return False
    if len(longer) == len(shorter):
        return a[:-1] == b[:-1] and {a[-2:], b[-2:]} == {"es", "ed"}
    ending = longer[len(shorter) :]
    regular = ending in ("s", "es", "ed") or (ending == "d" and shorter[-1] == "e")
    return regular and longer.startswith(shorter)
