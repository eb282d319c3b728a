"""Show what fixes would change: as a patch, or for an office file, as sentences."""

import os
import re
from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import groupby

from spellfix.report.text import heading_of, on_one_line
from spellfix.text.edits import Edit, apply
from spellfix.types import Finding, OfficeFinding

CONTEXT = 3


def patch(name: str, old: bytes, new: bytes) -> Iterator[bytes]:
    """Yield a unified diff of the bytes, so that it applies whatever the encoding and line ends.

    Automatic fixes keep to their lines, so the two pair off, with no search as in difflib.
    """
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


def changed_sentences(findings: Iterable[Finding]) -> Iterator[bytes]:
    """Yield each sentence that has automatic fixes, before and after. `git apply` ignores them."""
    fixes = (f for f in findings if isinstance(f, OfficeFinding) and f.autofix)
    for (heading, at, old), group in groupby(
        fixes, lambda fix: (heading_of(fix), fix.sentence_start, fix.sentence)
    ):
        new = apply(old, [Edit(f.start - at, f.end - at, f.suggestions[0].text) for f in group])
        yield f"{heading}\n- {on_one_line(old)}\n+ {on_one_line(new)}\n".encode()


def _quoted(name: str) -> bytes:
    """Write a name as git does: with a tab after it if it has spaces, or else quoted as in C."""
    raw = os.fsencode(name)
    escaped = re.sub(rb'[^ -~]|["\\]', lambda match: b"\\%03o" % match[0][0], raw)
    return b'"%s"' % escaped if escaped != raw else raw + b"\t" * (b" " in raw)
