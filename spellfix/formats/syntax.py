"""Outline source code with tree-sitter, which knows a definition from a use."""

import re
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from importlib.resources import files
from itertools import groupby
from operator import attrgetter

from tree_sitter import Language, Node, Parser, Query, QueryCursor

from spellfix.formats.grammars import Grammar
from spellfix.formats.markup import ascii_twin
from spellfix.formats.outline import Allowance, Outline, starts_inside, trimmed
from spellfix.formats.prose import Span

# This ends an unclosed comment, for whose end the parser would search anew from each opening.
_CLOSING = "\n/* */"
_CHUNK = 1 << 16  # bytes that the parser is given at a time
_LONGEST_LINE = 500  # characters on each side of an error that are looked at
_INDENT = r"(?:[ \t]|[-?:](?=\s))"  # In YAML, the mark of an item indents what follows it.
# What may hold a quote that matches none: an escape, a whole literal, or a comment.
_WITH_QUOTES = re.compile(r"""\\.|(["'`])(?:\\.|(?!\1).)*+\1|/\*.*?(?:\*/|$)|//.*|\# .*""")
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
        starts_inside(comments, _unsure(grammar, source, root, comments)),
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
    """Return a twin of the source with a byte for each character, as the parser counts bytes."""
    twin = ascii_twin(source.replace("\xa0", " "), "z")
    is_open = grammar.has_c_comments and twin.rfind("/*") > twin.rfind("*/")
    return (twin + _CLOSING * is_open).encode()


def _errors(root: Node) -> Iterator[Span]:
    """Yield the runs of tokens that the parser could make nothing of, and what it found missing.

    The rest of an error is sound. In C, one brace too many in an `#if` makes the whole file one.
    """
    nodes = [root]
    while nodes:
        node = nodes.pop()
        children = node.children if node.has_error else []
        nodes += (child for child in children if child.has_error)
        if node.is_missing or (node.is_error and not children):
            yield _span(node)
        elif node.is_error:
            parts = (child for child in children if child.is_error or not child.is_extra)
            for is_sound, run in groupby(parts, lambda child: child.child_count > 0):
                if not is_sound:
                    tokens = list(run)
                    yield tokens[0].start_byte, tokens[-1].end_byte


def _unsure(grammar: Grammar, source: str, root: Node, comments: list[Span]) -> list[Span]:
    """Return the spans in which the parser may have taken text for code, and so for a comment.

    If a quote is unmatched beside an error, strings and code may have changed places anywhere.
    """
    errors = list(_errors(root))
    edges = [(edge, edge) for edge in sorted({edge for error in errors for edge in error})]
    in_comments = starts_inside(edges, ((start, end + 1) for start, end in comments))
    if any(_has_stray_quote(source, edge) for edge, _ in edges if edge not in in_comments):
        return [(0, len(source))]
    return [*errors, *(grammar.misread(source) if grammar.misread else ())]


def _has_stray_quote(source: str, at: int) -> bool:
    before = source[max(0, at - _LONGEST_LINE) : at].rpartition("\n")[2]
    line = _WITH_QUOTES.sub("", before + source[at : at + _LONGEST_LINE].partition("\n")[0])
    return any(quote in line for quote in "\"'`")
