"""Undo what typesetting and written speech do to words, so that each reads as it is spelled."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from spellfix.text.mapped import MappedText, Piece, placeholder
from spellfix.text.tokens import LINE_BREAK

_INVISIBLE = "\u00ad\u200b\u200c\u200e\u200f\u2060\ufeff"
_STAMMER = "|".join(rf"(?<=\b(?P<s{n}>[a-zA-Z]{{{n}}})[-—])(?=(?i:(?P=s{n})))" for n in (1, 2, 3))
# Each kind of mark is named after the method of `_Reader` that reads it. The pattern starts with a
# set of characters, because it is then searched for many times faster.
_MARK = re.compile(
    rf"""[-—–―…'’(\[{_INVISIBLE}\u0300-\u036f\ufb00-\ufb06\u2010\u2011](?:
      (?P<invisible> (?<=\u00ad){LINE_BREAK}[ \t]*+(?=\w) | (?<=[{_INVISIBLE}])[{_INVISIBLE}]*+ )
    | (?P<line_end_hyphen> (?<=[-\u2010]){LINE_BREAK}[ \t]*+(?=(?P<tail>[a-z]{{1,40}})) )
    | (?P<dropped_g> (?<=[iI][nN]['’])(?!\w) )
    | (?P<late_apostrophe> (?<=(?:nt|re|ve|ll)['’])(?!\w) )
    | (?P<brackets> (?<=[(\[])(?P<inside>[a-zA-Z]{{1,4}}+)[)\]](?P<rest>[a-zA-Z]{{0,40}}+) )
    | (?P<stammer> {_STAMMER} )
    | (?P<cut_short> (?<=[a-z][—–―…])(?!\w) | (?<=[a-z]-)(?:-{{1,2}}+(?!\w)|(?=["”'’!?])) )
    | (?P<accent> (?<=[\u0300-\u036f])[\u0300-\u036f]{{0,7}}+ )
    | (?P<variant> (?<=[\ufb00-\ufb06\u2010\u2011]) )
    )""",
    re.VERBOSE,
)
_OPENING_QUOTE = re.compile(r"(?<!\w)['‘`]\w")
_AFTER_LINE_END_HYPHEN = re.compile(rf"(?<=[^\W\d_][-\u2010])[ \t]*+{LINE_BREAK}[ \t]*+(?=\w)")
_QUOTE_REACH = 500  # characters
_HEAD = re.compile(r"(?<![^\W\d_])[^\W\d_]++\Z")
_WITHOUT_INVISIBLE = dict.fromkeys(map(ord, _INVISIBLE))
_HYPHENS = str.maketrans("\u2010\u2011", "--")

WordTest = Callable[[str], bool]


def _never(_word: str) -> bool:
    return False


def plain(
    text: str, knows: WordTest, lacks_g: WordTest = _never, is_unfinished: WordTest = _never
) -> MappedText:
    """Return the text with each word as it is spelled, given these tests of a word."""
    return MappedText(text, _Reader(text, knows, lacks_g, is_unfinished).pieces())


def unwrapped(prose: str) -> str:
    """Write spaces for each line break after a hyphen, which the decoder may then remove."""
    return _AFTER_LINE_END_HYPHEN.sub(lambda gap: " " * len(gap[0]), prose)


def unaccented(word: str) -> str:
    if word.isascii():
        return word
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))


@dataclass(frozen=True)
class _Reader:
    """A reader with a method for each kind of mark, which returns None to leave it as written."""

    text: str
    knows: WordTest
    lacks_g: WordTest
    is_unfinished: WordTest

    def pieces(self) -> Iterator[Piece]:
        done = 0
        for mark in _MARK.finditer(self.text):
            piece: Piece | None = getattr(self, str(mark.lastgroup))(mark)
            if piece and piece.end > done:
                start = max(piece.start, done)
                yield from (Piece(done, start), piece._replace(start=start))
                done = piece.end
        yield Piece(done, len(self.text))

    def invisible(self, mark: re.Match[str]) -> Piece:
        return Piece(*mark.span(), "")

    def line_end_hyphen(self, mark: re.Match[str]) -> Piece | None:
        """The hyphen stays if it joins two words that are not one, as in "well-known"."""
        head, tail, knows = self._head(mark), mark["tail"], self.knows
        is_broken = head and (knows(head + tail) or not (knows(head) and knows(tail)))
        return Piece(*mark.span(), "") if is_broken else None

    def dropped_g(self, mark: re.Match[str]) -> Piece | None:
        """The apostrophe of "goin'" reads as the letter that it stands for."""
        head = self._head(mark)
        return Piece(*mark.span(), "G" if head.isupper() else "g") if self.lacks_g(head) else None

    def late_apostrophe(self, mark: re.Match[str]) -> Piece | None:
        """The last mark of `doesnt'` belongs to the word, unless it may close a quotation."""
        head, at = self._head(mark), mark.start()
        cut = -1 if head.endswith("nt") else -2
        is_contraction = self.knows(f"{head[:cut]}'{head[cut:]}")
        if not is_contraction or _OPENING_QUOTE.search(self.text, max(0, at - _QUOTE_REACH), at):
            return None
        return Piece(at - 1, at + 1, self.text[at - 1])

    def brackets(self, mark: re.Match[str]) -> Piece | None:
        """A word with letters in brackets, such as "e[x]tract" or "[Ww]arn", is not checked."""
        head, inside, rest = self._head(mark), mark["inside"], mark["rest"]
        words = head + inside + rest, head + inside[0] + rest
        is_one_word = (head or rest) and head.isascii() and any(map(self.knows, words))
        return placeholder(mark.start() - len(head), mark.end()) if is_one_word else None

    def stammer(self, mark: re.Match[str]) -> Piece:
        """The false start of "th-that" is left out."""
        return Piece(mark.start() - len(mark["s1"] or mark["s2"] or mark["s3"]), mark.end(), "")

    def cut_short(self, mark: re.Match[str]) -> Piece | None:
        """The start of a word that a dash breaks off is not checked."""
        head, at = self._head(mark), mark.start()
        return placeholder(at - len(head), at) if self.is_unfinished(head) else None

    def accent(self, mark: re.Match[str]) -> Piece:
        """An accent is composed with the letter that bears it."""
        start = max(0, mark.start() - 1)
        return Piece(
            start, mark.end(), unicodedata.normalize("NFKC", self.text[start : mark.end()])
        )

    def variant(self, mark: re.Match[str]) -> Piece:
        """A ligature reads as its letters, and any hyphen as the usual one."""
        return Piece(*mark.span(), unicodedata.normalize("NFKC", mark[0]).translate(_HYPHENS))

    def _head(self, mark: re.Match[str]) -> str:
        """Return the letters just before a mark."""
        before = unicodedata.normalize("NFKC", self.text[max(0, mark.start() - 40) : mark.start()])
        match = _HEAD.search(before.translate(_WITHOUT_INVISIBLE))
        return match[0] if match else ""
