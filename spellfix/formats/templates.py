"""What site generators and servers add to a page: front matter, template tags and scripts."""

import re
from collections.abc import Iterator

from spellfix.formats.markup import Inline, as_code, as_rigid, between
from spellfix.text.mapped import MappedText, Piece, paragraph_break

# Tags that enclose code, and others that enclose a quotation or the key of a translated message.
_CODE_TAG = r"(?:highlight|code[\w-]*+|mermaid|math|katex|terminal|schema|javascript|stylesheet)\b"
_BORROWING_TAG = r"(?:blocktrans(?:late)?|trans|(?:block|pull)?quote)\b"
_OPENING = r"\{(?:%|\{[<%])[- ]*+"
_CLOSING = rf"{_OPENING}(?:end|/ ?)"
_SCRIPTS = ("<%", "%>"), (r"<\?(?:php\s|=|\s)", r"\?>")
# Among words, an opening may be only a mention, whose closing is mentioned pages later.
_NOT_IN_SENTENCE = r"(?<![A-Za-z] )(?!\S{2,5}+ [a-z]++ [a-z]++ [a-z])"

_TAGS = Inline(
    (between(_OPENING + _CODE_TAG, rf"{_CLOSING}{_CODE_TAG}[^{{}}]*+\}}++"), as_code),
    (between(r"\{\{", r"\}\}++", longest=5000), as_code),
    (between(r"\{%", r"%\}", longest=5000), as_code),
    (between(r"\{#(?![\w:.-]++[^{}\n#]*+\})", r"#\}", longest=5000), as_code),
    (between(r"\[%", r"%\]", longest=5000), as_code),
    *((between(opening, closing, longest=500), as_code) for opening, closing in _SCRIPTS),
    *((_NOT_IN_SENTENCE + between(opening, closing), as_code) for opening, closing in _SCRIPTS),
    (r"(?m:^[ \t]*+)<\?php\b(?s:.*?)(?:\?>|\Z)", as_code),  # A last script need not be closed.
    (r"[$@#]\{(?:[^{}]++|\{[^{}]*+\})*+\}", as_code),
    first=r"[{\[<$@# \t](?:(?<![ \t])|(?<![^\n].)(?=[ \t]*+<))",
)
_BORROWED = Inline(
    (between(_OPENING + _BORROWING_TAG, _CLOSING + _BORROWING_TAG), as_rigid), first=r"\{"
)
CLOSINGS = "{% endhighlight %} {% endquote %} %> ?>"  # for every pair above that may be far apart

_FRONT_MATTER = re.compile(
    r"\s*+(?:(---|\+\+\+|;;;) *+\r?\n(?=[#\[{]|\s*+[^\s:=]++ *+[:=])(?s:.*?)\n(?:\1|\.\.\.)"
    r'|\{\s*+"\w++"\s*+:(?s:.*?)\n\}) *+(?:\r?\n|\Z)'
)
_FRONT_PROSE = re.compile(
    r"""(?mx)^[ \t]*+"?(?:title|subtitle|description|summary|abstract|excerpt)"?\ *+[:=]\ *+
    (?:[|>][-+]?(?=\s))?([^\r\n]*+(?:\r?\n[ \t]++(?![\w"-]++\ *+[:=])[^\r\n]*+)*+)"""
)


def without_tags(page: MappedText) -> MappedText:
    """Return a page with a placeholder for each template tag or script."""
    return _TAGS.over(_BORROWED.over(page))


def body_start(source: str) -> int:
    """Return where the page starts, after any front matter."""
    front = _FRONT_MATTER.match(source)
    return front.end() if front else 0


def front_matter(source: str, end: int) -> Iterator[Piece]:
    """Yield the titles and summaries. They are rigid, since pages are named after them."""
    for match in _FRONT_PROSE.finditer(source, 0, end):
        yield from (Piece(*match.span(1), escape=None), paragraph_break(match.end()))
