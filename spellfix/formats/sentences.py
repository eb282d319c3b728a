"""Files that mix prose with a syntax that has no reader here.

A line is read if it looks like a comment, or holds a sentence. Either may really be data, so
neither is ever changed.
"""

import re
from collections.abc import Iterator

from spellfix.formats import comments, remarks
from spellfix.formats.markup import Lines, in_order
from spellfix.text.mapped import Piece, embedded

_COMMENT = re.compile(r"(?m)^[ \t]*+((?:#++|;++|//|dnl)(?:[ \t][^\r\n]*+|(?=\r?$)))")


def prose(source: str) -> Iterator[Piece]:
    source = source.replace("\xa0", " ")  # The pieces still point into the true source.
    spans = [found.span(1) for found in _COMMENT.finditer(source)]
    starts = {start for start, _ in spans}
    others = (line._replace(text="") if line.start in starts else line for line in Lines(source))
    return in_order([embedded(comments.prose(source, spans)), remarks.sentences(source, others)])
