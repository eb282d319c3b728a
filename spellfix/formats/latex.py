"""LaTeX. A macro or environment can mean anything, so text in one not listed here is rigid."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from spellfix.formats.listings import comments_in
from spellfix.formats.markup import Inline, as_rigid, escaper, paired
from spellfix.text.mapped import PARAGRAPH, PLACEHOLDER, Escape, Piece, moved, paragraph_break

_ACCENTS = dict(
    zip(
        "`'^~=u.\"rHvck",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_LETTERS = dict(
    zip(
        "aa AA ae AE oe OE o O l L ss i".split(),
        "åÅæÆœŒøØłŁßi",
        strict=True,
    )
)
_SYMBOLS = {"~": " ", "``": '"', "''": '"', "`": "'", "&": PARAGRAPH, "\\\\": "\n"}
_SYMBOLS |= {"\\" + c: c for c in "%&$#_{} "} | {"\\" + c: " " for c in ",;:\n\r"}
_SYMBOLS |= {"\\" + c: "" for c in "-/@!"} | {"\\dots": "…", "\\ldots": "…"}

# Macros whose last argument is prose, with how many braced arguments come before that one.
_IN_SENTENCE = dict.fromkeys(
    "alert emph hl hyperref mbox text textbf textit textmd textnormal textrm "
    "textsc textsf textsl textup uline underline".split(),
    0,
) | {"colorbox": 1, "href": 1, "hyperlink": 1, "textcolor": 1, "multicolumn": 2, "multirow": 2}
_APART = frozenset("abstract caption footnote footnotetext item marginpar par thanks".split())
_HEADING = re.compile(r"(?:sub)*+(?:section|paragraph)|chapter|part|(?:frame)?(?:sub)?title")
# Macros that make the rest of their group code, or another language.
_TYPEWRITER = re.compile(r"tt|ttfamily|obeylines|obeyspaces|selectlanguage")
# Macros that print nothing where they stand, and others whose arguments are never prose.
_SWITCHES = re.compile(
    r"bf|it|em|rm|sc|sf|\w+(?:series|shape|family|size)|(?i:large|huge)|small|tiny|centering"
    r"|noindent|protect|xspace"
)
_UNSEEN = re.compile(r"label|index|[hv]space|color")
_KEYS = re.compile(
    r"(?i)\w*(?:cite|ref|gls|command|theorem|environment|setup|set|style|include)\w*"
    r"|[gex]?def|author|code|documentclass|input|path|texttt|url|usepackage|tikz|declare\w+"
    r"|\w*inline|mint|\w*verb"
)
_CODE_ENVIRONMENT = re.compile(
    r"(?i)align\w*|algorithmic|alltt|array|b?verbatim|\w*code|comment|displaymath|eqnarray|equation"
    r"|filecontents|flalign|gather|ieeeeqnarray|lstlisting|math|minted|multline|\w*picture"
    r"|thebibliography|tikzcd"
)

_PROSE_ENVIRONMENT = re.compile(
    r"document|abstract|acknowledge?ments?|appendi(?:x|ces)|letter|itemize|enumerate|description"
    r"|compact\w+|(?:sub|wrap|sideways|margin)?(?:figure|table)|longtable|tabular[xy]?|center"
    r"|flush(?:left|right)|minipage|multicols|frame|columns?|(?:alert|example)?block|theorem|lemma"
    r"|corollary|proposition|proof|definition|remark|example|exercise|note|small|sloppypar"
)
_NEW_THEOREM = re.compile(r"\\(?:newtheorem\*?|declaretheorem)\{(\w++)\}")
_SHORT_VERB = re.compile(
    r"\\(?:(?:Make|Define)ShortVerb|lstMakeShortInline)\*?(?:\[[^\[\]]*+\])?\{?\\?([^\w\s{}\\])"
)

# Code between two of any character, which may hold braces and percent signs.
_LISTING = re.compile(
    r"\\begin\{(?:minted\}(?:\[[^\[\]]*+\])?\{([\w+#]++)\}"
    r"|lstlisting\}\[[^\[\]]*?language *+= *+\{?([\w+#]++)[^\[\]]*+\])"
)
_VERBATIM = r"""\\(?:[A-Za-z]*?(?:[Vv]erb|inline)|mint|url|path)(?![A-Za-z])\*?(?:\[[^\[\]]*+\])?
    (?:\{[\w+#-]++\}(?=[^\w\s,.:)}\\$~'-]))?
    (?:\{(?:[^{}\n]|\{[^{}\n]*+\})*+\} | \ ?(?P<bar>[^A-Za-z\s{}\\])(?:(?!(?P=bar)).)*+.?)"""
_SAME_PARAGRAPH = r"\n(?![ \t]*+\r?\n)"
_IN_DOLLARS = rf"(?:[^\\\n$]|\\(?s:.)|{_SAME_PARAGRAPH})*+"
_IN_PARENTHESES = rf"(?:[^\\\n]|\\[^()]|{_SAME_PARAGRAPH})*+"
_IN_BRACKETS = rf"(?:[^\\\n]|\\[^\[\]]|{_SAME_PARAGRAPH})*+"
_TOKEN = re.compile(
    rf"""(?P<comment>%.*+(?:{_SAME_PARAGRAPH}[ \t]*+)?)
    | (?P<code>\$\${_IN_DOLLARS}\$\$ | \${_IN_DOLLARS}\$
      | \\\({_IN_PARENTHESES}\\\) | \\\[{_IN_BRACKETS}\\\]
      | {_VERBATIM} | \#\d | \\input\ ++[^\s{{}}\\]++)
    | \\(?P<accent>[`'^~=."]|[urHvck](?![A-Za-z]))\ ?
      (?P<brace>\{{)?(?P<base>[A-Za-z]|\\i\b(?:\ |\{{\}})?)(?(brace)\}})
    | \\(?P<macro>[A-Za-z@]++)\*?
    | \\\\\*?(?:\[[^\[\]]*+\])? | \\(?s:.) | `` | '' | [`~&{{}}]""",
    re.VERBOSE,
)
_BRACE = re.compile(
    rf"{_VERBATIM} | \\(?s:.) | (?<=\\href\{{)[^{{}}]*+ | %.*+ | [{{}}]", re.VERBOSE
)
_ENVIRONMENT = re.compile(r"\\(?:begin|(end))\ *+\{([^{}]{1,50}+)\}")
_NEXT_ARGUMENT = re.compile(r"(?:[ \t]*+(?:%.*+)?\r?\n)?[ \t]*+(?:\[[^\[\]]*+\])?(?=\{)")
_OPTION = re.compile(r"\[[^\[\]]{0,2000}+\]|<[\d,+-]++>|\\[A-Za-z@]++(?=[{#\[])|#\d")
_LABEL = re.compile(r"\[([\w\s,.:?-]++)\]")  # of an item, or a short title
_SPACE = re.compile(r"\{\}|[ \t]*+")
_SENTENCE = re.compile(r"(?:[^{}=]{0,200}?\b[a-z]++ ){2}")


def prose(source: str) -> Iterable[Piece]:
    """Read a source. Text between bars is rigid, since a package may have made it code."""
    marks = {"|", *_SHORT_VERB.findall(source)}
    code = "|".join(f"{mark}[^{mark}\n]*+{mark}" for mark in map(re.escape, sorted(marks)))
    between_marks = Inline((code, as_rigid), first="|".join(map(re.escape, sorted(marks))))
    return between_marks.within(source, _Reader(source).pieces())


class _Reader:
    """Goes through a source token by token, and passes over the arguments that are not prose."""

    def __init__(self, source: str) -> None:
        self._source, self._at = source, 0
        self._escape = escaper(source, _spell)
        self._closing = _closing_braces(source)
        self._breaks: set[int] = set()  # closing braces that end a paragraph
        self._groups = [len(source)]  # where each group that has been entered ends
        self._ends = paired(_ENVIRONMENT, source)
        self._theorems = set(_NEW_THEOREM.findall(source))
        self._rigid_until = source.find("\\begin{document}")  # A preamble is a program.

    def pieces(self) -> Iterator[Piece]:
        source = self._source
        while match := _TOKEN.search(source, self._at):
            yield Piece(self._at, match.start(), None, self._escape_at(self._at))
            start, self._at = match.span()
            if match["macro"] and match[0] not in _SYMBOLS:
                yield from self._macro(match["macro"], start)
            elif match["accent"]:
                letter = match["base"].strip("\\{} ") + _ACCENTS[match["accent"]]
                yield Piece(
                    start, self._at, unicodedata.normalize("NFC", letter), self._escape_at(start)
                )
            elif start in self._closing:
                self._groups.append(self._closing[start])
            elif start in self._breaks:
                yield paragraph_break(start)
            elif not match["comment"] and match[0] not in "{}":
                symbol = "\\\\" if match[0].startswith("\\\\") else match[0]
                yield Piece(start, self._at, _SYMBOLS.get(symbol, PLACEHOLDER), None)
        yield Piece(self._at, len(source), None, self._escape_at(self._at))

    def _macro(self, name: str, start: int) -> Iterator[Piece]:
        if name in _LETTERS:
            self._skip(_SPACE)
            yield Piece(start, self._at, _LETTERS[name], self._escape_at(start))
        elif name in _IN_SENTENCE:
            self._skip_arguments(_IN_SENTENCE[name])
        elif name in _APART or _HEADING.fullmatch(name):
            if label := _LABEL.match(self._source, self._at):
                yield from (paragraph_break(start), Piece(*label.span(1), escape=None))
            self._skip_arguments(0)
            if name != "item" and self._at in self._closing:
                self._breaks.add(self._closing[self._at])
            if name not in _APART:
                self._hold_arguments()
            yield paragraph_break(self._at)
        elif _TYPEWRITER.fullmatch(name):
            while self._groups[-1] < start:
                self._groups.pop()
            self._hold(self._groups[-1])
            self._skip_arguments(1)
        elif name in ("begin", "end"):
            yield from self._environment(name == "begin", start)
        elif _UNSEEN.fullmatch(name):
            self._skip_arguments(1)
        elif _SWITCHES.fullmatch(name):
            self._skip(_SPACE)
        else:
            self._skip_arguments(9, unless=None if _KEYS.fullmatch(name) else _SENTENCE)
            self._hold_arguments()
            yield Piece(start, self._at, PLACEHOLDER + " " * (self._at in self._closing), None)

    def _environment(self, begins: bool, start: int) -> Iterable[Piece]:
        command = _ENVIRONMENT.match(self._source, start)
        name = command[2] if command else ""
        self._skip(_SPACE)
        if begins and _CODE_ENVIRONMENT.fullmatch(name.rstrip("*")):
            end = self._source.find(closer := f"\\end{{{name}}}", self._at)
            listing = _LISTING.match(self._source, start, max(start, end))
            self._at = len(self._source) if end < 0 else end + len(closer)
            if not listing:
                return [Piece(start, self._at, f" {PLACEHOLDER} ", None)]
            comments = comments_in(listing[1] or listing[2], self._source[listing.end() : end])
            return [Piece(start, start, f" {PLACEHOLDER} ", None), *moved(comments, listing.end())]
        if begins and not (
            _PROSE_ENVIRONMENT.fullmatch(name.rstrip("*")) or name in self._theorems
        ):
            self._hold(self._ends.get(start, len(self._source)))
        has_title = name.endswith(("frame", "block"))
        self._skip_arguments(9 if begins and not has_title else 1)
        if begins and has_title:
            self._hold_arguments()
        return [paragraph_break(start)]

    def _hold(self, end: int) -> None:
        """Make all text rigid from here to `end`."""
        self._rigid_until = max(self._rigid_until, end)

    def _hold_arguments(self) -> None:
        at = self._at
        while (gap := _NEXT_ARGUMENT.match(self._source, at)) and gap.end() in self._closing:
            at = self._closing[gap.end()] + 1
        self._hold(at)

    def _skip_arguments(self, braced: int, unless: re.Pattern[str] | None = None) -> None:
        """Pass all options, and up to this many braced arguments."""
        while True:
            if self._source.startswith("\\", self._at) and (unless or braced < 9):
                return  # Only a definition takes a macro as an argument.
            if self._skip(_OPTION):
                continue
            wanted = unless and unless.match(self._source, self._at + 1)
            if not braced or wanted or self._at not in self._closing:
                return
            self._at, braced = self._closing[self._at] + 1, braced - 1

    def _skip(self, pattern: re.Pattern[str]) -> bool:
        match = pattern.match(self._source, self._at)
        self._at = match.end() if match else self._at
        return bool(match)

    def _escape_at(self, at: int) -> Escape | None:
        return self._escape if at >= self._rigid_until else None


def _closing_braces(source: str) -> dict[int, int]:
    closing, opened = {}, []
    for match in _BRACE.finditer(source):
        if match[0] == "{":
            opened.append(match.start())
        elif match[0] == "}" and opened:
            closing[opened.pop()] = match.start()
    return closing


def _spell(character: str) -> str:
    """Return a character beyond ASCII, as every TeX engine can read it."""
    base, *marks = list(unicodedata.normalize("NFD", character))
    for macro, mark in _ACCENTS.items():
        if marks == [mark]:
            return f"\\{macro}{{{base}}}" if macro.isalpha() else f"\\{macro}{base}"
    letters = (f"\\{macro}{{}}" for macro, letter in _LETTERS.items() if letter == character)
    return next(letters, character.replace("’", "'"))
