"""A trained network as a language model, and as a safetensors file."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any, Self

import numpy as np
import safetensors.torch
import torch
from torch import Tensor

from spellfix.arrays import Floats, Ints
from spellfix.errors import ModelError
from spellfix.files.writing import replacing
from spellfix.lm.neural import Shape
from spellfix.lm.neural.base import Base, network_of
from spellfix.lm.neural.lines import Lines
from spellfix.lm.vocabulary import Vocabulary

VERSION = 1
LONGEST_LINE = 256  # tokens; a longer one is scored in parts
_BATCH, _SCORES = 4096, 1 << 20  # tokens through the network, and numbers through the softmax

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class NeuralModel:
    """A network with its vocabulary, which implements `LanguageModel`."""

    is_distribution = True

    def __init__(
        self, shape: Shape, vocabulary: Vocabulary, network: Base, unigrams: Floats
    ) -> None:
        """`unigrams` holds ln P(word), for a word that has no history at all."""
        self.shape, self.vocabulary, self.unigrams = shape, vocabulary, unigrams
        self.network = network.to(DEVICE).eval()
        self.reach, self.sees_ahead = network.reach, network.sees_ahead

    @property
    def parameters(self) -> int:
        return sum(tensor.numel() for tensor in self.network.parameters())

    def features(self, stream: Ints, lines: Lines) -> tuple[Tensor, Ints]:
        """Return the features of the words that these lines predict, and those words' places."""
        positions, inside = lines.positions()
        words, lengths = (
            torch.as_tensor(a, device=DEVICE).long() for a in (stream[positions], lines.length)
        )
        features = self.network(words, lengths)[torch.as_tensor(inside[:, 1:], device=DEVICE)]
        return features, positions[:, 1:][inside[:, 1:]]

    @torch.inference_mode()
    def log_probs(self, phrases: Ints) -> Floats:
        stream = phrases.ravel()
        scores: Floats = self.unigrams[stream]
        is_predicted = np.tile(np.arange(phrases.shape[1]) > 0, len(phrases))
        lines = Lines.of(is_predicted, stream == self.vocabulary.boundary, LONGEST_LINE)
        step = max(64, _SCORES // len(self.vocabulary))
        for batch in lines.batches(_BATCH):
            features, places = self.features(stream, batch)
            for start in range(0, len(places), step):
                span = slice(start, start + step)
                logits = self.network.output(features[span])
                targets = torch.as_tensor(stream[places[span]], device=DEVICE).long()
                losses = torch.nn.functional.cross_entropy(logits, targets, reduction="none")
                scores[places[span]] = -losses.cpu().numpy()
        return scores.reshape(phrases.shape)

    @torch.inference_mode()
    def next_log_probs(self, history: Ints) -> Floats:
        if self.sees_ahead:
            raise ModelError(
                "this model needs both sides of a word, so it cannot say what comes next"
            )
        if not len(history):
            return self.unigrams
        start = np.flatnonzero(history == self.vocabulary.boundary).max(initial=0)
        line = np.append(history[start:][-LONGEST_LINE:], self.vocabulary.unknown)
        features, _ = self.features(line, Lines(np.array([0]), np.array([len(line)])))
        scores: Floats = self.network.output(features[-1]).log_softmax(0).cpu().numpy()
        return scores

    @torch.inference_mode()
    def neighbours(self, word: str, count: int = 10) -> list[tuple[str, float]]:
        """Return the words whose vectors are closest, with the cosine of the angle to each."""
        (own,) = self.vocabulary.encode([word])
        is_other = self.vocabulary.knows(np.arange(len(self.vocabulary)))
        if not is_other[own]:
            raise ModelError(f"{word!r} is not in this model's vocabulary")
        is_other[[own, self.vocabulary.boundary]] = False
        vectors = torch.nn.functional.normalize(self.network.vectors.weight).cpu().numpy()
        order = np.argsort(-(cosines := vectors @ vectors[own]))
        ids = order[is_other[order]][:count]
        return list(zip(self.vocabulary.words(ids), cosines[ids].tolist(), strict=True))

    def save(self, path: Path) -> None:
        arrays = {**self.vocabulary.arrays, "unigrams": self.unigrams}
        tensors = {name: torch.tensor(array) for name, array in arrays.items()}
        tensors |= prefixed("network", self.network.state_dict())
        write(path, tensors, {"shape": asdict(self.shape)})

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            tensors, about = read(path)
            arrays = {name: tensor.numpy() for name, tensor in tensors.items() if "/" not in name}
            vocabulary = Vocabulary.from_arrays(arrays)
            with torch.device("meta"):  # A damaged header must not allocate memory.
                network = network_of(shape := Shape(**about["shape"]), len(vocabulary))
            network.load_state_dict(unprefixed("network", tensors), assign=True)
            return cls(shape, vocabulary, network, arrays["unigrams"])
        except (KeyError, TypeError, ValueError, RuntimeError) as error:
            raise ModelError(f"{path}: not a complete spellfix neural model") from error


def write(path: Path, tensors: Mapping[str, Tensor], about: Mapping[str, object]) -> None:
    whole = {name: tensor.detach().cpu().clone() for name, tensor in tensors.items()}
    metadata = {"spellfix": json.dumps({"version": VERSION, **about})}
    with replacing(path) as file:
        file.write(safetensors.torch.save(whole, metadata))


def read(path: Path) -> tuple[dict[str, Tensor], dict[str, Any]]:
    try:
        with safetensors.safe_open(path, "pt") as file:
            about = json.loads((file.metadata() or {})["spellfix"])
            tensors = {name: file.get_tensor(name) for name in list(file.keys())}
    except (OSError, KeyError, ValueError, safetensors.SafetensorError) as error:
        raise ModelError(f"{path}: this file is damaged, or spellfix did not write it") from error
    if about["version"] > VERSION:
        raise ModelError(f"{path}: this model file needs a newer spellfix")
    return tensors, about


def prefixed(prefix: str, tensors: Mapping[str, Tensor]) -> dict[str, Tensor]:
    return {f"{prefix}/{name}": tensor for name, tensor in tensors.items()}


def unprefixed(prefix: str, tensors: Mapping[str, Tensor]) -> dict[str, Tensor]:
    return {
        n.removeprefix(f"{prefix}/"): t for n, t in tensors.items() if n.startswith(f"{prefix}/")
    }
