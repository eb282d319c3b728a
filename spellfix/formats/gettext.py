"""Gettext catalogues: the source messages, and their translations only if those are English."""

import re
from collections.abc import Iterator

from spellfix.formats import strings
from spellfix.text.mapped import Piece

_STRING = r'"((?:[^"\\\n]++|\\.)*+)"'
_ENTRY = re.compile(rf"(?m)^(?:msgid(?:_plural)?|(?P<to>msgstr)(?:\[\d++\])?)(?:\s*+{_STRING})++")
_IN_ENGLISH = re.compile(r'(?m)^"Language: en(?![a-z])')
_CONTENT = re.compile(_STRING)


def prose(source: str) -> Iterator[Piece]:
    is_english, is_header = _IN_ENGLISH.search(source), False
    for entry in _ENTRY.finditer(source):
        parts = [string.span(1) for string in _CONTENT.finditer(source, *entry.span())]
        if not entry["to"]:
            is_header = all(start == end for start, end in parts)
        if not entry["to"] or (is_english and not is_header):
            yield from strings.messages(source, parts)
