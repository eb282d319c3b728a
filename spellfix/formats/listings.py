"""The code blocks of a document, of which only comments and lists are read."""

import re
from collections.abc import Iterable
from itertools import chain

from spellfix.errors import FormatError
from spellfix.text.mapped import Piece, embedded, moved, paragraph_break

# A block with no marker before some words is not worth loading a parser for.
_MAY_HAVE_COMMENT = re.compile(
    r"""(?:(?<![\w:])(?:[#;%!]|//|--|[/(]\*|\{-)|\"""|''')\W{0,40}+\w++[,:]? \w"""
)
_STARTS_AS_LIST = re.compile(r" *+[-*+] ++\S")


def items_in(block: str) -> Iterable[Piece]:
    """Return the sentences of a block that names no language and starts as a list does."""
    if not _STARTS_AS_LIST.match(block):
        return ()
    from spellfix.formats import sentences

    return embedded(chain([paragraph_break(0)], sentences.prose(block)))


def comments_in(language: str, block: str) -> Iterable[Piece]:
    """Return the comments of a code block, if it is in a known language."""
    if not _MAY_HAVE_COMMENT.search(block):
        return ()
    from spellfix.formats import code, comments, languages

    language = language.lower()
    if not languages.has_comments(language):
        return ()
    opening = "<?php " if language == "php" and "<?" not in block else ""
    try:
        found = code.outline(language, opening + block)
    except FormatError:  # An example need not be valid, and must not fail its document.
        return ()
    pieces = moved(comments.prose(opening + block, found.comments), -len(opening))
    return embedded(chain([paragraph_break(0)], pieces))
