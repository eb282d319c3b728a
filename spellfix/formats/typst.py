"""Typst: markup, which may hold code and maths, which may hold markup again.

The scanner keeps a stack of these modes, so nesting has no limit. (The binding of Typst's own
parser crashes on deep nesting.) A function can do anything with its content, so content that is
given to one not listed here is rigid. Strings and comments are not read.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from spellfix.formats.elements import may_be_english
from spellfix.formats.listings import comments_in
from spellfix.text.mapped import Piece, moved, paragraph_break, placeholder

# Functions whose content is prose: within the sentence around them, or apart from it.
_IN_SENTENCE = frozenset("box emph highlight link overline smallcaps strong text underline".split())
_APART = frozenset(
    "align block columns enum figure figure.caption footnote grid grid.cell list pad page par "
    "place rect stack table table.cell".split()
)

_NAME = r"[^\W\d][\w-]*+(?:\.[^\W\d][\w-]*+)*+"
_STRING = r'"(?:[^"\\]|\\(?s:.))*+"?'
_COMMENT = r"//.*+|/\*"
_MARKUP = re.compile(
    rf"""(?P<unseen>{_COMMENT} | [ ]?<\w[\w.:-]*+> | -\?        # also a label, or a soft hyphen
        | (?<![^\W_])[*_] | [*_](?![^\W_]))                     # emphasis, except inside a word
    | (?P<code>`++ | https?://(?:[\w!\#$%&*+,\-./:;=?@~']|\[[^\s\[\]]*+\]|\([^\s()]*+\))*+)
    | (?P<reference>@[\w-]++(?:[.:]++[\w-]++)*+)
    | (?P<marker>(?:(?m:^)|(?<=\[))[ \t]*+(?:=++|[-+/]|\d++\.)(?=\s))
    | (?P<escape>\\u\{{(?P<hex>[0-9A-Fa-f]{{1,5}})\}} | \\\S? | ~)
    | [\#$\[\]\n] | \Z""",
    re.VERBOSE,
)
_CODE = re.compile(rf"{_COMMENT}|`++|{_STRING}|(?P<name>{_NAME})|[][(){{}}$;\n]|\Z")
_MATHS = re.compile(rf"{_COMMENT}|{_STRING}|\\.|[#$]|\Z")
_EXPRESSION = re.compile(
    rf"""(?:context[ \t]++)?
    (?: (?P<statement>let|set|show|import|include|return|(?P<control>if|for|while))(?![\w-])
      | (?P<name>{_NAME}) | {_STRING} | \d++(?:\.\d++)?[a-z%]*+ | (?P<block>(?=\{{)) )?""",
    re.VERBOSE,
)
_SUFFIX = re.compile(rf"[(\[;]|\.{_NAME}|")
_MORE_OF_STATEMENT = re.compile(r"\)|[]}][ \t]*+else\b")
_COMMENT_EDGE = re.compile(r"/\*|\*/")
_LANGUAGE = re.compile(
    r'(?:set\s++)?text\((?:[^()\[\]]|\([^()]*+\)){0,500}?\blang:\s*+"(?P<code>\w++)"'
)
_LISTING = re.compile(r"```++([\w-]++)")
_CLOSERS = {"(": ")", "{": "}", "[": "]"}


def prose(source: str) -> Iterator[Piece]:
    return _Scanner(source).pieces()


@dataclass
class _Mode:
    """A stretch of the source that has begun and not yet ended. It inherits the last three."""

    step: Callable[[], Iterator[Piece]]  # reads its next token
    start: int = 0
    closer: str = ""  # a bracket; or a line feed, for a heading or a statement
    brackets: int = 0  # that are open in its text
    ends_with_body: bool = False  # as `if` and `for` do
    is_read: bool = True
    is_rigid: bool = False
    is_in_sentence: bool = False


class _Scanner:
    """Goes through a source token by token, with a method for each mode."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._at = self._last_read = 0
        self._modes = [_Mode(self._markup)]

    def pieces(self) -> Iterator[Piece]:
        while self._at < len(self._source):
            for piece in self._modes[-1].step():
                self._last_read = piece.end
                yield piece

    def _markup(self) -> Iterator[Piece]:
        mode, at = self._modes[-1], self._at
        token = self._take(_MARKUP)
        start, end, text = token.start(), self._at, token[0]
        yield from self._text(at, start)
        if token["code"] and (listing := _LISTING.match(self._source, start, end)):
            code = self._source[listing.end() : end].removesuffix(text)
            yield placeholder(*listing.span())
            yield from moved(comments_in(listing[1], code), listing.end())
        elif token["code"] or text == "$":
            yield placeholder(start, end)
            if text == "$":
                self._push(self._maths, is_read=False)
        elif token["reference"]:  # It is tokenized as code. If left out, it would excuse its word.
            yield Piece(start, start, " ", None)
            yield from (Piece(start, end, escape=None), Piece(end, end, " ", None))
        elif token["marker"]:
            yield paragraph_break(start)
            if text.endswith("="):
                self._push(self._markup, "\n", is_rigid=True, is_in_sentence=False)
        elif token["escape"]:
            meaning = chr(int(token["hex"], 16)) if token["hex"] else text[1:] or " "
            yield from self._text(start, end, meaning)
        elif text == "#":
            yield from self._embedded()
        elif (text == "]" and mode.closer and not mode.brackets) or text == mode.closer == "\n":
            if not mode.is_in_sentence:
                yield paragraph_break(start)
            self._close(token)
        elif not token["unseen"]:
            mode.brackets = max(0, mode.brackets + (text == "[") - (text == "]"))
            yield from self._text(start, end)

    def _code(self) -> Iterator[Piece]:
        token = self._take(_CODE)
        text = token[0]
        if token["name"] and self._source.startswith(("(", "["), self._at):
            self._call(text, token.start(), follows_text=False)
        elif text in _CLOSERS:
            yield from self._open(text)
        elif text == "$":
            self._push(self._maths, is_read=False)
        elif text in _CLOSERS.values() or (text in ("\n", ";") and self._modes[-1].closer == "\n"):
            self._close(token)

    def _maths(self) -> Iterator[Piece]:
        text = self._take(_MATHS)[0]
        if text == "#":
            yield from self._embedded()
        elif text == "$":
            self._modes.pop()

    def _suffixes(self) -> Iterator[Piece]:
        """Read the arguments and fields that follow a name. With no prose, it reads as code."""
        text = self._take(_SUFFIX)[0]
        if text in _CLOSERS:
            yield from self._open(text)
        elif text in ("", ";"):
            start = self._modes.pop().start
            if self._modes[-1].step == self._code:
                self._at -= len(text)  # The semicolon may end a statement too.
            elif self._last_read <= start and self._modes[-1].is_read:
                yield placeholder(start, self._at)

    def _embedded(self) -> Iterator[Piece]:
        """Begin the code that follows a hash."""
        start, token = self._at - 1, self._take(_EXPRESSION)
        if token["statement"]:
            outer = self._modes[-1]
            outer.is_read = self._is_english(token.start(), outer.is_read)
            is_control = bool(token["control"])
            is_rigid = outer.is_rigid or not is_control
            flags = {"ends_with_body": is_control, "is_rigid": is_rigid, "is_in_sentence": False}
            self._push(self._code, "\n", start=start, **flags)
            yield paragraph_break(start)
        else:
            self._call(token["name"] or "", start, follows_text=True)
            if token["block"] is not None:
                self._at += 1
                yield from self._open("{")

    def _call(self, name: str, start: int, follows_text: bool) -> None:
        outer, is_in_sentence = self._modes[-1], not name or name in _IN_SENTENCE
        self._push(
            self._suffixes,
            start=start,
            is_read=self._is_english(self._at - len(name), outer.is_read),
            is_rigid=outer.is_rigid or not (is_in_sentence or name in _APART),
            is_in_sentence=is_in_sentence and follows_text,
        )

    def _open(self, bracket: str) -> Iterator[Piece]:
        if bracket == "{":
            self._push(self._code, "}", is_rigid=True, is_in_sentence=False)
        else:
            self._push(self._code if bracket == "(" else self._markup, _CLOSERS[bracket])
        if bracket == "[" and self._modes[-1].is_read and not self._modes[-1].is_in_sentence:
            yield paragraph_break(self._at)

    def _close(self, token: re.Match[str]) -> None:
        """End the innermost mode. A bracket that is not its own is left for the one around it."""
        closer, outer = self._modes.pop().closer, self._modes[-1]
        if closer == "\n" or token[0] != closer:
            self._at = token.end() if token[0] == ";" else token.start()
        elif outer.ends_with_body and not _MORE_OF_STATEMENT.match(self._source, token.start()):
            outer.step, outer.ends_with_body = self._suffixes, False

    def _push(self, step: Callable[[], Iterator[Piece]], closer: str = "", **changes: Any) -> None:
        fresh: dict[str, Any] = {"brackets": 0, "ends_with_body": False}
        self._modes.append(replace(self._modes[-1], step=step, closer=closer, **fresh | changes))

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str]:
        """Go past the next token. If it opens a comment or raw text, go past the end of that."""
        source = self._source
        token = pattern.search(source, self._at)
        assert token, "every pattern matches at the end"
        self._at = token.end()
        if token[0].startswith("`") and token[0] != "``":
            end = source.find(token[0], self._at)
            self._at = len(source) if end < 0 else end + len(token[0])
        elif token[0] == "/*":
            depth, edges = 1, _COMMENT_EDGE.finditer(source, self._at)
            while depth and (edge := next(edges, None)):
                depth, self._at = depth + (1 if edge[0] == "/*" else -1), edge.end()
            self._at = len(source) if depth else self._at
        return token

    def _text(self, start: int, end: int, meaning: str | None = None) -> Iterator[Piece]:
        mode = self._modes[-1]
        if mode.is_read and start < end:
            yield Piece(start, end, meaning, None if mode.is_rigid else str)

    def _is_english(self, at: int, otherwise: bool) -> bool:
        """Say what a call of `text` at this offset makes of the language, if there is one."""
        found = _LANGUAGE.match(self._source, at)
        return may_be_english(found["code"].lower()) if found else otherwise
