"""Subtitles, in SubRip (SRT) or WebVTT: the text of each cue, as a paragraph.

All of it is rigid, as a quotation is, since speech is often spelled as it sounds. The libraries for
these formats give no offsets.
"""

import re
from collections.abc import Iterator

from spellfix.formats.markup import (
    ENTITY,
    Inline,
    Lines,
    as_break,
    as_code,
    as_entity,
    as_nothing,
    as_space,
    between,
)
from spellfix.text.mapped import Piece, rigid

_TIME = r"\d++(?:[:.,]\d++){1,3}+"
_TIMING = re.compile(rf"{_TIME}\s*+-++\s?>\s*+{_TIME}")
_INLINE = Inline(
    (between(r"<lang(?:\.[\w.-]*+)?\s++(?!(?i:en)\b)", "</lang>"), as_code),
    (between("<rt>", "</rt>"), as_nothing),  # a note on how to say the word before it
    (r"<v[\s.][^<>]*+>|<br ?/?>|(?m:^)(?:[-–—]|>>|&gt;&gt;) ?(?=[^\s-])", as_break),  # a speaker
    (r"</?\w[^<>]*+>|\{(?:\\|/?[a-zA-Z][:}])(?:(?<=\})|[^{}]*+\})", as_nothing),
    (r"\\[Nnh]", as_space),
    (ENTITY, as_entity),
    first=r"[-–—<>&{\\]",
)


def prose(source: str) -> Iterator[Piece]:
    lines, is_vtt = Lines(source), source.lstrip("\ufeff").startswith("WEBVTT")
    for line in lines:
        is_timing = _TIMING.match(line.text)
        rows = lines.take(lambda row: row.text and not _TIMING.match(row.text))
        if not is_timing:
            # In WebVTT this is a header, a note or a style. In SRT, a cue may hold a blank line.
            rows = [] if is_vtt else [line, *rows]
        if rows and rows[-1].text.isdigit() and _TIMING.match(lines.next.text):
            rows.pop()  # the number of the next cue
        yield from rigid(_INLINE.paragraph(source, rows))
