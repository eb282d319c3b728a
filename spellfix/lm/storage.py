"""Language models on disk: our own files, ARPA, and safetensors."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from spellfix import store
from spellfix.errors import ModelError
from spellfix.lm.extra import require_neural
from spellfix.lm.ngram import NgramModel
from spellfix.lm.vocabulary import Tokenizer

if TYPE_CHECKING:
    from spellfix.lm.neural.model import NeuralModel

KIND = "language"

Pathlike = str | os.PathLike[str]


def load(path: Pathlike | None = None) -> "NgramModel | NeuralModel":
    """Load a model file, an ARPA file (perhaps compressed), or by default the shipped model."""
    if path is None:
        shipped = NgramModel(store.load(store.SHIPPED / f"{KIND}.bin", KIND))
        # Words in other scripts must count as unknown. As `<code>`, they would seem easy.
        shipped.vocabulary.tokenizer = Tokenizer.WORDS
        return shipped
    from spellfix.files import streams
    from spellfix.lm.arpa.reading import read_arpa

    path = Path(path)
    with streams.reading(path, ModelError) as file:
        head = file.peek()
        if head.startswith(store.MAGIC):
            return NgramModel(store.load(path, KIND))
        if head[5:9] != b"\0\0\0{":  # Safetensors start with the size of a JSON header.
            return read_arpa(str(path), file)
    require_neural()
    from spellfix.lm.neural.model import NeuralModel

    return NeuralModel.load(path)


def save(model: "NgramModel | NeuralModel", path: Pathlike) -> None:
    if isinstance(model, NgramModel):
        store.save(Path(path), KIND, model.arrays)
    else:
        model.save(Path(path))


def export(model: NgramModel, path: Pathlike) -> None:
    """Write ARPA, compressed if the name ends in .gz, .bz2 or .xz."""
    from spellfix.files import streams
    from spellfix.lm.arpa.writing import arpa_text

    with streams.writing(Path(path)) as file:
        file.writelines(text.encode() for text in arpa_text(model))
