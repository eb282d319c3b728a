"""The loaded models, and the folder of built data that they come from."""

import threading
from collections.abc import Collection, Sequence
from copy import copy
from functools import lru_cache
from pathlib import Path

import numpy as np

from spellfix import store
from spellfix.arrays import Array
from spellfix.candidates.proposals import ProposalTable
from spellfix.candidates.search import Indexes, Search
from spellfix.channel import Channel
from spellfix.english.inflection import with_plurals
from spellfix.errors import ModelError
from spellfix.field import Field
from spellfix.lexicon import Flag, Lexicon
from spellfix.lm import LanguageModel, Mixture, NgramModel, load
from spellfix.lm.hub import locate
from spellfix.lm.protocol import GapFiller
from spellfix.networks.denoiser import Denoiser
from spellfix.networks.detector import Detector
from spellfix.options import Options
from spellfix.rank.decision import REBUILD, Decision, Round
from spellfix.rank.noisy_channel import Ranker
from spellfix.text.tokens import is_word, tokenize
from spellfix.text.typography import plain

PARTS = "lexicon", "indexes", "channel", "neighbours", "language", "letters", "networks"
_LOADING = threading.Lock()


class Resources:
    """Every model that the pipeline uses, with the user's own words and language model added."""

    def __init__(self, options: Options, rounds: Sequence[Round]) -> None:
        folder, masked = options.folder or store.SHIPPED, options.masked_model
        self._parts = {name: load_part(folder, name) for name in PARTS}
        self.decisions = {round_: load_decision(folder, round_) for round_ in rounds}
        self.masked_folder = locate(masked, download=options.download) if masked else None
        self.letters = NgramModel(self._parts["letters"])
        self.detector = Detector(store.part(self._parts["networks"], "detector"))
        self.denoiser = Denoiser(self._parts["networks"])
        self.names: Collection[str] = ()  # Words that a field's documents use are not reported.
        shipped = NgramModel(self._parts["language"])
        lm = load(options.lm) if isinstance(options.lm, Path) else options.lm or shipped
        self.prefilter = None if isinstance(lm, NgramModel) else shipped
        forms = tokenize(plain(" ".join(options.words), bool).text).forms
        self._use([form for form in forms if is_word(form)], lm)

    def with_field(self, field: Field | Path | None) -> "Resources":
        """Return resources that also know a field's terms and phrasing, if there is a field."""
        if not field:
            return self
        field, informed = Field.load(field) if isinstance(field, Path) else field, copy(self)
        listed = {word.lower() for word in self._words}
        terms = [term for term in field.terms if term.lower() not in listed]
        informed._use(self._words + terms, Mixture(self.lm, field.lm, field.weight))
        informed.names = field.names
        return informed

    @property
    def masked_model(self) -> GapFiller:
        """The pretrained model of a deep check, which is loaded when it is first needed."""
        with _LOADING:
            return _masked_model(self.masked_folder)

    @property
    def can_batch(self) -> bool:
        """Whether documents may share a block. PyTorch's rounding depends on what a batch holds."""
        return not (self.masked_folder or self.prefilter)

    def _use(self, words: list[str], lm: LanguageModel) -> None:
        lexicon = Lexicon.from_arrays(self._parts["lexicon"])
        indexes = [Indexes(self._parts["indexes"])]
        if words:
            lexicon = lexicon.with_words(with_plurals(words, lexicon))
            indexes.append(Indexes.build(lexicon, lexicon.having(Flag.OWN)))
        channel, table = Channel(self._parts["channel"]), ProposalTable(self._parts["neighbours"])
        self._words, self.lexicon, self.lm = words, lexicon, lm
        self.search = Search(lexicon, channel, indexes, table)
        self.ranker = Ranker(lexicon, lm, self.prefilter)


def load_part(folder: Path, name: str) -> store.Arrays:
    if not (folder / f"{name}.bin").exists() and (folder / "lexicon.bin").exists():
        raise ModelError(f"{folder} has no {name}.bin. If another release built it, {REBUILD}")
    return store.load(folder / f"{name}.bin", name)


def save_part(folder: Path, name: str, arrays: store.Arrays) -> None:
    store.save(folder / f"{name}.bin", name, arrays)


def load_decision(folder: Path, round_: Round) -> Decision:
    """Load a round's decision, unless a file that it was fitted on has since been replaced."""
    arrays = load_part(folder, round_)
    if not np.array_equal(arrays.get("fitted_on", []), _checksums_before(folder, round_)):
        raise ModelError(f"{folder / round_}.bin was fitted on other data than is there; {REBUILD}")
    return Decision.from_arrays(arrays)


def save_decision(folder: Path, round_: Round, decision: Decision) -> None:
    save_part(folder, round_, {**decision.arrays, "fitted_on": _checksums_before(folder, round_)})


def _checksums_before(folder: Path, round_: Round) -> Array:
    names = *PARTS, *round_.earlier
    return np.array([store.checksum(folder / f"{name}.bin") for name in names], np.uint64)


@lru_cache(1)
def _masked_model(folder: Path) -> GapFiller:
    from spellfix.lm.masked import MaskedModel

    return MaskedModel(folder)
