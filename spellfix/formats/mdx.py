"""MDX: Markdown with JavaScript imports, expressions and components, and no indented code.

The JavaScript is taken out, and what is left is read as Markdown.
"""

import re
from collections.abc import Iterator

from spellfix.formats import elements, html, markdown, templates
from spellfix.formats.markup import Inline, Markup, as_code, as_nothing, as_prose, moved
from spellfix.text.excerpt import PARAGRAPH, Excerpt, Piece

_STRING = r"""(?:"(?:[^"\\\n]|\\.)*+"|(?<!\w)'(?:[^'\\\n]|\\.)*+'|`(?:[^`\\]|\\(?s:.))*+`)"""
_BRACES = rf"\{{(?:{_STRING}|[^{{}}]){{0,5000}}+\}}"
for _ in range(5):
    _BRACES = rf"\{{(?:{_STRING}|[^{{}}\"'`]++|[\"'`]|{_BRACES}){{0,500}}+\}}"
_EXPRESSIONS = Inline((_BRACES, as_code))
_NAME = re.compile(r"</?[\w-]++")
_INHERITED = re.compile(r"""\s(?:class(?:Name)?|lang|spell[cC]heck|translate)=["'{]*+[\w -]*+""")
_LIST_MARKER = r"(?:[-*+]|\d++[.)])[ \t]"
_FENCED = (
    rf"(?m:^(?:[ \t>]|{_LIST_MARKER})*+(?P<fence>```++(?=[^`\n]*+$)|~~~++)"
    r"(?s:.*?)(?:^[ \t>]*+(?P=fence)[`~]*+[ \t\r]*+$|\Z))"
)


def _as_tag(markup: Markup) -> Iterator[Piece]:
    """Read a tag's attributes, and leave a plain HTML tag with those that its children inherit."""
    text = markup.text[markup.start : markup.end]
    tag = Excerpt(text, _EXPRESSIONS(text))
    reader = html.Reader(str)
    pieces = list(tag.through(reader.pieces(tag.text)))
    name = _NAME.findall(text)[0].lower()
    gap = (
        "" if name.strip("</") in elements.INLINE | elements.CODE - {"pre"} | {"br"} else PARAGRAPH
    )
    inherited = (
        re.sub("Name|[\"'{]", "", found).partition("=") for found in _INHERITED.findall(text)
    )
    attributes = "".join(f' {key.strip()}="{value}"' for key, _, value in inherited)
    plain = name + attributes + ("/>" if text.endswith("/>") else ">")
    if reader.open.is_checked:
        yield from moved(pieces, markup.start)
    yield Piece(markup.end, markup.end, gap + plain + gap, None)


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
    (_FENCED, as_nothing),
    (
        r"(``(?:[^`\n]|`(?!`)){1,500}+``|`(?:[^`\n]|\n(?!\s*+\n))*+`|\$\$[^$]++\$\$|\\[{<`])",
        as_prose,
    ),
    # A statement goes on past a blank line if what follows is indented, or closes it.
    (
        rf"(?m:^)(?:import|export)\s(?:{_STRING}|{_BRACES}"
        r"|.|\n(?:[ \t]*+\r?\n)*+[ \t}\])]|\n\S)*+",
        as_nothing,
    ),
    (r"(?m:^[ \t]++)|\{/\*[^{}]*+\}|</?>", as_nothing),
    (rf"""</?[A-Za-z][\w.-]*+(?=[\s/>])(?:[^<>{{"]++|"[^"]*+"|{_BRACES}){{0,200}}+>""", _as_tag),
    (_BRACES, as_code),
)


def prose(source: str) -> Iterator[Piece]:
    body = templates.body_start(source)
    pieces = _JAVASCRIPT.within(source, moved(_INDENTED(source[body:]), body))
    page = Excerpt(source, [Piece(0, body), *pieces])
    return page.through(markdown.prose(page.text))
