"""Train the cloze model with PyTorch, and round its weights to bytes."""

import math
from collections import Counter
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from tqdm import tqdm

from spellfix.arrays import Floats, Ints, offsets
from spellfix.lexicon import Flag, Lexicon
from spellfix.lm.cloze import ENDINGS, STEPS, Endings, ending
from spellfix.lm.vocabulary import NAME
from spellfix.store import Arrays, nest
from spellfix.text.casing import Shape, shape_of
from spellfix.text.tokens import is_word
from spellfix.train.corpus import Corpus

WORDS, CLASSES = 30_000, 600
EMBEDDING, STATE, HIDDEN = 128, 256, 512
ROWS, LENGTH = 192, 32  # of a batch
COMMONEST, DRAWN = 256, 512  # The rivals of each word are all of the first, and some of the rest.
PAIR_EVERY = 4  # Gaps of two tokens are this much rarer in training, since they matter less.
EVENNESS = 0.75  # A source is read in proportion to this power of its size.
GARBLED = 0.01  # the share of the context that is hidden, as a typo would hide it
NORMALISING = 0.1  # the weight in the loss of (ln Σ P)²
WARM_UP, COOL_DOWN = 50, 0.7  # steps, and the share of all steps
_SAVE_EVERY = 500


class Network(nn.Module):
    def __init__(self, shares: Floats) -> None:
        super().__init__()
        self.words = nn.Parameter(0.1 * torch.randn(len(shares), EMBEDDING))
        self.shapes = nn.Parameter(torch.zeros(len(Shape), EMBEDDING))
        self.prior = nn.Parameter(torch.tensor(np.log(shares), dtype=torch.float32))
        self.reader = nn.LSTM(EMBEDDING, STATE, bidirectional=True)
        self.joint = nn.Linear(2 * STATE, HIDDEN)
        self.single, self.first = nn.Linear(HIDDEN, EMBEDDING), nn.Linear(HIDDEN, EMBEDDING)
        self.is_pair = nn.Linear(HIDDEN, 1)

    def loss(self, seen: Tensor, shapes: Tensor, words: Tensor, rivals: "Rivals") -> Tensor:
        """Of every gap in `words[position, row]`, given the context as it was `seen`."""
        inputs = functional.embedding(seen, self.words) + functional.embedding(shapes, self.shapes)
        left, right = self.reader(inputs.bfloat16())[0].split(STATE, 2)
        total = torch.zeros(())
        for size, query, every in (1, self.single, 1), (2, self.first, PAIR_EVERY):
            sides = left[: -size - 1 : every], right[size + 1 :: every]
            hidden = self.joint(torch.cat(sides, 2)).relu().flatten(0, 1)
            odds = self.is_pair(hidden).float() - math.log(PAIR_EVERY)
            total += functional.softplus(odds if size == 1 else -odds).sum()
            total += self._surprise(query(hidden), words[1:-size:every].flatten(), rivals)
        return total / words.numel()

    def _surprise(self, queries: Tensor, words: Tensor, rivals: "Rivals") -> Tensor:
        """A sampled softmax, in which each rival also stands for those that were not drawn."""
        ids, weights = rivals.drawn
        vectors = functional.embedding(torch.cat([words, ids]), self.words)
        own = (queries * vectors[: len(words)]).sum(1) + self.prior[words]
        others = functional.linear(queries, vectors[len(words) :]).float()
        others += self.prior[ids] + weights
        others[rivals.among(words)] = -1e4
        total = torch.logaddexp(own, others.logsumexp(1))
        return (total - own + NORMALISING * total**2).sum()


class Rivals:
    """The words that a batch's own words must beat."""

    def __init__(self, shares: Floats, dice: np.random.Generator) -> None:
        order, common = np.argsort(-shares, kind="stable"), min(COMMONEST, len(shares) - 1)
        chances = shares[order[common:]] ** 0.75
        chances /= chances.sum()
        drawn = dice.choice(len(chances), min(DRAWN, len(chances)), replace=False, p=chances)
        ids = np.concatenate([order[:common], order[common + drawn]])
        weights = np.r_[np.zeros(common), -np.log(-np.expm1(-DRAWN * chances[drawn]))]
        self.drawn = torch.tensor(ids), torch.tensor(weights, dtype=torch.float32)
        self._column = torch.full((len(shares),), -1)
        self._column[ids] = torch.arange(len(ids))

    def among(self, words: Tensor) -> tuple[Tensor, Tensor]:
        """The rows and columns at which a word meets itself."""
        rows = (self._column[words] >= 0).nonzero()[:, 0]
        return rows, self._column[words[rows]]


def cloze_model(corpus: Corpus, lexicon: Lexicon, steps: int, checkpoint: Path) -> Arrays:
    """Goes on from the checkpoint, if there is one."""
    vocabulary = _vocabulary(corpus, lexicon)
    word_of = vocabulary.encode(corpus.forms)
    shape_by_form = np.array([shape_of(form) for form in corpus.forms])
    uses = 1 + np.bincount(word_of, np.bincount(corpus.stream), len(vocabulary))
    torch.manual_seed(0)
    network = Network(shares := uses / uses.sum())
    optimisers, done = _optimisers(network), 0
    held: list[nn.Module | torch.optim.Optimizer] = [network, *optimisers]
    if checkpoint.exists():
        done, states = torch.load(checkpoint, weights_only=True)
        for holder, state in zip(held, states, strict=True):
            holder.load_state_dict(state)
    for step in (progress := tqdm(range(done, steps), "cloze model", steps, initial=done)):
        dice = np.random.default_rng(step)
        forms = _batch(corpus, dice)
        seen = np.where(dice.random(forms.shape) < GARBLED, vocabulary.unknown, word_of[forms])
        batch = torch.tensor(seen), torch.tensor(shape_by_form[forms]), torch.tensor(word_of[forms])
        with torch.autocast("cpu", torch.bfloat16):
            loss = network.loss(*batch, Rivals(shares, dice))
        torch.autograd.backward(loss)
        pace = min((step + 1) / WARM_UP, 1, (steps - step) / (COOL_DOWN * steps))
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = pace * optimiser.defaults["lr"]
            optimiser.step()
            optimiser.zero_grad()
        progress.set_postfix(loss=loss.item(), refresh=False)
        if (step + 1) % _SAVE_EVERY == 0 or step + 1 == steps:
            torch.save((step + 1, [holder.state_dict() for holder in held]), checkpoint)
    alone = np.log(shares).astype(np.float32)
    return {**nest(vocabulary=vocabulary.table.arrays), "alone": alone, **export(network)}


def export(network: Network) -> Arrays:
    held = {name: tensor.numpy() for name, tensor in network.state_dict().items()}
    halves = np.repeat(np.array([0.5, 0.5, 1, 0.5], np.float32), STATE)  # PyTorch's order of gates
    layers = {"joint": _layer(held["joint.weight"], held["joint.bias"])}
    for side, suffix in ("left", "l0"), ("right", "l0_reverse"):
        for name, kind in ("input", "ih"), ("recurrent", "hh"):
            weights, bias = (held[f"reader.{each}_{kind}_{suffix}"] for each in ("weight", "bias"))
            layers[f"{side}.{name}"] = _layer(weights * halves[:, None], bias * halves)
    layers["heads"] = _layer(
        *(
            np.concatenate([held[f"{head}.{each}"] for head in ("single", "first", "is_pair")])
            for each in ("weight", "bias")
        )
    )
    words, scale = _rounded(held["words"])
    singles = {"words": words, "scale": scale, "shapes": held["shapes"], "prior": held["prior"]}
    return {**singles, **nest(**layers)}


def _layer(weights: Floats, bias: Floats) -> Arrays:
    steps, scale = _rounded(weights)
    return {"weights": np.ascontiguousarray(steps.T), "scale": scale, "bias": bias}


def _rounded(rows: Floats) -> tuple[Ints, Floats]:
    scale = np.abs(rows).max(axis=1) / np.float32(STEPS)
    return np.rint(rows / scale[:, None]).astype(np.int8), scale


def _vocabulary(corpus: Corpus, lexicon: Lexicon) -> Endings:
    uses, rare = Counter[str](), Counter[str]()
    counts = np.bincount(corpus.stream).tolist()
    keys = [form.lower() for form in corpus.forms]
    known = lexicon.has(lexicon.find(keys), Flag.KNOWN)
    for key, count, is_known in zip(keys, counts, known, strict=True):
        uses[key] += count * bool(is_known or not is_word(key))
    words = {key for key, _ in uses.most_common(WORDS)}
    for form, count in zip(corpus.forms, counts, strict=True):
        if form.islower() and form not in words:
            rare.update({ending(form, size): count for size in ENDINGS})
    return Endings.build([NAME, *words, *(name for name, _ in rare.most_common(CLASSES))])


def _batch(corpus: Corpus, dice: np.random.Generator) -> Ints:
    """[position, row] forms. A sloppy source counts half."""
    sizes, is_sloppy = np.array(corpus.sources).T
    weights = sizes**EVENNESS / (1 + is_sloppy)
    sources = dice.choice(len(sizes), ROWS, p=weights / weights.sum())
    starts = offsets(sizes)[sources] + dice.integers(sizes[sources])
    forms: Ints = corpus.stream.take(starts + np.arange(LENGTH)[:, None], mode="wrap")
    return forms


def _optimisers(network: Network) -> list[torch.optim.Optimizer]:
    """Muon for the inner matrices, and Adam for all else."""
    inner = [p for name, p in network.named_parameters() if "weight" in name and len(p) > 1]
    rest = [p for p in network.parameters() if not any(p is matrix for matrix in inner)]
    return [
        torch.optim.Muon(inner, 4e-3, 0.04, adjust_lr_fn="match_rms_adamw"),
        torch.optim.Adam(rest, 8e-3, (0.9, 0.99), fused=True),
    ]
