"""A unified diff of a file's bytes, so that it applies whatever the encoding and line ends."""

import os
import re
from collections.abc import Iterator
from io import BytesIO

CONTEXT = 3


def patch(name: str, old: bytes, new: bytes) -> Iterator[bytes]:
    """Safe fixes keep to their lines, so the two pair off, with no search as in difflib."""
    before, after = BytesIO(old).readlines(), BytesIO(new).readlines()
    hunks: list[range] = []
    for row, (was, now) in enumerate(zip(before, after, strict=True)):
        if was != now:
            start = (
                hunks.pop().start if hunks and row - CONTEXT <= hunks[-1].stop else row - CONTEXT
            )
            hunks.append(range(max(0, start), min(len(before), row + 1 + CONTEXT)))
    if hunks:
        yield b"--- %s\n+++ %s\n" % (_quoted("a/" + name), _quoted("b/" + name))
    for hunk in hunks:
        yield b"@@ -%d,%d +%d,%d @@\n" % ((hunk.start + 1, len(hunk)) * 2)
        for row in hunk:
            same = before[row] == after[row]
            for line in [b" " + after[row]] if same else [b"-" + before[row], b"+" + after[row]]:
                yield line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"


def _quoted(name: str) -> bytes:
    """As git writes it: a tab ends a name with spaces, and other oddities are quoted as in C."""
    raw = os.fsencode(name)
    escaped = re.sub(rb'[^ -~]|["\\]', lambda match: b"\\%03o" % match[0][0], raw)
    return b'"%s"' % escaped if escaped != raw else raw + b"\t" * (b" " in raw)
