"""Train the detector and the denoiser with PyTorch, and round their weights to bytes.

Each step takes snippets of clean text, puts fresh errors into them (`noise.py`), and asks both
networks to find the errors. The denoiser must also restore the words that were meant. The detector
learns partly from the denoiser's answers, since its job is to pass on what the denoiser will doubt.
"""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from tqdm import tqdm

from spellfix.arrays import Floats, Ints
from spellfix.networks.denoiser import Repair
from spellfix.networks.inputs import TRAITS
from spellfix.store import Arrays, nest
from spellfix.train.batches import Batch, Batches

TOKENS_ON_GPU, TOKENS_ON_CPU = 1 << 17, 1 << 12  # in a batch
WARM_UP, COOL_DOWN = 0.01, 0.6  # shares of all steps
NORMALISING = 0.1  # the weight in the loss of (ln Σ P)², which spares the checker that sum
FROM_DENOISER = 0.5  # the share of the detector's target that is the denoiser's answer
MOST_ERRORS = 0.1  # the share of a batch's tokens whose words the denoiser is asked to restore
_SAVE_EVERY = 2000  # steps
_LARGEST_WEIGHT = 127


class Architecture(NamedTuple):
    """The sizes of an encoder. A block with a dilation of 0 sees no neighbours."""

    embedding: int
    width: int
    blocks: tuple[tuple[int, int], ...]  # each block's dilation and hidden size


DETECTOR = Architecture(48, 48, ((1, 32), (1, 32), (2, 32)))
# The later blocks are needed at few tokens around a doubtful word, so they can afford to be wide.
DENOISER = Architecture(
    128, 256, ((1, 192), (1, 192), (1, 256), (2, 256), (2, 320), (4, 384), (0, 512))
)


class Block(nn.Module):
    """A residual gated convolution over a token and one neighbour on each side."""

    def __init__(self, width: int, dilation: int, hidden: int) -> None:
        super().__init__()
        self.dilation = dilation
        self.expand = nn.Linear(width * (3 if dilation else 1), 2 * hidden)
        self.contract = nn.Linear(hidden, width, bias=False)
        nn.init.zeros_(self.contract.weight)

    def forward(self, states: Tensor, paragraph: Tensor) -> Tensor:
        seen = _normalised(states)
        if self.dilation:
            left, right = (
                seen.roll(shift, 0) * (paragraph.roll(shift) == paragraph)[:, None]
                for shift in (self.dilation, -self.dilation)
            )
            seen = torch.cat([left, seen, right], 1)
        gate, value = self.expand(seen).chunk(2, 1)
        updated: Tensor = states + self.contract(gate.relu() * value)
        return updated


class Encoder(nn.Module):
    """The trainable twin of `spellfix.networks.encoder.Encoder`."""

    def __init__(self, architecture: Architecture, words: int) -> None:
        super().__init__()
        embedding, width, blocks = architecture
        self.words = nn.Parameter(0.1 * torch.randn(words, embedding))
        self.input = nn.Linear(embedding + TRAITS, width)
        self.blocks = nn.ModuleList(Block(width, *block) for block in blocks)

    def forward(self, batch: Batch) -> Tensor:
        traits = functional.one_hot(batch.traits, TRAITS)
        vectors = _normalised(functional.embedding(batch.words, self.words))
        states = self.input(torch.cat([vectors, traits], 1))
        for block in self.blocks:
            states = block(states, batch.paragraph)
        return _normalised(states)


class Detector(nn.Module):
    """The trainable twin of `spellfix.networks.detector.Detector`."""

    def __init__(self, architecture: Architecture, words: int) -> None:
        super().__init__()
        self.encoder = Encoder(architecture, words)
        self.outputs = nn.Parameter(torch.zeros(words, architecture.width))
        self.shared = nn.Parameter(torch.zeros(architecture.width))  # Rare words start from this.
        self.bias = nn.Parameter(torch.full((words,), -3.0))

    def forward(self, batch: Batch) -> Tensor:
        outputs = functional.embedding(batch.words, self.outputs) + self.shared
        log_odds: Tensor = (self.encoder(batch) * outputs).sum(1) + self.bias[batch.words]
        return log_odds


class Denoiser(nn.Module):
    """The trainable twin of `spellfix.networks.denoiser.Denoiser`."""

    def __init__(self, architecture: Architecture, log_shares: Floats) -> None:
        super().__init__()
        self.encoder = Encoder(architecture, len(log_shares))
        self.repair = nn.Linear(architecture.width, len(Repair))
        self.query = nn.Linear(architecture.width, architecture.embedding)
        self.bias = nn.Parameter(torch.tensor(log_shares, dtype=torch.float32))

    def forward(self, batch: Batch, at: Tensor) -> tuple[Tensor, Tensor]:
        """Score each repair at every token, and each word at the tokens `at`."""
        states = self.encoder(batch)
        words = functional.linear(self.query(states[at]), self.encoder.words)
        return self.repair(states).float().log_softmax(1), words.float() + self.bias


class Networks(nn.Module):
    """Both networks, so that one pass over the data trains them."""

    def __init__(self, log_shares: Floats) -> None:
        super().__init__()
        self.detector = Detector(DETECTOR, len(log_shares))
        self.denoiser = Denoiser(DENOISER, log_shares)

    def forward(self, batch: Batch) -> Tensor:
        """Return the mean losses of the repairs, of the restored words, and of the detector."""
        is_error, size = (batch.repair != Repair.KEEP).float(), len(batch.words)
        at = is_error.topk(int(MOST_ERRORS * size) // 8 * 8, sorted=False).indices
        repairs, words = self.denoiser(batch, at)
        total = words.logsumexp(1)
        surprise = total - words.gather(1, batch.intended[at, None])[:, 0] + NORMALISING * total**2
        target = is_error.lerp(1 - repairs[:, Repair.KEEP].detach().exp(), FROM_DENOISER)
        return torch.stack(
            [
                functional.nll_loss(repairs, batch.repair),
                (surprise * is_error[at]).sum() / size,
                functional.binary_cross_entropy_with_logits(self.detector(batch), target),
            ]
        )


def train_networks(batches: Batches, steps: int, checkpoint: Path) -> Arrays:
    """Train on the batches' device, going on from the checkpoint if there is one."""
    torch.manual_seed(0)
    networks = Networks(batches.log_shares).to(batches.device)
    optimisers, done = _optimisers(networks), 0
    parts: list[nn.Module | torch.optim.Optimizer] = [networks, *optimisers]
    if checkpoint.exists():
        done, states = torch.load(checkpoint, batches.device, weights_only=True)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    on_gpu = batches.device.type == "cuda"
    losses_of: Callable[[Batch], Tensor] = torch.compile(networks, disable=not on_gpu)
    for step in (progress := tqdm(range(done, steps), "networks", steps, initial=done)):
        batch = batches.draw(TOKENS_ON_GPU if on_gpu else TOKENS_ON_CPU, seed=step)
        with torch.autocast("cuda", torch.bfloat16, enabled=on_gpu):
            losses = losses_of(batch)
        torch.autograd.backward(losses.sum())
        pace = min((step + 1) / (WARM_UP * steps), 1, (steps - step) / (COOL_DOWN * steps))
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = pace * optimiser.defaults["lr"]
            optimiser.step()
            optimiser.zero_grad()
        if step % 100 == 0:
            progress.set_postfix(losses=losses.detach().cpu().numpy().round(4), refresh=False)
        if (step + 1) % _SAVE_EVERY == 0:
            torch.save((step + 1, [part.state_dict() for part in parts]), checkpoint)
    shares = {"log_shares": batches.log_shares.astype(np.float32)}
    return {**nest(vocabulary=batches.vocabulary.table.arrays), **shares, **export(networks.cpu())}


def export(networks: Networks) -> Arrays:
    detector, denoiser = networks.detector, networks.denoiser
    return nest(
        detector={
            **nest(encoder=_encoder(detector.encoder)),
            **nest(outputs=_matrix(detector.outputs + detector.shared, detector.bias)),
        },
        denoiser={
            **nest(encoder=_encoder(denoiser.encoder)),
            **nest(repair=_linear(denoiser.repair), query=_linear(denoiser.query)),
            "bias": denoiser.bias.detach().numpy(),
        },
    )


def _encoder(encoder: Encoder) -> Arrays:
    layers = {"words": _matrix(encoder.words), "input": _linear(encoder.input)}
    blocks = [block for block in encoder.blocks if isinstance(block, Block)]
    for n, block in enumerate(blocks):
        layers |= {f"expand{n}": _linear(block.expand), f"contract{n}": _linear(block.contract)}
    return {"dilations": np.array([block.dilation for block in blocks]), **nest(**layers)}


def _linear(layer: nn.Linear) -> Arrays:
    return _matrix(layer.weight, layer.bias)


def _matrix(weights: Tensor, bias: Tensor | None = None) -> Arrays:
    """Round each row to bytes, and return it with the scale that restores it."""
    rows = weights.detach().numpy()
    scale = np.abs(rows).max(axis=1, initial=1e-9) / np.float32(_LARGEST_WEIGHT)
    rounded: Ints = np.rint(rows / scale[:, None]).astype(np.int8)
    offsets = {} if bias is None else {"bias": bias.detach().numpy()}
    return {"weights": rounded, "scale": scale, **offsets}


def _normalised(rows: Tensor) -> Tensor:
    return functional.rms_norm(rows, rows.shape[1:], eps=1e-6)


def _optimisers(networks: Networks) -> list[torch.optim.Optimizer]:
    """Return Muon for the blocks' matrices and Adam for all else. Only matrices decay."""
    named = dict(networks.named_parameters())
    inner = [named.pop(name) for name in [*named] if ".blocks." in name and "weight" in name]
    tables, biases = ([p for p in named.values() if p.dim() == n] for n in (2, 1))
    return [
        torch.optim.Muon(inner, 2e-3, 0.05, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(tables, 3e-3, (0.9, 0.99), 1e-10, weight_decay=0.03, fused=True),
        torch.optim.Adam(biases, 3e-3, (0.9, 0.99), 1e-10, fused=True),
    ]
