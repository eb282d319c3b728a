"""MDX: Markdown with JavaScript imports, expressions and components, and no indented code."""

from collections.abc import Iterator

from spellfix.formats import html, markdown
from spellfix.formats.markup import Inline, Markup, as_code, as_nothing, as_prose, moved
from spellfix.text.excerpt import Excerpt, Piece

_BRACES = r"\{[^{}]*+\}"
for _ in range(5):
    _BRACES = rf"\{{(?:[^{{}}]++|{_BRACES}){{0,200}}+\}}"
_HTML = "|".join(sorted(html.INLINE | html.HIDDEN | {"br"}))
_EXPRESSIONS = Inline((_BRACES, as_code))


def _as_component(markup: Markup) -> Iterator[Piece]:
    text = markup.text[markup.start : markup.end]
    tag = Excerpt(text, _EXPRESSIONS(text))
    return moved(tag.through(html.elements(tag.text, str)), markup.start)


_JAVASCRIPT = Inline(
    (r"(?m:^[ \t]*+(?P<fence>```++|~~~++)(?s:.*?)(?:^[ \t]*+(?P=fence)|\Z))", as_nothing),
    (r"(``(?:[^`\n]|`(?!`)){1,500}+``|`[^`\n]*+`|\$\$[^$]++\$\$|\\[{<])", as_prose),
    # A statement goes on past a blank line if what follows is indented, or closes it.
    (r"(?m:^(?:import|export)\s.*+(?:\n(?:[ \t]*+\r?\n)*+[ \t}\])].*+|\n\S.*+)*+)", as_nothing),
    (r"(?m:^[ \t]++)|\{/\*[^{}]*+\}|</?>", as_nothing),
    (
        rf"""</?(?!(?:{_HTML})\b)[A-Za-z](?:[^<>{{"]++|"[^"]*+"|{_BRACES}){{1,200}}+>""",
        _as_component,
    ),
    (_BRACES, as_code),
)


def prose(source: str) -> Iterator[Piece]:
    body = markdown.body_start(source)
    page = Excerpt(source, [Piece(0, body), *moved(_JAVASCRIPT(source[body:]), body)])
    return page.through(markdown.prose(page.text))
