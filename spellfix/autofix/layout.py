"""Which lines of a plain text file are running prose.

Other formats have markup to say so. Plain text holds commands, tables, headings and metadata too,
and only their layout tells them apart.
"""

import re
from bisect import bisect_right

from spellfix.autofix.context import Context

_BULLET = re.compile(r" {0,8}(?:[-*+•o]|\(?\w{1,2}[.)]) ++")
_NOT_PROSE = re.compile(
    r"""^\s*+(?!(?i:note|nb|warning|tip|hint|caution|important|todo|fixme):)(?:
        [#=;%!@<{|/\\] | \.[A-Za-z.] | :\w | \*\*++\                # a heading or a directive
      | [\w.-]++(?:\ [A-Z]\w*+){0,2}(?::[ \t]|[ \t]*+=)             # a key and its value
      | [^\s,]++,[^\s\d]                                            # values between commas
      | [\w']++\ ++[-–—]\                                           # an entry in a glossary
      | \d[\d/-]{5,}+[T\ ]\d++: | \[\w++\]\  | [A-Z]{3,}+[\ .]      # a log, a query or a speaker
      | (?:sudo|git|echo|printf|cd|ls|rm|cp|mv|mkdir|grep|sed|curl|pip|npm|apt|brew|docker)\ [^A-Z]
    )
    | \S(?:\ *+\t|(?<![.!?:])\ {3}|\ *+\|)\s*+\S                    # columns
    | && | [{}\\]\s*+$ | \); | \ (?:[-+:=!]?=|[<>]{1,2})\           # code
    """,
    re.VERBOSE,
)
_FULL_LINE = 50  # characters; few people wrap their prose any shorter
# What follows a prompt in its paragraph is a command, or the output of one.
_PROMPT = re.compile(r"(?m)^[ \t]*+(?:>>>|[$%] |In \[\d*+\]:|\S++(?<=[$#>]) )")
_UNDERLINE = re.compile(r"[^\n]*+\n[ \t]*+([^\w\s])\1{2,}+[ \t]*+(?:\n|\Z)")
_FENCE = re.compile(r"\n[ \t]*+(?:```|~~~(?!~)|(?i:#\+(?:begin|end)_))")


def is_laid_out_as_prose(context: Context) -> bool:
    # spellfix: ignore-next-line
    """Say whether the finding's line is laid out as part of a paragraph or a list item."""
    line, paragraph = context.typed.join(context.line), context.paragraph
    bullet = _BULLET.match(line)
    is_fenced = bisect_right(context.document.lines_starting(_FENCE), context.finding.start) % 2
    return not (
        _NOT_PROSE.search(line[bullet.end() if bullet else 0 :])
        or _PROMPT.search(paragraph.before)
        or _UNDERLINE.match(paragraph.after)
        or is_fenced
        or (not bullet and (_is_set_off(context) or _is_a_list_of_phrases(context)))
    )


def _is_set_off(context: Context) -> bool:
    """Say whether a line is indented, other than under a bullet or to open a paragraph."""
    start = (context.line.before + context.typed).expandtabs()
    if not (indent := len(start) - len(start.lstrip())):
        return False
    above, below = context.paragraph.before.split("\n")[:-1], context.paragraph.after.split("\n")
    item = next(filter(None, map(_BULLET.match, reversed(above))), None)
    opens_paragraph = not above and len(below) > 1 and below[1][:1].isalpha()
    return not (opens_paragraph or (item and indent <= item.end()))


def _is_a_list_of_phrases(context: Context) -> bool:
    """Say whether the paragraph is several short lines, none of which ends a sentence."""
    lines = context.typed.join(context.paragraph).strip().split("\n")
    ends_sentence = any(line.rstrip().endswith((".", "!", "?")) for line in lines)
    return len(lines) > 1 and max(map(len, lines)) < _FULL_LINE and not ends_sentence
