"""Jupyter notebooks: Markdown cells, and code cells as source code."""

import json
import json.decoder
import json.scanner
import re
from collections.abc import Iterator
from typing import Any

from spellfix.errors import FormatError
from spellfix.formats import markdown
from spellfix.formats.code import reader_for
from spellfix.formats.markup import escaper
from spellfix.formats.prose import Program
from spellfix.text.mapped import Escape, MappedText, Piece, paragraph_break

_LINE = re.compile(r"[^\r\n]++")
_ESCAPE = re.compile(r"\\u[dD][89abAB]..\\u....|\\u....|\\.")


class _Located(str):
    """A JSON string, with the span between its quotes."""

    span: tuple[int, int]


def prose(source: str) -> Program:
    escape = escaper(source, lambda character: json.dumps(character)[1:-1], always='"\\\n')
    language, cells = _parse(source)
    readers = {"markdown": markdown.prose, "code": reader_for(language.lower())}
    pieces, names = list[Piece](), dict[str, int]()
    for kind, strings in cells:
        cell = MappedText(source, (p for s in strings for p in _decoded(source, *s.span, escape)))
        # After a cell magic such as %%bash, the code is in some other language.
        if cell.text and (read := readers.get(kind)) and not cell.text.startswith("%%"):
            found = read(cell.text)
            pieces += *cell.through(found), paragraph_break(strings[-1].span[1])
            for name, at in found.names.items() if isinstance(found, Program) else ():
                start, end = cell.source_span(at, at + len(name))
                if source[start:end] == name:  # It is not written with escapes.
                    names.setdefault(name, start)
    return Program(pieces, names)


def without_outputs(source: str) -> str:
    """Return the notebook with spaces for all but its line ends and its cells' own text."""
    parts, done = list[str](), 0
    for start, end in (string.span for _, strings in _parse(source)[1] for string in strings):
        parts += (
            _LINE.sub(lambda line: " " * len(line[0]), source[done:start]),
            source[start : end + 1],
        )
        done = end + 1
    return "".join(parts)


def _parse(source: str) -> tuple[str, list[tuple[str, list[_Located]]]]:
    """Return the notebook's language, and each cell's kind and strings."""

    def located(text: str, start: int, strict: bool) -> tuple[str, int]:
        value, end = json.decoder.scanstring(text, start, strict)  # type: ignore[attr-defined]
        string = _Located(value)
        string.span = start, end - 1
        return string, end

    decoder: Any = json.JSONDecoder()
    decoder.parse_string = located
    decoder.scan_once = json.scanner.py_make_scanner(decoder)  # type: ignore[attr-defined]
    try:
        notebook = decoder.decode(source if source.strip() else '{"cells": []}')
        metadata, cells = notebook.get("metadata", {}), []
        for cell in notebook["cells"]:
            text = cell.get("source", [])
            strings: list[Any] = [text] if isinstance(text, str) else list(text)
            if not all(isinstance(string, _Located) for string in strings):
                raise TypeError(text)
            cells.append((str(cell["cell_type"]), strings))
        language = metadata.get("language_info", {}).get("name")
        return str(language or metadata.get("kernelspec", {}).get("language", "python")), cells
    except ValueError as error:
        raise FormatError(f"not a notebook, since it is not JSON: {error}") from error
    except RecursionError as error:
        raise FormatError("JSON nested more deeply than a notebook may be") from error
    except (AttributeError, KeyError, TypeError) as error:
        raise FormatError("not a notebook of format 4, with a list of cells") from error


def _decoded(source: str, start: int, end: int, escape: Escape) -> Iterator[Piece]:
    for match in _ESCAPE.finditer(source, start, end):
        yield Piece(start, match.start(), None, escape)
        yield Piece(*match.span(), json.loads(f'"{match[0]}"'), escape)
        start = match.end()
    yield Piece(start, end, None, escape)
