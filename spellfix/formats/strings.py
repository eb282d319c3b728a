"""The strings of a program that are prose, read around their escapes and placeholders.

This goes by shape alone, and leaves out keys, patterns, SQL and data. What it lets through may
still be no English, so `programs.messages` has the last word on each finding.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from html import unescape

from spellfix.formats.markup import ENTITY, text_of
from spellfix.formats.prose import Span
from spellfix.text.mapped import PARAGRAPH, PLACEHOLDER, Embedded, Piece

_OPENING = re.compile(r"""[A-Za-z\d@$]{0,3}+(\#*+)("{3,}+(?=.)|'{3}|["'`])|%[qQ]?[^\w\s]""", re.S)
_BRACES = r"\{(?:[^{}\n]|\{[^{}\n]{0,200}+\}){0,200}+\}"
# Each group is named for what it reads as.
_SPECIAL = re.compile(
    rf"""(?=[\\%${{\#<&'"])(?:
      (?P<nothing> \\\r?\n | \\(?:e|033|x1[bB]|u001[bB])\[[\d;]*+m | \\(?=['"`])
        | (?<=[A-Za-z])(?:&(?=[a-z])(?!\w++;)|'(?='[a-z])) )   # a shortcut's mark; a doubled quote
    | (?P<line> (?:\\r)?\\n | %n\b | <br\ ?/?> )
    | (?P<space> \\[tr] | </?(?:a|b|div|em|h\d|i|li|p|span|strong|td|ul)\b[^<>]{{0,300}}+> )
    | (?P<character> \\u[\da-fA-F]{{4}} | (?-x:{ENTITY}) )
    | (?P<code> \\\((?:[^()\n]|\([^()\n]*+\))*+\) | \\. | [$\#%]?{_BRACES} | \$\w++
        | %(?:\(\w++\)|\d++\$)?[-+\#.*\d]*+[A-Za-z@] | </?[A-Za-z][^<>\n]{{0,200}}+>
        | (?<!\w)(?P<quote>\\?['"])[^\s'"\\]{{1,60}}+(?P=quote)(?!\w) )  # a word that is mentioned
    )""",
    re.VERBOSE,
)
_READS_AS = {"nothing": "", "line": "\n", "space": " ", "code": PLACEHOLDER}

# A phrase has a word beside a space. So does a lone word that is exclaimed, as in "Saving...".
_MAY_BE_PROSE = re.compile(r"[A-Za-z]{2}(?:[,.:!?]?[ \xa0\r\n]|!|\.\.\.|…)|[ \xa0][A-Za-z]{2}")
_WORD = re.compile(
    r"""(?<!\S)[("'“‘*]*+[A-Za-z][^\W\d_A-Z]*+(?:['’][a-z]++)?[.,;:!?…)"'”*]*+(?!\S)"""
)
_NEUTRAL = re.compile(
    rf"(?<!\S)(?:\W?(?:{PLACEHOLDER}|[A-Z]{{2,}}+|[\d.]++)\W{{0,2}}|[-–—*&])(?!\S)"
)
# One word is enough if it starts a message: "Saving...", "Unknown file_type: %s".
_LABEL = re.compile(r"\W*+(?:[A-Z][a-z]++)++(?:[.:!?…]++\s*+|\s++)(?:\w++\W*+){0,3}+")
_SQL = re.compile(
    r"(?:SELECT\s.{1,300}?\sFROM|INSERT INTO|DELETE FROM|UPDATE \S++ SET|WHERE(?<!\wWHERE)|JOIN"
    r"|ORDER BY|GROUP BY|CREATE [A-Z]{4,}+|ALTER [A-Z]{4,}+|DROP [A-Z]{4,}+)\s",
    re.DOTALL,
)
_LOWER_CASE_SQL = re.compile(
    r"""\W*+(?:select\ (?:distinct\ )?[\w.*()]++(?:\ as\ \w++)?(?:,\s*+[\w.*()]++(?:\ as\ \w++)?)*+
        \s++from\ |insert\ into\ \S++\s*+(?:\(|values|select)|delete\ from\ \S++(?:\ where|\W*+\Z)
        |update\ \S++\ set\ |(?:create|alter|drop)\ table\ )""",
    re.VERBOSE,
)
# A command has an option or a well-known program in it, and none of the small words of a sentence.
_COMMAND = re.compile(
    r"""(?!.*?\s(?:a|an|and|be|for|in|is|not|of|or|the|to|with)\s)
    \s*+(?:(?:cargo|cd|docker|git|mkdir|npm|pip|rm|sudo|yarn)\ |[a-z].*?\s(?:--?[A-Za-z]|&&))""",
    re.VERBOSE | re.DOTALL,
)
# The code before a string may say that it is a pattern, a key, a command or a list of classes.
_NOT_FOR_PEOPLE = re.compile(
    r"""(?: \b(?:re|regexp?|Regexp?|Pattern)(?:(?:\.|::)\w++)?\( | \bpreg_\w++\(
      | \b(?:awk|e?grep|sed)(?:\ -\S++)*+ | [\w)\]}]\[(?<!CDATA\[)
      | \b(?i:class(?:Name|es)?|cmd|commands?|match|path|pattern|regexp?|run|script|sql|style)
        ["']?\ *+[:=] )\s*+\Z""",
    re.VERBOSE,
)
_OPENS_CODE = re.compile(r"<(?:code|kbd|pre|samp)\b[^<>]*+>\s*+\Z")
_BEFORE_KEY = re.compile(r"(?:[{,(\[]|\A|\n[ \t-]*+)\s*+\Z")
_AFTER_KEY = re.compile(r"[ \t]*+(?::(?!:)|=(?!=))")
_AFTER_LIST = re.compile(r"""(?:\s*+\))?\.split\((?:["'] ["'])?\)""")  # It is only a list of words.
_REACH = 40  # characters of code before a string that are looked at
_BLOCK_HEADER = re.compile(r"[|>][-+\d]{0,2}+[ \t]*+(?:#.*+)?\r?\n")


def quoted(source: str, strings: Iterable[Span], joiner: str | None = None) -> Iterator[Piece]:
    """Yield the prose of literals. Those that have only `joiner` between them are read as one."""
    for run in _runs(source, strings, joiner):
        start, end = run[0][0], run[-1][1]
        if _MAY_BE_PROSE.search(source, start, end) and _is_for_people(source, start, end):
            yield from _if_prose(source, [_inside_quotes(source, *span) for span in run])


def unquoted(source: str, strings: Iterable[Span]) -> Iterator[Piece]:
    """Yield the prose of heredocs, and of YAML's bare values and blocks."""
    for start, end in strings:
        if _MAY_BE_PROSE.search(source, start, end) and _is_for_people(source, start, end):
            header = _BLOCK_HEADER.match(source, start, end)
            yield from _if_prose(source, [(header.end() if header else start, end, "")])


def messages(source: str, parts: Sequence[Span]) -> Iterator[Piece]:
    """Yield the parts of one text that is known to be for people, however short it is."""
    for start, end in parts:
        yield from _decoded(source, start, end, "")
    yield Piece(parts[-1][1], parts[-1][1], PARAGRAPH, _escape(""))


def between_tags(source: str, spans: Iterable[Span]) -> Iterator[Piece]:
    """Yield the text of JSX. An expression in a sentence is a placeholder."""
    done, escape = None, _escape("")
    for start, end in spans:
        if not _OPENS_CODE.search(source, max(0, start - _REACH), start):
            if done is not None:
                yield Piece(done, done, _gap_in_text(source[done:start]), escape)
            yield from _decoded(source, start, end, "")
            done = end
    if done is not None:
        yield Piece(done, done, PARAGRAPH, escape)


def _gap_in_text(between: str) -> str:
    """Return what the tags and expressions between two parts of a text read as."""
    code = between.strip()
    if "<" in code or ">" in code:
        return PARAGRAPH
    return between.replace(code, PLACEHOLDER) if code else between


def _runs(source: str, strings: Iterable[Span], joiner: str | None) -> Iterator[list[Span]]:
    """Group the literals that make one string. One that is nested in another is left out."""
    run: list[Span] = []
    gap, done = _gap(joiner), 0
    for span in strings:
        if span[0] >= done:
            if run and not gap.fullmatch(source, done, span[0]):
                yield run
                run = []
            run.append(span)
            done = span[1]
    if run:
        yield run


@cache
def _gap(joiner: str | None) -> re.Pattern[str]:
    return re.compile("(?!)" if joiner is None else rf"[\s\\]*+(?:{re.escape(joiner)}[\s\\]*+)?")


def _inside_quotes(source: str, start: int, end: int) -> tuple[int, int, str]:
    """Return the span of a literal's content, and its quote if that must be escaped there."""
    opening = _OPENING.match(source, start, end)
    quote, hashes = (opening[2] or "", opening[1] or "") if opening else ("", "")
    if not opening or not source.endswith(quote + hashes, opening.end(), end):
        return start, end, ""  # A lexer may call a bare value a string, as in an INI file.
    closing = len(quote + hashes) or 1  # Ruby's `%q(…)` ends in one bracket.
    return opening.end(), end - closing, quote * (len(quote) == 1)


def _is_for_people(source: str, start: int, end: int) -> bool:
    before = source[max(0, start - _REACH) : start]
    is_key = _AFTER_KEY.match(source, end) and _BEFORE_KEY.search(before)
    return not (is_key or _NOT_FOR_PEOPLE.search(before) or _AFTER_LIST.match(source, end))


def _if_prose(source: str, parts: Sequence[tuple[int, int, str]]) -> list[Piece]:
    """Return the pieces of a string if most of it is words."""
    pieces = [piece for part in parts for piece in _decoded(source, *part)]
    text = text_of(source, pieces)
    words, chunks = len(_WORD.findall(text)), len(text.split())
    if words < chunks:
        chunks -= len(_NEUTRAL.findall(text))
    is_phrase = words >= 2 and 2 * words > chunks
    if not (is_phrase or _LABEL.fullmatch(text)):
        return []
    if _SQL.search(text) or _LOWER_CASE_SQL.match(text) or _COMMAND.match(text):
        return []
    return [*pieces, Piece(parts[-1][1], parts[-1][1], PARAGRAPH, _escape(""))]


def _decoded(source: str, start: int, end: int, quote: str) -> Iterator[Piece]:
    escape = _escape(quote)
    for match in _SPECIAL.finditer(source, start, end):
        yield Piece(start, match.start(), None, escape)
        text = _READS_AS.get(match.lastgroup or "")
        yield Piece(*match.span(), _character(match[0]) if text is None else text, escape)
        start = match.end()
    yield Piece(start, end, None, escape)


def _character(written: str) -> str:
    """Return what an entity or a `\\u` escape stands for. Half of a surrogate pair is code."""
    meant = unescape(written) if written[0] == "&" else chr(int(written[2:], 16))
    return meant if len(meant) == 1 and not "\ud800" <= meant <= "\udfff" else PLACEHOLDER


@cache
def _escape(quote: str) -> Embedded:
    """Return a string's escape. In single quotes an apostrophe is written as a curly one."""
    return Embedded(lambda text: text.replace("'", "’")) if quote == "'" else Embedded()
