"""Fit the second decision, for `--deep`, on what the shipped first one leaves open."""

from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from tqdm import tqdm

from spellfix.lm.hub import DEFAULT_MASKED_MODEL, locate
from spellfix.model import Model, save_part
from spellfix.train.build import PASSES, Folders, training_documents
from spellfix.train.corpus import WORKERS
from spellfix.train.decision import fit_decision
from spellfix.train.examples import Examples, open_examples_of

if TYPE_CHECKING:
    from spellfix.lm.masked import MaskedModel

SHARE = 0.6  # of the held-out text: the masked model is slow.


def build_deep(folders: Folders, held_out: list[list[str]]) -> None:
    locate(DEFAULT_MASKED_MODEL, download=True)
    jobs = [None, *(paragraphs[: int(SHARE * len(paragraphs))] for paragraphs in held_out)]
    seeds = range(PASSES * len(jobs), (PASSES + 1) * len(jobs))  # errors that the first never saw
    with ProcessPoolExecutor(WORKERS) as pool:
        parts = pool.map(partial(examples, folders), jobs, seeds)
        found = Examples.concatenate(list(tqdm(parts, "deep examples", len(jobs), unit="source")))
    save_part(folders.output, "deep", fit_decision(found, is_second=True).arrays)


def examples(folders: Folders, paragraphs: list[str] | None, seed: int) -> Examples:
    model, filler = _models(folders.output)
    lessons = training_documents(folders, paragraphs, Random(seed))
    return Examples.concatenate([open_examples_of(lesson, model, filler) for lesson in lessons])


@cache
def _models(folder: Path) -> tuple[Model, "MaskedModel"]:
    import torch

    from spellfix.lm.masked import MaskedModel

    torch.set_num_threads(1)
    return Model.load(folder), MaskedModel(locate(DEFAULT_MASKED_MODEL, download=False))
