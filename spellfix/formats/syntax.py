"""Outline source code with tree-sitter, which knows a definition from a use."""

import re
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from importlib.resources import files
from operator import attrgetter

from tree_sitter import Language, Node, Parser, Query, QueryCursor

from spellfix.formats.grammars import Grammar
from spellfix.formats.outline import Allowance, Outline, Span, starts_inside, trimmed

_NOT_ASCII = re.compile(r"[^\x01-\x7f]")
# This ends an unclosed comment, for whose end the parser would search anew from each opening.
_CLOSING = "\n/* */"
_CHUNK = 1 << 16  # bytes that the parser is given at a time
_LONGEST_LINE = 500  # characters on each side of an error that are looked at
_INDENT = r"(?:[ \t]|[-?:](?=\s))"  # In YAML, the mark of an item indents what follows it.
_ESCAPED = re.compile(r"\\.|'.'")
_span = attrgetter("start_byte", "end_byte")


def outline(grammar: Grammar, source: str) -> Outline | None:
    """Return None if the parser cannot reach the end, as it cannot in a template of YAML."""
    if grammar.deepest and re.search(rf"\n{_INDENT}{{{grammar.deepest}}}", "\n" + source):
        return None
    language, query = _loaded(grammar)
    twin, allowance = _twin(grammar, source), Allowance(grammar.name)
    try:
        tree = Parser(language).parse(
            lambda at, _: twin[at : at + _CHUNK], progress_callback=allowance.is_spent
        )
    except ValueError as error:
        raise allowance.error() from error
    root = tree.root_node
    if root.is_error and source[root.children[-1].end_byte if root.children else 0 :].strip():
        return None
    nodes = QueryCursor(query).captures(root, progress_callback=allowance.is_spent)
    if allowance.is_spent(len(source)):
        raise allowance.error()

    def spans(capture: str) -> list[Span]:
        found = sorted(map(_span, nodes.get(capture, ())))
        while found and found[-1][1] > len(source):  # It runs into what the twin adds.
            start, _ = found.pop()
            found += [(start, len(source))] * (start < len(source))
        return found

    comments = [trimmed(source, *span) for span in spans("comment")]
    inherited = set(spans("inherited"))
    defined = [span for span in spans("name") if span not in inherited]
    return Outline(
        comments,
        starts_inside(comments, _unsure(grammar, source, root)),
        strings=spans("string"),
        unquoted=spans("unquoted"),
        text=spans("text"),
        markup=spans("markup"),
        code=spans("code"),
        names={source[start:end]: start for start, end in reversed(defined)},
    )


@cache
def _loaded(grammar: Grammar) -> tuple[Language, Query]:
    module, function = import_module(f"tree_sitter_{grammar.module}"), grammar.function
    language = Language(getattr(module, function)())
    folder = files(__package__) / "queries"
    texts = ((folder / f"{name}.scm").read_text("utf-8") for name in grammar.queries.split())
    return language, Query(language, "".join(texts))


def _twin(grammar: Grammar, source: str) -> bytes:
    """The parser counts bytes, so it is given a twin of the source with one for each character."""
    twin = source if source.isascii() and "\0" not in source else _NOT_ASCII.sub("z", source)
    is_open = grammar.has_c_comments and twin.rfind("/*") > twin.rfind("*/")
    return (twin + _CLOSING * is_open).encode()


def _errors(root: Node) -> Iterator[Span]:
    """Yield the spans that the parser skipped, and the places where it missed something."""
    nodes = [root]
    while nodes:
        node = nodes.pop()
        if node.is_error or node.is_missing:
            yield _span(node)
        if node.has_error:
            nodes += (child for child in node.children if child.has_error)


def _unsure(grammar: Grammar, source: str, root: Node) -> list[Span]:
    """Return the spans in which the parser may have taken text for code, and so for a comment.

    If a quote is unmatched beside an error, strings and code may have changed places anywhere.
    """
    errors = list(_errors(root))
    if any(_has_stray_quote(source, edge) for error in errors for edge in error):
        return [(0, len(source))]
    return [*errors, *(grammar.misread(source) if grammar.misread else ())]


def _has_stray_quote(source: str, at: int) -> bool:
    before = source[max(0, at - _LONGEST_LINE) : at].rpartition("\n")[2]
    line = _ESCAPED.sub("", before + source[at : at + _LONGEST_LINE].partition("\n")[0])
    return any(line.count(quote) % 2 for quote in "\"'`")
