"""MDX: Markdown with JavaScript imports, expressions and components, and no indented code.

The JavaScript is taken out, and what is left is read as Markdown.
"""

import re
from collections.abc import Callable, Iterable, Iterator

from spellfix.formats import elements, listings, markdown, templates
from spellfix.formats.markup import Inline, Markup, as_code, as_nothing, as_prose
from spellfix.text.mapped import PLACEHOLDER, MappedText, Piece, moved, paragraph_break

_STRING = r"""(?:"(?:[^"\\\n]|\\.)*+"|(?<!\w)'(?:[^'\\\n]|\\.)*+'|`(?:[^`\\]|\\(?s:.))*+`)"""
_BRACES = "(?!)"
for _ in range(6):
    _BRACES = rf"\{{(?:{_STRING}|[^{{}}\"'`]++|[\"'`]|{_BRACES}){{0,1000}}+\}}"
_LIST_MARKER = r"(?:[-*+]|\d++[.)])[ \t]"
_FENCED = (
    rf"(?m:^(?:[ \t>]|{_LIST_MARKER})*+(?P<fence>```++(?=[^`\n]*+$)|~~~++)"
    r"(?s:.*?)(?:^[ \t>]*+(?P=fence)[`~]*+[ \t\r]*+$|\Z))"
)
_OPENING_FENCE = re.compile(r"[`~]{3,}+ *+([\w+#-]*+).*+\n")
_CODE_SPAN = r"``(?:[^`\n]|`(?!`)){1,500}+``|`(?:[^`\n]|\n(?!\s*+\n))*+`"
# A statement goes on past a blank line if what follows is indented, or closes it.
_STATEMENT = (
    rf"(?m:^)(?:import|export)\s(?:{_STRING}|{_BRACES}|.|\n(?:[ \t]*+\r?\n)*+[ \t}}\])]|\n\S)*+"
)
_TAG = rf"""</?([A-Za-z][\w.-]*+)(?=[\s/>])(?:[^<>{{"]++|"[^"]*+"|{_BRACES}){{0,200}}+>"""
_AFTER_INDENT = re.compile(r"(?:\A|\n)[ \t]*+\Z")


def _reading_as(text: str) -> Callable[[Markup], list[Piece]]:
    return lambda markup: [Piece(markup.start, markup.end, text, None)]


# What turns a JSX tag into one of HTML, all on one line.
_JSX = Inline(
    (r"""(?<==)\{(true|false|"[^"\n]*+"|'[^'\n]*+')\}""", as_prose),
    (rf"(?<==){_BRACES}", _reading_as(f'"{PLACEHOLDER}"')),
    (_BRACES, as_nothing),
    (r"(?<=\sclass)Name\b|(?<=\w)\.(?=[A-Z]\w*+[\s/>])", as_nothing),
    (r"\r?\n", _reading_as(" ")),
)


def _as_html(markup: Markup) -> Iterator[Piece]:
    """Rewrite a JSX tag as HTML. One that starts a line is a block, with Markdown inside."""
    text, start, end, (name_start, name_end) = markup
    starts_line = _AFTER_INDENT.search(text[max(0, start - 100) : start])
    is_block = starts_line and text[name_start:name_end] not in elements.INLINE
    yield from [paragraph_break(start)] if is_block else []
    yield from moved(_JSX(text[start:end]), start)
    yield from [paragraph_break(end)] if is_block else []


def _as_comments(markup: Markup) -> Iterator[Piece]:
    fence = _OPENING_FENCE.search(markup.text, markup.start, markup.end)
    if fence:
        body = markup.text[fence.end() : markup.end].rstrip().rstrip("`~")
        yield from moved(listings.comments_in(fence[1], body), fence.end())


def _as_indented(markup: Markup) -> list[Piece]:
    end = markup.inner[1]
    return [Piece(markup.start, end), Piece(end, markup.end, escape=None)]


# The first version of MDX had indented code, and writers still set commands off in that way.
_INDENTED = Inline(
    (
        rf"(?m:^((?![\s<]|{_LIST_MARKER}).*+(?<!>)(?<!>\r)\n(?:[ \t\r]*+\n)++))"
        r"(?:(?: {4}|\t).*+\n?|[ \t\r]*+\n)*+",
        _as_indented,
    )
)
_JAVASCRIPT = Inline(
    (_FENCED, _as_comments),
    (rf"({_CODE_SPAN}|\$\$[^$]++\$\$|\\[{{<`])", as_prose),
    (_STATEMENT, as_nothing),
    (r"(?m:^[ \t]++)|\{/\*[^{}]*+\}|</?>", as_nothing),
    (_TAG, _as_html),
    (_BRACES, as_code),
)


def prose(source: str) -> Iterable[Piece]:
    body = templates.body_start(source)
    pieces = _JAVASCRIPT.within(source, moved(_INDENTED(source[body:]), body))
    page = MappedText(source, [Piece(0, body), *pieces])
    return page.through(markdown.prose(page.text))
