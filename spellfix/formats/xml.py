"""XML: comments, and the text and attributes that are prose. Any element may hold data."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator

from spellfix.formats import comments, strings
from spellfix.formats.elements import may_be_english
from spellfix.formats.markup import in_order
from spellfix.formats.prose import Span
from spellfix.text.mapped import Piece

# What is never closed runs to the end, so that no text is searched twice.
_TOKEN = re.compile(
    r"""(?P<comment><!--.*?(?:-->|\Z)) | <!\[CDATA\[(?P<text>.*?)(?:\]\]>|\Z)
    | (?P<tag><(?:[^<>"']++|"[^<"]*+"|'[^<']*+')*+>?)(?P<after>[^<]*+)""",
    re.VERBOSE | re.DOTALL,
)
_VALUE = re.compile(r""""[^"]*+"|'[^']*+'""")
_OPENING = re.compile(r"<([\w:.-]++)")
_LANGUAGE = re.compile(r"""\s(?:xml:)?lang\s*+=\s*+["']([^"']*+)""")
_TRANSLATIONS = ("target", "translation")  # in XLIFF and in Qt's files


def prose(source: str) -> Iterator[Piece]:
    spans, at = defaultdict[str, list[Span]](list), 0
    translations = _TRANSLATIONS if "<source" in source else ()
    while token := _TOKEN.search(source, at):
        at = token.end()
        if not (tag := token["tag"]):
            spans[token.lastgroup or ""].append(token.span(token.lastgroup or 0))
            at = _text_after(source, at, spans["text"])
        elif name := _name_if_foreign(tag, translations):
            at = source.find(f"</{name}>", token.end("tag")) % (len(source) + 1)
        else:
            spans["value"] += (
                value.span() for value in _VALUE.finditer(source, *token.span("tag"))
            )
            spans["text"].append(token.span("after"))
    return in_order(
        [
            comments.prose(source, spans["comment"]),
            strings.quoted(source, spans["value"]),
            strings.unquoted(source, spans["text"]),
        ]
    )


def _text_after(source: str, start: int, spans: list[Span]) -> int:
    """Note the text up to the next tag, and return where that is."""
    end = source.find("<", start) % (len(source) + 1)
    spans.append((start, end))
    return end


def _name_if_foreign(tag: str, translations: Container[str]) -> str | None:
    """Return the name of the element that a tag opens, if its content is in another language."""
    if not (opening := _OPENING.match(tag)) or tag.endswith("/>"):
        return None
    language = _LANGUAGE.search(tag)
    is_foreign = not may_be_english(language[1].lower()) if language else False
    return opening[1] if is_foreign or opening[1] in translations else None
