"""Which programming language a file is in, by the names and tests that Pygments has for each."""

import re
from collections import defaultdict
from fnmatch import fnmatchcase
from functools import cache

from pygments.lexer import Lexer
from pygments.lexers import find_lexer_class_by_name, get_all_lexers

from spellfix.formats.grammars import GRAMMARS

_SHEBANG = re.compile(r"#! ?\S*/(?:env +(?:-\S+ +)*)?([a-z]+)")
_MODE_LINE = re.compile(r".{0,200}?-\*- *+(?i:mode: *+)?([\w+]++)[ ;]*+(?:-\*-|\w++:)")  # of Emacs
_INTERPRETERS = {"dash": "sh", "node": "javascript"}
# Where several languages claim an ending, and the text does not tell, one of these is meant.
_USUAL = "gdscript gherkin ini perl php sql".split()
# The families of lexers for documents. Their text lies outside any comments that they have.
_DOCUMENTS = "asc bibtex diff email markup scdoc testing textfmts typst".split()
# These are known to have comments. Any other language's lexer is compiled and tried, which is slow.
COMMON_LANGUAGES = frozenset(
    "cmake cython dart docker elixir groovy haskell ini julia lua make objective-c perl "
    "powershell protobuf scala scss splus sql terraform xml zig".split()
)


def language_of(name: str, text: str) -> str | None:
    by_ending, others = _patterns()
    rows = by_ending.get(name.rpartition(".")[2], []) + others
    found = [row for row in rows if fnmatchcase(name, row[0])]
    if len({language for _, language in found}) > 1:
        found.sort(key=lambda row: _merit(row[0], row[1], text), reverse=True)
    if found:
        return found[0][1]
    declared = _SHEBANG.match(text) or _MODE_LINE.match(text)
    language = declared and _INTERPRETERS.get(declared[1], declared[1].lower())
    return language if language in names() else None


@cache
def has_comments(language: str) -> bool:
    """Say whether a language is known, and keeps its prose in comments that can be found."""
    if language in COMMON_LANGUAGES or language in GRAMMARS:
        return True
    from spellfix.formats.lexed import finds_comments

    return language in names() and finds_comments(language)


def family(lexer: Lexer) -> str:
    """Return the name of Pygments' module for a lexer, which languages of like syntax share."""
    return type(lexer).__module__.rpartition(".")[2]


def is_for_documents(lexer: Lexer) -> bool:
    return family(lexer) in _DOCUMENTS


@cache
def names() -> frozenset[str]:
    return frozenset(alias for _, aliases, _, _ in get_all_lexers(False) for alias in aliases)


def _merit(pattern: str, language: str, text: str) -> tuple[bool, float, bool, float]:
    lexer = find_lexer_class_by_name(language)
    return "*" not in pattern, lexer.analyse_text(text[:2000]), language in _USUAL, lexer.priority


@cache
def _patterns() -> tuple[dict[str, list[tuple[str, str]]], list[tuple[str, str]]]:
    """Return Pygments' file patterns by ending, and the rest. It would try all in turn."""
    by_ending: dict[str, list[tuple[str, str]]] = defaultdict(list)
    others: list[tuple[str, str]] = []
    for _, aliases, patterns, _ in get_all_lexers(plugins=False):
        for pattern in patterns if aliases else ():
            ending = pattern.rpartition(".")[2]
            rows = others if "*" in ending or "[" in ending else by_ending[ending]
            rows.append((pattern, aliases[0]))
    return by_ending, others
