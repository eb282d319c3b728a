"""Language models on disk: our own files, and ARPA."""

import os
from pathlib import Path

from spellfix import store
from spellfix.errors import ModelError
from spellfix.files import streams
from spellfix.lm.arpa import arpa_text, read_arpa
from spellfix.lm.ngram import NgramModel

KIND = "language"

Pathlike = str | os.PathLike[str]


def load(path: Pathlike | None = None) -> NgramModel:
    """A model file, an ARPA file (perhaps compressed), or by default the shipped model."""
    path = store.SHIPPED / f"{KIND}.bin" if path is None else Path(path)
    with streams.reading(path, ModelError) as file:
        if not file.peek(len(store.MAGIC)).startswith(store.MAGIC):
            return read_arpa(str(path), file)
    return NgramModel(store.load(path, KIND))


def save(model: NgramModel, path: Pathlike) -> None:
    store.save(Path(path), KIND, model.arrays)


def export(model: NgramModel, path: Pathlike) -> None:
    """Write ARPA, compressed if the name ends in .gz, .bz2 or .xz."""
    with streams.writing(Path(path)) as file:
        file.writelines(text.encode() for text in arpa_text(model))
