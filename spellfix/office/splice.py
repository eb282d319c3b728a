"""Write corrections into the XML of a member, as changes to the bytes of single letters."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape, unescape

from spellfix.errors import FormatError
from spellfix.office.runs import Run, Spacing
from spellfix.office.xmltree import codec_of
from spellfix.text.edits import Edit

Letters = dict[int, str]  # what to write in place of some letters of a run, by their positions

_CHARACTER = re.compile(r"(?s)&[^;]++;|\r\n|.")  # as XML stores one
_WHITESPACE = frozenset(" \t\r\n")
_CONTROL = re.compile(r"[\x00-\x1f]")
_KEEP_SPACES = ' xml:space="preserve"'


def letters_changed(
    text: str, runs: Sequence[Run], offsets: Sequence[int], edits: Iterable[Edit]
) -> dict[int, Letters]:
    """Share out edits of a text among its runs, which start at `offsets`. Return them by run.

    Each new letter takes the place, and so the formatting, of an old one. Letters left over join
    the last of them.
    """
    changed: dict[int, Letters] = {}
    for start, end, new in edits:
        if start == end:  # An insertion joins the word that it touches.
            is_after = start == len(text) or text[start - 1 : start].isalnum()
            start, end = (start - 1, end) if is_after else (start, end + 1)
            new = text[start] + new if is_after else new + text[start]
        for at in range(start, end):
            letter = new[at - start : at - start + 1] if at < end - 1 else new[at - start :]
            if letter != text[at]:
                row = bisect_right(offsets, at) - 1
                run, position = runs[row], at - offsets[row]
                is_stored = run.end and 0 <= position < len(run.text)
                if not is_stored or run.style.is_field or _CONTROL.search(letter):
                    raise FormatError("a change touches a line break, a tab or a field")
                changed.setdefault(row, {})[position] = letter
    return changed


def spliced(data: bytes, changed: Mapping[Run, Letters]) -> bytes:
    """Return a member's XML with these letters changed."""
    codec, parts, done = codec_of(data), list[bytes](), 0
    tag_end = len(">".encode(codec))
    changed = {**changed, **{run.copy: letters for run, letters in changed.items() if run.copy}}
    for run in sorted(changed, key=lambda run: run.start):
        characters = list(_characters(data[run.start : run.end].decode(codec), run))
        for position, letter in changed[run].items():
            characters[position - len(run.text)] = escape(letter, quote=False)
        before, stored = data[done : run.start], "".join(characters)
        if run.spacing is Spacing.TRIMMED and _spaced_ends(stored) > _spaced_ends(run.text):
            before = before[:-tag_end] + _KEEP_SPACES.encode(codec) + before[-tag_end:]
        parts += before, stored.encode(codec, "xmlcharrefreplace")
        done = run.end
    return b"".join([*parts, data[done:]])


def _characters(stored: str, run: Run) -> Iterator[str]:
    """Yield the stored form of each character of a run, after that of any space that it dropped."""
    pending = ""
    for character in _CHARACTER.findall(stored):
        if run.spacing is Spacing.COLLAPSED and unescape(character)[:1] in _WHITESPACE:
            pending += character
        else:
            yield from (pending, character) if pending else (character,)
            pending = ""
    if pending:
        yield pending


def _spaced_ends(text: str) -> int:
    return text.startswith(" ") + text.endswith(" ")
