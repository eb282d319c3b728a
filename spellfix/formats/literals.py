"""A second opinion on whether a comment is one.

A lexer that meets a literal it does not know goes astray, and may take part of a string for a
comment. So the source is scanned again for anything that may be a literal, erring towards finding
one. A comment is trusted only if it stands apart from the code, and no such literal covers it.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from pygments.token import Comment, Error, String
from pygments.token import is_token_subtype as is_a

from spellfix.formats.lexing import Token

Span = tuple[int, int]


def _nested(brackets: str) -> str:
    """A pattern for text in a pair of brackets, which may hold more of the same."""
    opening, closing = map(re.escape, brackets)
    inner = "(?!)"
    for _ in range(4):
        inner = rf"{opening}(?:[^{opening}{closing}\\]++|\\.|{inner})*+{closing}?"
    return inner


def _up_to(name: str) -> str:
    """A pattern for text up to the symbol that the named group holds, and for that symbol."""
    return rf"(?:\\.|(?!(?P={name})).)*+.?"


def _delimited(name: str) -> str:
    """A pattern for text between brackets, or between two of any symbol, as in Perl and Ruby."""
    bracketed = "|".join(map(_nested, ["()", "[]", "{}", "<>"]))
    return rf"(?:{bracketed}|(?P<{name}>[^\w\s,;=)\]}}>]){_up_to(name)})"


_OPERATOR = r"(?<![\w$@%&:>\\-])"  # In Perl, a name after one of these is a variable or a method.
_REGEX = (
    r"(?:(?<=[\s(,=~!])/(?![\s/*=>])|(?:[(,=~]|split)\s?/ )(?:\\[^\n]|\[[^\[\]\n]*+\]|[^/\n])*+/"
)
_JSX_TAG = r"(?:(?<!\w)<[A-Za-z][\w.]*+(?:\s(?:[^<>]|(?<==)>)*+)?|</[\w.]*+|<)>"
_JSX_TEXT = rf"{_JSX_TAG}(?!\s*+[;:,()])[^<>{{}}]*+(?=[<{{])|\}}[^<>{{}}();]*+(?=</)"
_ONE_LINE_STRING = (
    r'"(?:\\\r?.|[^"\n])*+"?'
    r"|(?:(?<!\w)|(?<=\b\w)|(?<=\b[rb][fbr]))'(?:\\\r?.|[^'\n])*+'?"  # not an apostrophe
)

# Each form of literal, with the families of lexers that have it, or "" for all. The first to
# match is taken. One that is never closed runs to the end, so that no text is searched twice.
_FORMS = [
    ("", r'(?P<three>"{3,}+(?=\s)|"""|\'\'\')(?:\\.|.)*?(?:(?P=three)|\Z)'),
    ("c_cpp c_like objective r", r'[Rr]"(?P<raw>[^\s()"]{0,16})\(.*?(?:\)(?P=raw)"|\Z)'),
    ("objective rust", r'(?P<hashes>(?<!#)#++)".*?(?:"(?P=hashes)|\Z)'),
    ("dotnet", r'@\$?"(?:[^"]|"")*+"?'),
    ("shell", r"""@(?P<here>["'])\r?\n.*?(?:\n(?P=here)@|\Z)"""),
    ("make scripting", r"\[(?P<level>=*+)\[.*?(?:\](?P=level)\]|\Z)"),
    ("make", r"^define\s.*?(?:^endef|\Z)"),
    ("sql templates", r"(?P<dollars>\$[A-Za-z_]*+\$).*?(?:(?P=dollars)|\Z)"),
    ("sql templates", rf"\b[qQ]'{_delimited('oracle')}'?"),
    ("nix", r"''.*?(?:''(?![$'\\])|\Z)"),
    ("haskell", r"\[[a-z]\w*+\|.*?(?:\|\]|\Z)"),
    ("ml", r"\{(?P<tag>[a-z_]*+)\|.*?(?:\|(?P=tag)\}|\Z)"),
    ("html", r"<!\[CDATA\[.*?(?:\]\]>|\Z)"),
    ("jvm", r"\$/.*?(?:/\$|\Z)"),
    ("d", rf"\bq{_nested('{}')}"),
    ("perl ruby", r"^__(?:END|DATA)__\b.*"),
    ("perl", r"^format\b[^\n=]*+=.*?(?:^\.\r?$|\Z)"),
    ("perl", rf"{_OPERATOR}(?:s|tr|y)(?P<bar>[/|!#~:@%,]){_up_to('bar')}{_up_to('bar')}"),
    ("perl", rf"{_OPERATOR}(?:s|tr|y)\s*+{_nested('{}')}\s*+{_delimited('second')}?"),
    ("perl", rf"{_OPERATOR}(?:q[qrwx]?|m)(?:\s++(?!#))?{_delimited('quote')}"),
    ("crystal ruby", rf"(?<![\w)\]])%[qQwWiIrsx]?{_delimited('percent')}"),
    ("crystal javascript jsx perl ruby textedit", _REGEX),
    ("javascript jsx", _JSX_TEXT),
    ("c_cpp configs css data go html javascript jsx make python", _ONE_LINE_STRING),
    ("", r"""(?P<mark>["'`])(?:\\.|(?!(?P=mark)).)*+.?"""),
]
_HEREDOC = re.compile(r"""<<<?[-~]?[ \t]*+\\?(?:(["'`])([^"'`\n]*+)\1|([^\s"'`;&|<>(){},]++))""")
_SURE_HEREDOC = re.compile(r"""<<-?(?: ?["'\\]|[A-Z])""")  # and not a shift, as in $((1 << N))
_BLOCK_SCALAR = re.compile(
    r"(?m)^( *+)(?=[^\n#]*?(?<!\S)[|>][-+\d]{0,2}+[ \t]*+(?:#.*+)?\r?$).*+"
    r"((?:\n\1[ \t].*+|\n[ \t\r]*+$)*+)"
)
# What a real comment may touch on its left. A marker that touches anything else is in a literal.
_MAY_TOUCH = {"/*": "({,;:=)", "//": ";,{", "(*": ";(", "<!": ">", '""': ":rRuU", "''": ":rRuU"}
_QUOTE_MARKS = re.compile("[\"'`]")
_NOT_DELIMITERS = (String.Char, String.Escape, String.Heredoc, String.Regex, String.Symbol)


def doubtful(
    source: str, family: str, tokens: Sequence[Token], comments: Sequence[Span]
) -> set[int]:
    """The starts of those comments that may be part of a literal."""
    starts = [start for start, _ in comments]
    twin = _without_idle_quotes(source, tokens)
    doubts = {start for start in starts if _touches_code(source, start)}
    doubts.update(_in_literals(twin, _pattern(family), [c for c in comments if c[0] not in doubts]))
    spans = [*_heredocs(source, family == "shell"), *_rest_of_lines_in_error(source, tokens)]
    if family in ("data", "templates"):
        spans += (scalar.span(2) for scalar in _BLOCK_SCALAR.finditer(source))
    done = 0
    for start, end in sorted(spans):
        doubts.update(starts[bisect_left(starts, max(start, done)) : bisect_left(starts, end)])
        done = max(done, end)
    return doubts


@cache
def _pattern(family: str) -> re.Pattern[str]:
    forms = (form for families, form in _FORMS if not families or family in families.split())
    return re.compile("|".join(forms), re.DOTALL | re.MULTILINE)


def _touches_code(source: str, start: int) -> bool:
    if source.endswith(("\\ ", "\\\n", "\\\r\n"), 0, start):  # An escaped space is no space.
        return source.startswith("#", start)
    before = source[max(0, start - 1) : start]
    return bool(before.strip()) and before not in _MAY_TOUCH.get(source[start : start + 2], ";")


def _without_idle_quotes(source: str, tokens: Sequence[Token]) -> str:
    """Less the quotes that open no string, as in Rust's lifetimes or in a character's literal."""
    parts, done = list[str](), 0
    for kind, start, end in tokens:
        if not _QUOTE_MARKS.search(source, start, end) or is_a(kind, Comment) or is_a(kind, Error):
            continue
        if not is_a(kind, String) or kind in _NOT_DELIMITERS or source.startswith("<<", start):
            parts += source[done:start], _QUOTE_MARKS.sub("_", source[start:end])
            done = end
    return "".join([*parts, source[done:]])


def _in_literals(source: str, literal: re.Pattern[str], comments: Sequence[Span]) -> Iterator[int]:
    """Scan the code from one comment to the next, and give the start of each that is overrun."""
    at, found = 0, literal.search(source)
    for start, end in comments:
        while found and found.start() < start:
            at = found.end()
            found = literal.search(source, at)
        if at > start:
            yield start
        elif found and found.start() < end:
            found = literal.search(source, end)


def _heredocs(source: str, may_be_unclosed: bool) -> Iterator[Span]:
    """From each "<<WORD" to the next line that is that word."""
    if "<<" not in source:
        return
    lines = defaultdict[str, list[int]](list)
    for line in re.finditer("(?m)^.*", source):
        lines[line[0].strip().rstrip(";,)")].append(line.start())
    for opening in _HEREDOC.finditer(source):
        tag = opening[3] or opening[2]
        ends = lines.get(tag) or lines.get(tag.partition(".")[0], [])
        if (index := bisect_left(ends, opening.end())) < len(ends):
            yield opening.end(), ends[index]
        elif may_be_unclosed and _SURE_HEREDOC.match(opening[0]):
            yield opening.end(), len(source)


def _rest_of_lines_in_error(source: str, tokens: Sequence[Token]) -> Iterator[Span]:
    end = 0
    for kind, start, _ in tokens:
        if start >= end and is_a(kind, Error):
            end = source.find("\n", start) % (len(source) + 1)
            yield start, end
