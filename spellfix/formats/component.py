"""Vue and Svelte components: the text of the template, its comments, and the scripts."""

import re
from collections.abc import Iterable

from spellfix.formats import code, comments
from spellfix.formats.markup import in_order
from spellfix.formats.prose import Program, Span
from spellfix.text.mapped import Piece, moved

_BRACES = "(?!)"
for _ in range(5):
    _BRACES = rf"\{{(?:[^{{}}]++|{_BRACES}){{0,1000}}+\}}"
# What is never closed runs to the end, so that no text is searched twice.
_NOT_TEMPLATE = re.compile(
    rf"""(?P<comment><!--.*?(?:-->|\Z)) | {_BRACES}
    | <(?P<tag>script|style|i18n)\b(?P<attributes>(?:[^<>"]|"[^"]*+")*+)>
      (?P<body>.*?)(?:</(?P=tag)>|\Z)""",
    re.VERBOSE | re.DOTALL,
)
_LANGUAGE = re.compile(r"""\blang=["']?(\w++)""")
_DEFAULTS = {"script": "javascript", "style": "css"}


def prose(source: str) -> Program:
    parts, names = list[Iterable[Piece]](), dict[str, int]()
    template, remarks, done = list[Span](), list[Span](), 0
    for match in _NOT_TEMPLATE.finditer(source):
        template.append((done, match.start()))
        done = match.end()
        if match["comment"]:
            remarks.append(match.span())
        elif match["tag"] in _DEFAULTS:
            named, start = _LANGUAGE.search(match["attributes"]), match.start("body")
            read = code.reader_for(named[1] if named else _DEFAULTS[match["tag"]])
            if read and isinstance(found := read(match["body"]), Program):
                parts.append(moved(found, start))
                names = {name: start + at for name, at in found.names.items()} | names
    parts += code.page(source, [*template, (done, len(source))]), comments.prose(source, remarks)
    return Program(in_order(parts), names)
