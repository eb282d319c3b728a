"""Make a key that is the same for spellings that sound alike, in the manner of Metaphone.

A capital is a sound that is settled: X is "sh" or "ch", Q is "th", and A is a leading vowel.
"""

import re
from collections.abc import Sequence
from functools import cache

from spellfix.text.typography import unaccented

_RULES = (
    (r"[^a-z\n]", ""),
    (r"^(?:[gkp](?=n)|w(?=r)|p(?=s))|(?<=m)[bn]$|g(?=ns?$|ned$)", ""),
    (r"^x", "s"),
    (
        r"(?<=[chw]ou)l(?=d(?!er))|(?<=[ao])l(?=k(?![aiy][^n]))|(?<=a)l(?=f(?!a)|m(?:s?$|ly))",
        "",
    ),
    (r"(?<=[nrtcl][ao]u)gh(?!t)|ph", "f"),
    (r"(?<=[aeiou])gh|(?<=[grw])h", ""),
    (r"sch", "sk"),
    (r"ch(?=[rln])", "k"),
    (r"x(?=io|ua)", "kX"),
    (
        r"t?ch|sh|(?<=.)(?:ss?|s?c|t)i(?=[aou]|en)|(?<=[a-z])(?:t(?=u[ar])|ss?(?=u[ar]e?l?\b))",
        "X",
    ),
    (r"th", "Q"),
    (r"c(?=[eiy])|z", "s"),
    (r"d?g(?=[eiy])", "j"),
    (r"x", "ks"),
    (r"qu", "kw"),
    (r"[cq]", "k"),
    (r"v", "f"),
    (r"([a-z])\1+", r"\1"),
    (r"^[aeiou]", "A"),
    (r"[wh](?![aeiouy])|(?<=.)y|[aeiou]", ""),
)


@cache
def _compiled() -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern, re.MULTILINE), sound) for pattern, sound in _RULES]


def sound_keys(keys: Sequence[str]) -> list[str]:
    """Return the sound of each lower-case word. Each rule is applied to them all at once."""
    lines = "\n".join(map(unaccented, keys))
    for pattern, sound in _compiled():
        lines = pattern.sub(sound, lines)
    return lines.split("\n") if keys else []


# The ways to spell each vowel, which is named after a word that has it. The first match counts.
_VOWEL = r"""(?:qu|^y|[^aeiouy])*+(?:
      (?P<bait>  a[iy] | ei(?=g) | ey | a(?=[^aeiouwy]e[sd]?$) )
    | (?P<bird>  ear(?=[^aeious]) | [eiu]r(?![aeiouyr]) )
    | (?P<bite>  igh | uy | [iy](?=[^aeiouwy]e[sd]?$|gn|[nl]d|e?$) )
    | (?P<beet>  e[eai] | ie | e(?=[^aeiouwy]e[sd]?$|$) )
    | (?P<boot>  oo | e[uw] | u[ei] | u(?=[^aeiouwy]e[sd]?$|$) )
    | (?P<but>   u | ou(?=ld|gh$|ng|ch|[bp]le) )
    | (?P<bout>  o[uw] )
    | (?P<boat>  o[ae] | o(?=[^aeiouwy]e[sd]?$|l[dt]|$) )
    | (?P<boy>   o[iy] )
    | (?P<bat> a ) | (?P<bet> e ) | (?P<bit> [iy] ) | (?P<bot> o )
    )"""


def first_vowel(key: str) -> str | None:
    """Return a name for the likely sound of a word's first vowel, which its key leaves out."""
    match = re.match(_VOWEL, key, re.VERBOSE)
    return match.lastgroup if match else None
