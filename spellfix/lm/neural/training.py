"""Train any architecture by AdamW on the log-likelihood, with validation and checkpoints."""

import hashlib
import math
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from spellfix.arrays import Ints
from spellfix.errors import ModelError
from spellfix.lm.corpus import Corpus, Text, first_tokens, tokenizer_for
from spellfix.lm.neural import VOCABULARY, Schedule, Shape
from spellfix.lm.neural.base import network_of
from spellfix.lm.neural.lines import Lines
from spellfix.lm.neural.model import DEVICE, NeuralModel, prefixed, read, unprefixed, write
from spellfix.lm.space import Space
from spellfix.lm.vocabulary import Tokenizer

BATCH, LONGEST_LINE = 1024, 40  # tokens
SAMPLES = 512  # words in the sampled softmax
VALIDATION = 20_000  # tokens at most
STEPS_PER_VALIDATION = 100, 1500  # It is one epoch, clipped to this range.
CHECKPOINT_SECONDS = 30.0


@dataclass
class Status:
    """How far training has come. A checkpoint stores these fields by name."""

    step: int = 0
    epoch: float = 0
    seconds: float = 0
    perplexity: float = math.inf  # on the validation text, at its last measure
    best: float = math.inf
    setbacks: int = 0  # validations with no gain, each of which halves the learning rate
    in_a_row: int = 0  # setbacks since the last gain


def train(
    text: Text,
    shape: Shape,
    schedule: Schedule | None = None,
    *,
    validation: Text | None = None,
    vocabulary_size: int = VOCABULARY,
    pretokenized: bool = False,
    checkpoint: Path | None = None,
    progress: Callable[[Status], object] = lambda status: None,
) -> NeuralModel:
    """Train a model, and return it with the weights that did best on the validation text.

    By default, that is the last twentieth of the text. Training resumes from the checkpoint if
    there is one, which must be from the same text and options.
    """
    tokenizer = Tokenizer.WORDS
    if checkpoint and checkpoint.exists():  # Those of version 0.1 name no tokenizer.
        tokenizer = Tokenizer(read(checkpoint)[1].get("tokenizer", Tokenizer.LATIN))
    corpus = Corpus.read(text, vocabulary_size, tokenizer_for(pretokenized, tokenizer), Space())
    stream, words = corpus.stream, corpus.vocabulary
    if validation is None:
        cut = len(stream) - min(VALIDATION, len(stream) // 20 + 1)
        stream, held_out = stream[:cut], stream[cut - 1 :]
    else:
        held_out = first_tokens(validation, words, VALIDATION)
    if min(len(stream), len(held_out)) < 2:
        raise ModelError("there is too little text to train and validate on")
    schedule, uses = schedule or Schedule(), np.bincount(stream, minlength=len(words)) + 1
    with torch.random.fork_rng():
        torch.manual_seed(schedule.seed)
        network = network_of(shape, len(words), schedule.dropout)
        model = NeuralModel(shape, words, network, np.log(uses / uses.sum(), dtype=np.float32))
        network.output.bias.data.copy_(torch.tensor(model.unigrams))
        _Trainer(model, stream, held_out, schedule).run(checkpoint, progress)
    return model


class _Trainer:
    """One training run, with its optimiser and the best weights so far."""

    def __init__(
        self, model: NeuralModel, stream: Ints, held_out: Ints, schedule: Schedule
    ) -> None:
        self.model, self.stream, self.held_out, self.schedule = model, stream, held_out, schedule
        self.status, self.best = Status(), self._weights()
        self.lines = Lines.of(
            np.arange(len(stream)) > 0, stream == model.vocabulary.boundary, LONGEST_LINE
        )
        self.noise = torch.tensor(0.75 * model.unigrams, device=DEVICE).softmax(0)
        parameters = list(model.network.parameters())
        groups = [  # As in Bengio's model, the biases do not decay.
            {
                "params": [p for p in parameters if p.ndim > 1],
                "weight_decay": schedule.weight_decay,
            },
            {"params": [p for p in parameters if p.ndim == 1], "weight_decay": 0},
        ]
        self.optimiser = torch.optim.AdamW(groups, fused=True)
        self.identity = hashlib.sha256(
            repr((model.shape, schedule)).encode() + stream.tobytes() + held_out.tobytes()
        ).hexdigest()

    def run(self, checkpoint: Path | None, progress: Callable[[Status], object]) -> None:
        if checkpoint and checkpoint.exists():
            self._resume(checkpoint)
        status, schedule, size = self.status, self.schedule, len(self.lines.batches(BATCH))
        interval, batches = int(np.clip(size, *STEPS_PER_VALIDATION)), list[Lines]()
        began, saved = time.monotonic() - status.seconds, time.monotonic()
        while (
            status.epoch < schedule.epochs
            and status.in_a_row < schedule.patience
            and self._time_left() > 0
        ):
            epoch, place = divmod(status.step, size)
            if not (batches and place):
                batches = self.lines.batches(BATCH, np.random.default_rng([schedule.seed, epoch]))
            self._step(batches[place])
            status.step += 1
            if status.step % interval == 0:
                self._validate()
            status.epoch, status.seconds = status.step / size, time.monotonic() - began
            if checkpoint and time.monotonic() - saved >= CHECKPOINT_SECONDS:
                self._save(checkpoint)
                saved = time.monotonic()
            progress(status)
        self._validate()
        progress(status)
        self.model.network.load_state_dict(self.best)

    def _time_left(self) -> float:
        """Return the share of the time budget that is left."""
        return 1 - self.status.seconds / (self.schedule.seconds or math.inf)

    def _step(self, lines: Lines) -> None:
        """Each step has its own seed, so a run that was resumed is the same as one that was not."""
        torch.manual_seed(hash((self.schedule.seed, self.status.step)))
        network = self.model.network.train()
        rate = self.schedule.learning_rate / 2**self.status.setbacks
        for group in self.optimiser.param_groups:
            group["lr"] = rate * min(1, 1.5 * self._time_left())
        features, places = self.model.features(self.stream, lines)
        self.optimiser.zero_grad()
        targets = torch.as_tensor(self.stream[places], device=DEVICE).long()
        torch.autograd.backward(self._loss(features, targets))
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
        self.optimiser.step()

    def _loss(self, features: Tensor, targets: Tensor) -> Tensor:
        """Return the mean cross-entropy. Over many words, it is that of a sampled softmax.

        That estimates the softmax's sum from a sample of the wrong words, each divided by how often
        it is expected in the sample (Bengio and Senécal, 2008).
        """
        output = self.model.network.output
        if len(self.noise) <= 2 * SAMPLES:
            return torch.nn.functional.cross_entropy(output(features), targets)
        samples = torch.multinomial(self.noise, SAMPLES, replacement=True)
        ids = torch.cat([targets, samples])
        biases = output.bias.index_select(0, samples) - (SAMPLES * self.noise[samples]).log()
        own, sampled = torch.split(output.weight.index_select(0, ids), [len(targets), SAMPLES])
        right = (features * own).sum(1) + output.bias.index_select(0, targets)
        wrong = torch.addmm(biases, features, sampled.T)
        wrong = wrong.masked_fill(targets[:, None] == samples, -1e9)
        losses: Tensor = torch.logaddexp(right, wrong.logsumexp(1)) - right
        return losses.mean()

    def _validate(self) -> None:
        self.model.network.eval()
        status = self.status
        status.perplexity = float(np.exp(-self.model.log_probs(self.held_out[None])[0, 1:].mean()))
        if status.perplexity < status.best:
            status.best, status.in_a_row, self.best = status.perplexity, 0, self._weights()
        else:
            status.setbacks, status.in_a_row = status.setbacks + 1, status.in_a_row + 1

    def _weights(self) -> dict[str, Tensor]:
        return {name: tensor.clone() for name, tensor in self.model.network.state_dict().items()}

    def _save(self, path: Path) -> None:
        tensors = prefixed("now", self._weights()) | prefixed("best", self.best)
        for number, moments in self.optimiser.state_dict()["state"].items():
            tensors |= prefixed(str(number), moments)
        about = {"identity": self.identity, "status": asdict(self.status)}
        write(path, tensors, about | {"tokenizer": self.model.vocabulary.tokenizer})

    def _resume(self, path: Path) -> None:
        tensors, about = read(path)
        if about.get("identity") != self.identity:
            raise ModelError(f"{path} is from a run with another text or other options; delete it")
        self.status, self.best = Status(**about["status"]), unprefixed("best", tensors)
        self.model.network.load_state_dict(unprefixed("now", tensors))
        state = {
            n: unprefixed(str(n), tensors) for n, _ in enumerate(self.model.network.parameters())
        }
        self.optimiser.load_state_dict(self.optimiser.state_dict() | {"state": state})
