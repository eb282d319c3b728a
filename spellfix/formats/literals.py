"""A second opinion on whether what a lexer calls a comment is one.

A lexer that meets a literal it does not know goes astray, and may take part of a string for a
comment. So the source is scanned again for anything that may be a literal, erring towards finding
one. A comment is trusted only if it stands apart from the code, and no such literal covers it.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from pygments.token import Comment, Error, String
from pygments.token import is_token_subtype as is_a

from spellfix.formats.comments import touches_code
from spellfix.formats.heredocs import block_scalars, heredocs
from spellfix.formats.lexing import Token
from spellfix.formats.outline import starts_inside
from spellfix.formats.prose import Span


def _nested(brackets: str) -> str:
    """Return a pattern for text in a pair of brackets, which may hold more of the same."""
    opening, closing = map(re.escape, brackets)
    inner = "(?!)"
    for _ in range(4):
        inner = rf"{opening}(?:[^{opening}{closing}\\]++|\\.|{inner})*+{closing}?"
    return inner


def _up_to(name: str) -> str:
    """Return a pattern for text up to and including the symbol that the named group holds."""
    return rf"(?:\\.|(?!(?P={name})).)*+.?"


def _delimited(name: str) -> str:
    """Return a pattern for text between brackets, or between two of any symbol, as in Perl."""
    bracketed = "|".join(map(_nested, ["()", "[]", "{}", "<>"]))
    return rf"(?:{bracketed}|(?P<{name}>[^\w\s,;=)\]}}>]){_up_to(name)})"


_OPERATOR = r"(?<![\w$@%&:>\\-])"  # In Perl, a name after one of these is a variable or a method.
_REGEX = (
    r"(?:(?<=[\s(,=~!])/(?![\s/*=>])|(?:[(,=~]|split)\s?/ )(?:\\[^\n]|\[[^\[\]\n]*+\]|[^/\n])*+/"
)
_ONE_LINE_STRING = (
    r'"(?:\\\r?.|[^"\n])*+"?'
    r"|(?:(?<!\w)|(?<=\b\w)|(?<=\b[rb][fbr]))'(?:\\\r?.|[^'\n])*+'?"  # not an apostrophe
)

# Each form of literal, with the families of lexers that have it, or "" for all. The first to
# match is taken. One that is never closed runs to the end, so that no text is searched twice.
_FORMS = [
    ("", r'(?P<three>"{3,}+(?=\s)|"""|\'\'\')(?:\\.|.)*?(?:(?P=three)|\Z)'),
    ("c_like objective r", r'[Rr]"(?P<raw>[^\s()"]{0,16})\(.*?(?:\)(?P=raw)"|\Z)'),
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
    ("perl", r"^__(?:END|DATA)__\b.*"),
    ("perl", r"^format\b[^\n=]*+=.*?(?:^\.\r?$|\Z)"),
    ("perl", rf"{_OPERATOR}(?:s|tr|y)(?P<bar>[/|!#~:@%,]){_up_to('bar')}{_up_to('bar')}"),
    ("perl", rf"{_OPERATOR}(?:s|tr|y)\s*+{_nested('{}')}\s*+{_delimited('second')}?"),
    ("perl", rf"{_OPERATOR}(?:q[qrwx]?|m)(?:\s++(?!#))?{_delimited('quote')}"),
    ("crystal", rf"(?<![\w)\]])%[qQwWiIrsx]?{_delimited('percent')}"),
    ("crystal javascript perl textedit", _REGEX),
    ("configs css data html javascript make python", _ONE_LINE_STRING),
    ("", r"""(?P<mark>["'`])(?:\\.|(?!(?P=mark)).)*+.?"""),
]
_QUOTE_MARKS = re.compile("[\"'`]")
_NOT_DELIMITERS = (String.Char, String.Escape, String.Heredoc, String.Regex, String.Symbol)


def doubtful(
    source: str, family: str, tokens: Sequence[Token], comments: Sequence[Span]
) -> set[int]:
    """Return the starts of those comments that may be part of a literal."""
    twin = _without_idle_quotes(source, tokens)
    doubts = {start for start, _ in comments if touches_code(source, start)}
    doubts.update(_in_literals(twin, _pattern(family), [c for c in comments if c[0] not in doubts]))
    spans = [*heredocs(source, family == "shell"), *_rest_of_lines_in_error(source, tokens)]
    if family in ("data", "templates"):
        spans += block_scalars(source)
    return doubts | starts_inside(comments, spans)


@cache
def _pattern(family: str) -> re.Pattern[str]:
    forms = (form for families, form in _FORMS if not families or family in families.split())
    return re.compile("|".join(forms), re.DOTALL | re.MULTILINE)


def _without_idle_quotes(source: str, tokens: Sequence[Token]) -> str:
    """Blank out the quotes that open no string, such as Haskell's primes."""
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


def _rest_of_lines_in_error(source: str, tokens: Sequence[Token]) -> Iterator[Span]:
    end = 0
    for kind, start, _ in tokens:
        if start >= end and is_a(kind, Error):
            end = source.find("\n", start) % (len(source) + 1)
            yield start, end
