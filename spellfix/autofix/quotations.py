"""Whether a word belongs to someone else: a quotation, quoted mail, subtitles or dialect."""

import re
from collections.abc import Iterator

from spellfix.autofix.context import Context

_REACH = 300  # characters

_PAIRED, _CORNERS = [*'"“”„‟«»‹›', "``", "''"], [*"「」『』"]
_DOUBLE = f"(?:{'|'.join(_PAIRED)})"
# A mark opens or closes by what stands beside it, since languages point the same marks either way.
_DOUBLE_MARK = rf"""(?x)(?=[{"".join(_PAIRED + _CORNERS)}])(?:
      (?P<opens>[「『]|(?<!\S)«|(?<![^\s(\[*_:]){_DOUBLE}(?=\S)|(?<=[—–-]){_DOUBLE}(?=\w))
    | (?P<closes>[」』]|(?<=\s)[»”]|(?<=\S){_DOUBLE}(?!\w))
    | {_DOUBLE})"""
_SINGLE_OPENS = re.compile(r"['‘‚`](?<![^\s(\[—–*_:\"“-].)(?=[^\s'`])")
_SINGLE_MAY_CLOSE = re.compile(r"(?<=\S)['’‘](?!\w)")  # It may also end "boys'" or "goin'".
_SINGLE_CLOSES = re.compile(r"(?<=[^\ssnod])['’‘`](?!\w)|(?<=\w)['’](?=[.,;:)])")

# These open and close italics: in Markdown, reST and plain text, in HTML, and in LaTeX. Each pair
# is compiled and tried only where its character is.
_ITALICS = {
    "*": (r"(?<![\w*/])\*(?:\*\*)?(?=[^\s*/])", r"(?<=[^\s*])\*(?:\*\*)?(?![\w*/])"),
    "_": (r"(?<!\w)_(?:__)?(?=[^\s_])", r"(?<=[^\s_])_(?:__)?(?!\w)"),
    "<": (r"(?i)<(?:i|em|cite)(?:\s[^<>]*+)?>", r"(?i)</(?:i|em|cite)>"),
    "\\": (r"\\(?:emph|textit|textsl)\{|\{\\(?:em|it|itshape|slshape)\b", r"\}"),
}
_INNER_BRACES = re.compile(r"\{[^{}]*+\}")
_WHOLE_SENTENCE = re.compile(r"\A\W*+[A-Z]|[.!?,…]\Z")

_QUOTED_LINE = re.compile(r"[ \t]*+[A-Z]{0,3}>")
_REPORTED = re.compile(r"\b(?:says?|said|wr[io]tes?|put it|reads|prints?|shows?|message):[^.]*+\Z")
_SPEECH_DASH = re.compile(r"\s*+[—―]")
_TIME = r"\d{1,2}(?::\d\d){1,2}(?:[.,:]\d{1,3})?"
# In plain text, all that follows such a line is quoted mail or subtitles.
_STARTS_OTHERS_WORDS = re.compile(
    r"\n[ \t]*+(?:(?:-{2,}+ ?(?:Original|Forwarded)|Begin forwarded) [Mm]essage"
    rf"|{_TIME} ?(?:-->|,) ?{_TIME}|\[{_TIME}(?:\]| ?-->)|{_TIME}(?=\n))"
)
_DIALECT = re.compile(
    r"(?<![\w'’‘])(?:[a-z]{2,}in['’]|an['’]|o['’]|['’](?:em|im|tis|twas|bout|cause)"
    r"|(?:h?ai|war|wa)n['’]t|y['’]all|yer|yuh|fer|dat|dey|dem|wuz|hafta|gwine"
    r"|ye|thee|thou|hath)(?![\w'’])"
)


def is_quoted(context: Context) -> bool:
    """Say whether the word is quoted, or stands among words that are spelled as they sound."""
    document = context.document
    starts = document.lines_starting(_STARTS_OTHERS_WORDS) if document.is_plain else []
    return bool(
        _is_in_double_quotes(context)
        or _is_in_single_quotes(context)
        or _is_in_an_italic_sentence(context)
        or _QUOTED_LINE.match(context.line.before)
        or _REPORTED.search(context.paragraph.before[-_REACH:])
        or _SPEECH_DASH.match(context.paragraph.before)
        or (starts and starts[0] < context.finding.start)
        or any(map(_DIALECT.search, context.paragraph.within(_REACH)))
    )


def _is_in_double_quotes(context: Context) -> bool:
    """Say whether a mark in the word's paragraph, or a pair farther off, puts it in quotes."""
    before, after = context.prose
    start, end = len(before) - len(context.paragraph.before), len(context.paragraph.after)
    opened_at = -1
    for mark in _double_marks(before + "x"):
        is_open = mark["opens"] or (not mark["closes"] and opened_at < start)
        opened_at = mark.start() if is_open else -1
    following = next(_double_marks("x" + after), None)
    closes = following and following["closes"] and (opened_at >= 0 or following.start() <= end)
    return opened_at >= start or bool(closes)


def _double_marks(text: str) -> Iterator[re.Match[str]]:
    """Yield the double quotation marks of a text. Most texts have none, and need no pattern."""
    if any(mark in text for mark in _PAIRED + _CORNERS):
        yield from re.finditer(_DOUBLE_MARK, text)


def _is_in_single_quotes(context: Context) -> bool:
    # spellfix: ignore-next-line
    """Say whether a single quote is open. Of two marks that may close it, the later one counts."""
    before, after = context.prose
    *earlier, since = _SINGLE_OPENS.split(before + "x")
    if not earlier or _SINGLE_CLOSES.search(since):
        return False
    until = _SINGLE_OPENS.split("x" + after, 1)[0]
    may_have_closed = _SINGLE_MAY_CLOSE.search(since)
    if len(since) > len(context.paragraph.before):  # It opened in an earlier paragraph.
        return not may_have_closed and bool(_SINGLE_CLOSES.search(until))
    return not may_have_closed or bool(_SINGLE_MAY_CLOSE.search(until))


def _is_in_an_italic_sentence(context: Context) -> bool:
    """Say whether italics enclose the word, and start or end as a sentence does."""
    before, after = (_INNER_BRACES.sub("", side) for side in context.source.paragraph())
    for opens, closes in (pair for mark, pair in _ITALICS.items() if mark in before):
        *earlier, since = re.split(opens, before + context.typed)
        if earlier and not re.search(closes, since):
            italic, *later = re.split(closes, since + after, maxsplit=1)
            if later and _WHOLE_SENTENCE.search(italic):
                return True
    return False
