"""Comments that tell a spelling checker to skip some text: ours, codespell's and cspell's."""

import re
import warnings
from bisect import bisect_right
from collections.abc import Iterator

from spellfix.text.lazy import Text
from spellfix.text.positions import LINE_END, Cursor

# A marker in quotes is only a mention. In a notebook's JSON, one may follow an escaped line end or
# tab. A marker's verb does not include the dashes of a "-->" that touches it.
_MARKER = re.compile(
    r"(?:(?<![\w`\"'])|(?<=\\[nt]))"
    r"(?:(?i:(?P<tool>spellfix|codespell|c?spell(?:-?checker)?)::?[ \t]*+"
    r"(?P<verb>[a-z_]++(?:-[a-z]++)*+))|LocalWords:)(?!`)"
)
_TOOL = re.compile("spell(?:fix|-?checker)?:")
_REST_OF_COMMENT = re.compile(r'(?:(?!-->|\*/|\\n")[^\r\n]){0,30000}+')
_VERBS = {
    "spellfix": {"ignore": "line", "ignore-next-line": "next", "off": "off", "on": "on"},
    "codespell": {
        "ignore": "line",
        "ignore-next-line": "next",
        "ignore-begin": "off",
        "ignore-end": "on",
    },
    "cspell": {
        "disable-line": "line",
        "disable-next": "next",
        "disable-next-line": "next",
        "disable": "off",
        "enable": "on",
        **dict.fromkeys("ignore ignoreword ignorewords ignore-word ignore-words".split(), "words"),
        **dict.fromkeys(["word", "words"], "words"),
        **dict.fromkeys(["ignoreregexp", "ignore_regexp", "ignore_reg_exp"], "pattern"),
        **dict.fromkeys(["language", "local", "locale"], "languages"),
        # These ask cspell for more words, or for more findings. They have no effect here.
        **dict.fromkeys(
            "dictionaries dictionary disablecasesensitive disablecompoundwords enablecasesensitive "
            "enablecompoundwords flag flag-word flag-words flagword flagwords forbid forbid-word "
            "forbid-words forbidword forbidwords includeregexp".split(),
            "nothing",
        ),
    },
}
_WORD = re.compile(r"\w++(?:['’]\w++)*+")
_LIST_OF_WORDS = re.compile(r"(?:[ \t,]++\w[\w'’-]*+)*+")
_LANGUAGES = re.compile(r"(?:[ \t,]++[a-z]{2,3}(?:[-_][A-Za-z]++)?\b)++\W*+")
_ARGUMENT = re.compile(r'(?:(?!\\n)[^"])*+')  # In a notebook, it ends with its string or its line.
_BLANK_LINE = re.compile(r"[^\r\n]*+(?:\r\n?+|\n)[\r\n]")
_STRIDE, _LONGEST = 1 << 18, 1 << 15  # characters: searched at a time, and in a marker

# A checked file's own pattern could take forever, so only simple ones are used, on little text.
MOST_PATTERNS, MOST_REPEATS, MOST_CHOICES, _LONGEST_PATTERN = 10, 2, 4, 200
_REACH = 100  # characters on each side of a word
_PATTERN = re.compile(r"\s*+(?:/(.+)/([gimsuy]*+)|((?:\\ |\S)++))")


class Markers:
    """The parts of one source that its markers ask the checker to skip."""

    def __init__(self, source: Text) -> None:
        self.source, cursor = source, Cursor(source)
        self.switches: list[int] = []  # the offsets at which checking goes off, on, off, ...
        self.lines: dict[int, set[str]] = {}  # the words to skip on a line, or none for all
        self.words: set[str] = set()  # to skip everywhere
        self.patterns: list[re.Pattern[str]] = []  # of text to skip everywhere
        self.languages: set[str] = set()  # that the source says it is in
        for start, end, tool, verb, rest in _markers(source):
            if _is_in_a_sentence(source, start, tool, verb, rest):
                continue
            size = self._obey(tool, verb, rest, cursor.locate(start)[0], end)
            was_off = len(self.switches) % 2
            if not was_off:  # The marker's own text is skipped too.
                self.switches.append(max([start, *self.switches[-1:]]))
            if verb == "on" or (verb != "off" and not was_off):
                self.switches.append(max(end + size, self.switches[-1]))

    def mute(self, offset: int, line: int, word: str) -> bool:
        if bisect_right(self.switches, offset) % 2 or word.lower() in self.words:
            return True
        if (self.languages and "en" not in self.languages) or self._matches(offset, len(word)):
            return True
        return line in self.lines and (not self.lines[line] or word.lower() in self.lines[line])

    def _obey(self, tool: str, verb: str, rest: str, line: int, end: int) -> int:
        """Note what a marker asks for, and return how much of the `rest` after it is its own."""
        if verb in ("line", "next"):
            listed = _head(_LIST_OF_WORDS, rest)
            self.lines[line + (verb == "next")] = _words(listed) if tool == "codespell" else set()
            skips_blank = verb == "next" and tool not in ("spellfix", "codespell")
            if skips_blank and _BLANK_LINE.match(self.source[end : end + _REACH]):
                self.lines[line + 2] = set()
            return len(listed)
        if verb == "words":
            rest = _head(_ARGUMENT, rest)
            self.words.update(_words(rest))
        elif verb == "languages" and _LANGUAGES.fullmatch(rest):
            self.languages.update(re.findall(r"(?<![\w-])[a-z]++", rest))
        elif verb == "pattern" and len(self.patterns) < MOST_PATTERNS:
            self.patterns.extend(filter(None, [_simple_pattern(rest)]))
        return 0 if verb == "on" else len(rest)

    def _matches(self, offset: int, size: int) -> bool:
        if not self.patterns:
            return False
        before = LINE_END.split(self.source[max(0, offset - _REACH) : offset])[-1]
        line = before + LINE_END.split(self.source[offset : offset + size + _REACH])[0]
        spans = (match.span() for pattern in self.patterns for match in pattern.finditer(line))
        return any(start <= len(before) < end for start, end in spans)


def _markers(source: Text) -> Iterator[tuple[int, int, str, str, str]]:
    """Yield each marker's span, tool and verb, and the rest of its comment up to the next one."""
    for start in range(0, len(source), _STRIDE):
        before = max(0, start - 2)
        part = source[before : start + _STRIDE + _LONGEST]
        if not (_TOOL.search(part.lower()) or "LocalWords:" in part):  # Most parts have none.
            continue
        matches = list(_MARKER.finditer(part, start - before))
        for index, match in enumerate(matches, 1):
            tool = (match["tool"] or "cspell").lower()
            verb = _VERBS.get(tool, _VERBS["cspell"]).get((match["verb"] or "words").lower())
            if verb and before + match.start() < start + _STRIDE:
                stop = matches[index].start() if index < len(matches) else len(part)
                rest = _head(_REST_OF_COMMENT, part[match.end() : stop])
                yield before + match.start(), before + match.end(), tool, verb, rest


def _is_in_a_sentence(source: Text, start: int, tool: str, verb: str, rest: str) -> bool:
    """Say whether a match is no marker, but ordinary words that follow others in a sentence."""
    after_word = source[max(0, start - 40) : start].rstrip(" ")[-1:].isalpha()
    after_escape = source[max(0, start - 2) : start] == "\\n"
    may_be_prose = tool == "spell" or (verb == "off" and _head(_LIST_OF_WORDS, rest))
    return after_word and not after_escape and bool(may_be_prose)


def _simple_pattern(argument: str) -> re.Pattern[str] | None:
    """Compile `/pattern/flags` or a bare pattern, if it is sure to be matched quickly."""
    found = _PATTERN.match(argument[:_LONGEST_PATTERN])
    if not found:
        return None
    pattern = found[1] or found[3]
    syntax = re.sub(r"\\.|\[(?:\\.|[^\]\\])*+\]|(?<=\()\?|(?<=[*+}])\?", "x", pattern)
    repeats, choices = (sum(map(syntax.count, marks)) for marks in ("*+{", "|?"))
    if repeats > MOST_REPEATS or choices > MOST_CHOICES or re.search(r"\)[*+{]", syntax):
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            return re.compile(pattern, re.IGNORECASE if "i" in (found[2] or "i") else 0)
    except (re.error, OverflowError):
        return None


def _head(pattern: re.Pattern[str], text: str) -> str:
    match = pattern.match(text)
    return match[0] if match else ""


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.lower()))
