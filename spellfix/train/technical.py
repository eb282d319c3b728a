"""Comments and manuals from other projects: terse, full of jargon, and new to every model."""

from collections.abc import Iterator, Set
from pathlib import Path
from random import Random

from spellfix import formats
from spellfix.text.tokens import is_word, tokenize
from spellfix.train.corpus import HELD_OUT_CHARACTERS, is_clean

_ENDINGS = ".py", ".rst", ".md", ".h"
_FROM_A_FILE = 20_000  # characters


def technical_sources(folder: Path | None, misspelt: Set[str]) -> list[list[str]]:
    """Paragraphs from each folder in this one."""
    sources = []
    for project in sorted(folder.iterdir()) if folder else []:
        paths = sorted(path for path in project.rglob("*") if path.suffix in _ENDINGS)
        Random(0).shuffle(paths)
        paragraphs, size = dict[str, None](), 0
        for paragraph in (paragraph for path in paths for paragraph in _paragraphs(path)):
            if size >= HELD_OUT_CHARACTERS:
                break
            size += len(paragraph) * (paragraph not in paragraphs)
            paragraphs[paragraph] = None
        if clean := [paragraph for paragraph in paragraphs if is_clean(paragraph, misspelt)]:
            sources.append(clean)
    return sources


def _paragraphs(path: Path) -> Iterator[str]:
    source = path.read_text("utf-8", "replace")
    prose = formats.read(source, formats.format_of(path.name, source) or formats.TEXT).text
    for paragraph in prose[:_FROM_A_FILE].split("\n\n")[:-1]:
        if sum(map(is_word, tokenize(paragraph).forms)) > 1:
            yield " ".join(paragraph.split())
