"""Source code: its comments, its strings and text, and the names that it defines.

The commonest languages are parsed by tree-sitter (`syntax`), and the rest by Pygments (`lexed`).
Either gives an outline, from which the prose is taken in the same way.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from spellfix.formats import comments, languages, pod, strings, unknown
from spellfix.formats.grammars import GRAMMARS
from spellfix.formats.markup import in_order
from spellfix.formats.outline import Outline
from spellfix.formats.prose import Program, Span
from spellfix.text.mapped import PARAGRAPH, PLACEHOLDER, MappedText, Piece, embedded, moved

# Code in a page may be part of a word, unless it is a script, a comment or a block of Svelte's.
_GAPS = {"<": f" {PLACEHOLDER} ", "{#": PARAGRAPH, "{:": PARAGRAPH, "{/": PARAGRAPH}


def reader_for(language: str) -> Callable[[str], Iterable[Piece]] | None:
    """Return a language's reader, or None if it is not known.

    A language of documents, such as Org, is read whole, since its prose is not in comments.
    """
    if language in GRAMMARS:
        return partial(program, language)
    if language not in languages.names():
        return None
    from spellfix.formats.lexed import is_for_documents

    return unknown.prose if is_for_documents(language) else partial(program, language)


def program(language: str, source: str) -> Program:
    found = outline(language, source)
    return Program(in_order(_parts(language, source, found)), found.names, found.comments)


def page(source: str, spans: Iterable[Span]) -> Iterator[Piece]:
    """Yield the text of the HTML at these spans. The code between two of them is a placeholder."""
    from spellfix.formats import html

    pieces = list[Piece]()
    for start, end in spans:
        gaps = (gap for opening, gap in _GAPS.items() if source.startswith(opening, end))
        pieces += Piece(start, end), Piece(end, end, next(gaps, PLACEHOLDER))
    markup = MappedText(source, pieces)
    return embedded(markup.through(html.prose(markup.text)))


def outline(language: str, source: str) -> Outline:
    """Outline a source with tree-sitter, or else Pygments. Both are slow to import."""
    if grammar := GRAMMARS.get(language):
        from spellfix.formats import syntax

        if found := syntax.outline(grammar, source):
            return found
    from spellfix.formats import lexed

    return lexed.outline(grammar.name if grammar else language, source)


def _parts(language: str, source: str, found: Outline) -> Iterator[Iterable[Piece]]:
    grammar, commented = GRAMMARS.get(language), {start for start, _ in found.comments}
    literals = [span for span in found.strings if span[0] not in commented]  # less docstrings
    yield comments.prose(source, found.comments, found.doubtful)
    yield strings.quoted(source, literals, grammar.joiner if grammar else None)
    yield strings.unquoted(source, found.unquoted)
    yield strings.between_tags(source, found.text)
    if language == "perl":
        yield pod.prose(source)
    if found.markup:
        yield page(source, found.markup)
    for start, end in found.code:
        inner = outline(language, source[start:end])
        inner.code.clear()
        yield moved(in_order(_parts(language, source[start:end], inner)), start)
