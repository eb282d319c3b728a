"""Ask a pretrained masked model, such as BERT, how well phrases fill their gaps."""

import threading
import warnings
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from torch.ao.nn.quantized import dynamic
from torch.ao.quantization import per_channel_dynamic_qconfig

from spellfix.arrays import Floats
from spellfix.errors import ModelError
from spellfix.lm.protocol import Gap

CONTEXT = 18  # word pieces on each side
MOST_PIECES = 4  # of a phrase; any more are not scored
_BATCH = 1024  # word pieces
_CACHE_SIZE = 50_000
_ENGINES = "x86", "fbgemm", "qnnpack"  # for quantised arithmetic, in order of preference

Input = tuple[tuple[int, ...], int]  # word pieces, and the place of the mask to fill
Question = tuple[Input, int]  # How likely is this word piece there?


class MaskedModel:
    """A masked model with its tokenizer and a cache of answers. Threads can share it."""

    def __init__(self, folder: Path) -> None:
        transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
        transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        safely: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}
        try:
            self._tokenizer: Any = transformers.AutoTokenizer.from_pretrained(folder, **safely)
            network, report = transformers.AutoModelForMaskedLM.from_pretrained(
                folder,
                use_safetensors=True,
                attn_implementation="eager",
                dtype=torch.float32,
                output_loading_info=True,
                **safely,
            )
        except Exception as error:  # A folder can be wrong in more ways than could be listed.
            cause = str(error).strip().partition("\n")[0][:150]
            raise ModelError(f"{folder}: cannot be loaded as a masked model: {cause}") from error
        if report["missing_keys"] or self._tokenizer.mask_token_id is None:
            raise ModelError(f"{folder}: this model was not trained to fill in masked words")
        self._device = "cuda" if torch.cuda.is_available() else "cpu"
        self._network = network.to(self._device) if self._device == "cuda" else _quantised(network)
        self._network.base_model.register_forward_hook(self._keep_only_masks)
        self._opening, *_, self._closing = self._tokenizer("a").input_ids
        self._places = torch.zeros(0)
        self._known: dict[Question, tuple[float, float]] = {}
        self._lock = threading.Lock()

    def fill(self, gaps: Sequence[Gap]) -> Floats:
        """Score each gap's phrase, as `GapFiller.fill` describes.

        A phrase of several pieces is scored from left to right, with those to come still masked
        (Kauf and Ivanova, 2023). Seeing them would give away the piece that is asked for.
        """
        with self._lock:
            if len(self._known) > _CACHE_SIZE:
                self._known.clear()
            questions = self._questions(gaps)
            self._answer({q for steps in questions for q in steps if q not in self._known})
            answers = [[self._known[question] for question in steps] for steps in questions]
        rows = [(sum(own for own, _ in steps), *steps[0], len(steps)) for steps in answers]
        return np.array(rows, np.float32).reshape(-1, 4)

    def _questions(self, gaps: Sequence[Gap]) -> list[list[Question]]:
        """Return the masked inputs for each gap. Phrases of one length share their first input."""
        texts = list({text for gap in gaps for text in gap})
        options = {"add_special_tokens": False, "split_special_tokens": True}
        ids = self._tokenizer(texts, **options).input_ids if texts else []
        pieces = dict(zip(texts, ids, strict=True))
        mask, questions = self._tokenizer.mask_token_id, []
        for gap in gaps:
            left = self._opening, *pieces[gap.left][-CONTEXT:]
            right = *pieces[gap.right][:CONTEXT], self._closing
            phrase = pieces[gap.phrase][:MOST_PIECES] or [self._tokenizer.unk_token_id]
            steps = []
            for n, piece in enumerate(phrase):
                masked = *left, *phrase[:n], *[mask] * (len(phrase) - n), *right
                steps.append(((masked, len(left) + n), piece))
            questions.append(steps)
        return questions

    @torch.inference_mode()
    def _answer(self, questions: set[Question]) -> None:
        wanted: dict[Input, list[int]] = defaultdict(list)
        for input_, piece in questions:
            wanted[input_].append(piece)
        inputs = sorted(wanted, key=lambda input_: (-len(input_[0]), input_))
        while inputs:
            width = len(inputs[0][0])
            batch, inputs = inputs[: _BATCH // width], inputs[_BATCH // width :]
            padding = self._tokenizer.pad_token_id or 0
            ids = [[*pieces, *[padding] * (width - len(pieces))] for pieces, _ in batch]
            seen = [[at < len(pieces) for at in range(width)] for pieces, _ in batch]
            self._places = torch.tensor([place for _, place in batch], device=self._device)
            input_ids, mask = (
                torch.tensor(rows, device=self._device).long() for rows in (ids, seen)
            )
            logits = self._network(input_ids=input_ids, attention_mask=mask).logits
            log_probs = logits[:, 0].log_softmax(1).cpu().numpy()
            for input_, scores in zip(batch, log_probs, strict=True):
                best = float(scores.max())
                self._known |= {
                    (input_, piece): (float(scores[piece]), best) for piece in wanted[input_]
                }

    def _keep_only_masks(self, module: object, inputs: object, output: Any) -> Any:
        """Pass on only the masked position, since the output layer is a third of the cost."""
        states = output.last_hidden_state
        output.last_hidden_state = states[torch.arange(len(states)), self._places][:, None]
        return output


class _Int8Linear(torch.nn.Module):
    """An 8-bit linear layer that scales each word piece's input on its own.

    A few pieces have huge activations. With one scale for a whole batch, as is usual, they would
    drown the others, and RoBERTa's log probabilities would be off by more than one.
    """

    def __init__(self, linear: Any) -> None:
        super().__init__()
        self._bias, linear.bias = linear.bias, None
        linear.qconfig = per_channel_dynamic_qconfig
        quantised = dynamic.Linear.from_float(linear)  # type: ignore[no-untyped-call]
        self._weights = quantised._packed_params._packed_params
        # The x86 engines can overflow on 8-bit inputs. QNNPACK cannot, and warns if asked for 7.
        self._reduce_range = torch.backends.quantized.engine != "qnnpack"

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        scale = inputs.abs().amax(-1, keepdim=True).clamp_min(1e-6)
        multiply = torch.ops.quantized.linear_dynamic
        outputs: torch.Tensor = multiply(inputs / scale, self._weights, self._reduce_range)
        outputs.mul_(scale)
        return outputs if self._bias is None else outputs.add_(self._bias)


def _quantised(network: Any) -> Any:
    """Return the network with 8-bit linear layers, if PyTorch has an engine for this processor."""
    backend = torch.backends.quantized
    engines = [engine for engine in _ENGINES if engine in backend.supported_engines]
    if not engines:
        return network
    if backend.engine not in engines:  # On ARM, PyTorch starts with none, or with one for x86.
        backend.engine = engines[0]
    with warnings.catch_warnings(action="ignore"):  # PyTorch means to move this to another package.
        for module in list(network.modules()):
            for name, child in module.named_children():
                if type(child) is torch.nn.Linear:
                    setattr(module, name, _Int8Linear(child))
    return network
