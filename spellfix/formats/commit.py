"""Commit messages, less their comments, their trailers, and the subjects that git writes."""

import re
from collections.abc import Iterable

from spellfix.formats import remarks
from spellfix.formats.markup import Inline, as_nothing
from spellfix.text.mapped import MappedText, Piece

_SCISSORS = r"\S++ -++ >8 -++"  # Git drops this line and all after it.
# These quote another commit's subject, which git needs to find as it is.
_QUOTED_SUBJECT = r'(?:fixup|squash|amend)! |(?:Revert|Reapply) "|Merge .*\''
_TRAILER = r"[\w-]{1,40}-(?:[bB]y|to|Id):\s|(?:Cc|Fixes|Link|Refs):\s"
_NOT_MESSAGE = Inline(
    (rf"(?m:^(?:{_SCISSORS}|diff --git )(?s:.*+))", as_nothing),
    (rf"(?m:^(?:#|{_TRAILER}|{_QUOTED_SUBJECT}).*+)", as_nothing),
)
_AUTOMATIC_MARKERS = "#;@!$%^&|:"  # what git chooses from, if core.commentChar is "auto"


def prose(source: str) -> Iterable[Piece]:
    message = MappedText(source, _NOT_MESSAGE(with_usual_marker(source, _template_marker(source))))
    return message.through(remarks.prose(message.text))


def with_usual_marker(source: str, marker: str) -> str:
    """Return a text of the same length whose comments, and only those, start with "#"."""
    if marker == "#":
        return source
    starts = re.compile(rf"(?m)^(?:({re.escape(marker)})|#)")
    return starts.sub(lambda match: "#" * len(match[0]) if match[1] else "(", source)


def _template_marker(source: str) -> str:
    """Return the comment marker of git's template, which ends the message and has a bare one."""
    scissors = re.search(f"(?m)^{_SCISSORS}", source)
    lines = source[: scissors.start() if scissors else None].rstrip().splitlines() or ["#"]
    marker = scissors[0][0] if scissors else lines[-1][0]
    is_template = scissors or marker in map(str.rstrip, lines)
    return marker if is_template and marker in _AUTOMATIC_MARKERS else "#"
