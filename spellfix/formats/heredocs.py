"""Literals that are whole lines. Parsers and lexers alike may end one too soon."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator

from spellfix.formats.prose import Span

_HEREDOC = re.compile(r"""<<<?[-~]?[ \t]*+\\?(?:(["'`])([^"'`\n]*+)\1|([^\s"'`;&|<>(){},]++))""")
_SURE_HEREDOC = re.compile(r"""<<-?(?: ?["'\\]|[A-Z])""")  # and not a shift, as in $((1 << N))
_BLOCK_SCALAR = re.compile(
    r"(?m)^( *+)(?=[^\n#]*?(?<!\S)[|>][-+\d]{0,2}+[ \t]*+(?:#.*+)?\r?$).*+"
    r"((?:\n\1[ \t].*+|\n[ \t\r]*+$)*+)"
)


def heredocs(source: str, may_be_unclosed: bool = True) -> Iterator[Span]:
    """Yield the span from each "<<WORD" to the next line that is that word."""
    if "<<" not in source:
        return
    lines = defaultdict[str, list[int]](list)
    for line in re.finditer("(?m)^.*", source):
        lines[line[0].strip().rstrip(";,)")].append(line.start())
    for opening in _HEREDOC.finditer(source):
        tag = opening[3] or opening[2]
        ends = lines.get(tag) or lines.get(tag.partition(".")[0], [])
        if (index := bisect_left(ends, opening.end())) < len(ends):
            yield opening.end(), ends[index]
        elif may_be_unclosed and _SURE_HEREDOC.match(opening[0]):
            yield opening.end(), len(source)


def block_scalars(source: str) -> Iterator[Span]:
    """Yield the lines that are indented under each "|" or ">" of YAML."""
    return (scalar.span(2) for scalar in _BLOCK_SCALAR.finditer(source))
