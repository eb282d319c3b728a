"""How the widgets show a document's text and findings."""

import re

from spellfix.editing.marked import IN_CONTEXT
from spellfix.editing.marks import Mark
from spellfix.report.text import CONTROLS
from spellfix.text.positions import LINE_END

DIM = "$foreground 60%"  # the colour of whatever matters less
_UNPRINTABLE = re.compile(rf"[{CONTROLS}](?<![\t\n])")


def shown(text: str) -> str:
    """Replace each control character with one visible symbol, so that columns stay the same."""
    return _UNPRINTABLE.sub(
        lambda match: chr(0x2400 + ord(match[0])) if match[0] < " " else "\ufffd",
        LINE_END.sub("\n", text),
    )


def one_line(text: str) -> str:
    return re.sub(r"\s+", " ", shown(text))


def colour_of(mark: Mark) -> str:
    """Return the theme's colour for a finding, as the text area underlines it."""
    return "$text-warning" if mark.note.finding.kind in IN_CONTEXT else "$text-error"
