"""Undo what typesetting does to words, so that each reads as it is spelled."""

import re
import unicodedata
from collections.abc import Callable, Iterator

from spellfix.text.excerpt import Excerpt, Piece
from spellfix.text.tokens import LINE_BREAK

_INVISIBLE = "\u00ad\u200b\u200c\u200e\u200f\u2060\ufeff"
_TYPESET = re.compile(
    rf"""(?P<invisible>\u00ad{LINE_BREAK}[ \t]*+(?=\w)|[{_INVISIBLE}]++)
    | (?P<hyphen>[-\u2010]{LINE_BREAK}[ \t]*+(?=(?P<tail>[a-z]{{1,40}})))
    | (?P<elision>['’])
    | [\u0300-\u036f]{{1,8}}+ | [\ufb00-\ufb06\u2010\u2011]""",
    re.VERBOSE,
)
# A pattern that starts with a set of characters is searched for many times faster.
_MAY_BE_TYPESET = re.compile(
    rf"""[-'’{_INVISIBLE}\u0300-\u036f\ufb00-\ufb06\u2010\u2011]
    (?: (?<![-'’]) | (?<=-)(?={LINE_BREAK}) | (?<=[iI][nN]['’])(?!\w) )""",
    re.VERBOSE,
)
_HEAD = re.compile(r"[^\W\d_]+\Z")
_HYPHENS = str.maketrans("\u2010\u2011", "--")

WordTest = Callable[[str], bool]


def plain(text: str, knows: WordTest, lacks_g: WordTest | None = None) -> Excerpt:
    """The text less soft hyphens and ligatures, with accents composed and broken words whole.

    A hyphen at the end of a line stays if it joins two words that are not one ("well-known").
    An apostrophe after a word that `lacks_g`, as in "goin'", is read as that letter.
    """
    return Excerpt(text, _pieces(text, knows, lacks_g))


def unaccented(word: str) -> str:
    if word.isascii():
        return word
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))


def _pieces(text: str, knows: WordTest, lacks_g: WordTest | None) -> Iterator[Piece]:
    done = 0
    for hint in _MAY_BE_TYPESET.finditer(text):
        if hint.start() < done or not (match := _TYPESET.match(text, hint.start())):
            continue
        (start, end), reading = match.span(), ""
        if match["hyphen"]:
            head, tail = _head(text, start), match["tail"]
            if not head or (not knows(head + tail) and knows(head) and knows(tail)):
                continue
        elif match["elision"]:
            if not (lacks_g and lacks_g(head := _head(text, start))):
                continue
            reading = "G" if head.isupper() else "g"
        elif not match["invisible"]:
            if unicodedata.combining(text[start]) and start > done:
                start -= 1  # Take in the letter that bears the accent.
            reading = unicodedata.normalize("NFKC", text[start:end]).translate(_HYPHENS)
        yield from (Piece(done, start), Piece(start, end, reading))
        done = end
    yield Piece(done, len(text))


def _head(text: str, end: int) -> str:
    before = unicodedata.normalize("NFKC", text[max(0, end - 40) : end])
    match = _HEAD.search(before.translate(dict.fromkeys(map(ord, _INVISIBLE))))
    return match[0] if match else ""
