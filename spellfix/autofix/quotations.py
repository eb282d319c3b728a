"""Whether a word belongs to someone else: a quotation, quoted mail or speech in dialect."""

import re

from spellfix.autofix.context import Context

_REACH = 300  # characters

# A mark opens or closes by what stands beside it, since languages point the same marks either way.
_DOUBLE = r"(?:[\"“”„‟«»‹›]|``|'')"
_DOUBLE_MARK = re.compile(
    rf"""(?=[\"“”„‟«»‹›「」『』`'])(?:
      (?P<opens>[「『]|(?<!\S)«|(?<![^\s(\[*_:]){_DOUBLE}(?=\S)|(?<=[—–-]){_DOUBLE}(?=\w))
    | (?P<closes>[」』]|(?<=\s)[»”]|(?<=\S){_DOUBLE}(?!\w))
    | {_DOUBLE})""",
    re.VERBOSE,
)
_SINGLE_OPENS = re.compile(r"['‘‚`](?<![^\s(\[—–*_:\"“-].)(?=[^\s'`])")
_SINGLE_MAY_CLOSE = re.compile(r"(?<=\S)['’‘](?!\w)")  # It may also end "boys'" or "goin'".
_SINGLE_CLOSES = re.compile(r"(?<=[^\ssnod])['’‘`](?!\w)|(?<=\w)['’](?=[.,;:)])")

_QUOTED_LINE = re.compile(r"[ \t]*+[A-Z]{0,3}>")
_REPORTED = re.compile(r"\b(?:says?|said|wr[io]tes?|put it|reads|prints?|shows?|message):[^.]*+\Z")
_SPEECH_DASH = re.compile(r"\s*+[—―]")
_QUOTED_MAIL = re.compile(r"\n[ \t]*+(?:-{2,}+ ?(?:Original|Forwarded)|Begin forwarded) [Mm]essage")
_DIALECT = re.compile(
    r"(?<![\w'’‘])(?:[a-z]{2,}in['’]|an['’]|o['’]|['’](?:em|im|tis|twas|bout|cause)"
    r"|(?:h?ai|war|wa)n['’]t|y['’]all|yer|yuh|fer|dat|dey|dem|wuz|hafta|gwine"
    r"|ye|thee|thou|hath)(?![\w'’])"
)


def is_quoted(context: Context) -> bool:
    """Say whether the word is quoted, or stands among words that are spelled as they sound."""
    mail = context.document.lines_starting(_QUOTED_MAIL) if context.document.is_plain else []
    return bool(
        _is_in_double_quotes(context)
        or _is_in_single_quotes(context)
        or _QUOTED_LINE.match(context.line.before)
        or _REPORTED.search(context.paragraph.before[-_REACH:])
        or _SPEECH_DASH.match(context.paragraph.before)
        or (mail and mail[0] < context.finding.start)
        or context.paragraph.within(_REACH).has(_DIALECT)
    )


def _is_in_double_quotes(context: Context) -> bool:
    """One mark in the word's own paragraph is enough. Farther off, there must be both."""
    before, after = context.prose
    start, end = len(before) - len(context.paragraph.before), len(context.paragraph.after)
    opened_at = -1
    for mark in _DOUBLE_MARK.finditer(before + "x"):
        is_open = mark["opens"] or (not mark["closes"] and opened_at < start)
        opened_at = mark.start() if is_open else -1
    following = _DOUBLE_MARK.search("x" + after)
    closes = following and following["closes"] and (opened_at >= 0 or following.start() <= end)
    return opened_at >= start or bool(closes)


def _is_in_single_quotes(context: Context) -> bool:
    """An apostrophe may look like a closing quote, so a later one is given the benefit."""
    before, after = context.prose
    *earlier, since = _SINGLE_OPENS.split(before + "x")
    if not earlier or _SINGLE_CLOSES.search(since):
        return False
    until = _SINGLE_OPENS.split("x" + after, 1)[0]
    may_have_closed = _SINGLE_MAY_CLOSE.search(since)
    if len(since) > len(context.paragraph.before):  # It opened in an earlier paragraph.
        return not may_have_closed and bool(_SINGLE_CLOSES.search(until))
    return not may_have_closed or bool(_SINGLE_MAY_CLOSE.search(until))
