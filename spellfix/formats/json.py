"""JSON: the values that are prose, and the comments that settings files have."""

import re
from collections.abc import Iterator

from spellfix.formats import comments, strings
from spellfix.formats.markup import in_order
from spellfix.text.mapped import Piece, embedded

# A string of one bare word is passed over here, which spares most of the work on a file of data.
_TOKEN = re.compile(
    r"""(?:[^"/]++|"[^"\\\s!.…]*+")*+
    (?: (?P<string>"(?:[^"\\\n]++|\\.)*+"?)
      | (?P<comment>//.*+|/\*(?s:.*?)(?:\*/|\Z)) | / | \Z )""",
    re.VERBOSE,
)


def prose(source: str) -> Iterator[Piece]:
    spans = {"string": list[tuple[int, int]](), "comment": []}
    for token in _TOKEN.finditer(source):
        if token.lastgroup:
            spans[token.lastgroup].append(token.span(token.lastgroup))
    remarks = embedded(comments.prose(source, spans["comment"]))
    return in_order([remarks, strings.quoted(source, spans["string"])])
