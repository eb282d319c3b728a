"""Fit the decision model's two forests with LightGBM, and export them to arrays."""

from collections.abc import Callable
from typing import Any

import lightgbm
import numpy as np
from tqdm import tqdm

from spellfix.arrays import Bools, Floats
from spellfix.rank.decision import Decision
from spellfix.rank.deep import Hearing
from spellfix.rank.forest import LEAVES, Forest
from spellfix.train.examples import Examples

MEANT_TREES, WRONG_TREES, SECOND_TREES = 192, 512, 256
SECOND_SETTINGS = {"num_leaves": 12, "learning_rate": 0.05}
SETTINGS = {
    "objective": "binary",
    "num_leaves": LEAVES,
    "learning_rate": 0.07,
    "max_bin": 63,  # Forest keeps a row of masks for each distinct threshold.
    "min_data_in_leaf": 40,
    "lambda_l2": 10,
    "feature_fraction": 0.5,
    "use_missing": False,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 2,
    "verbosity": -1,
}


def fit_decision(examples: Examples, *, is_second: bool = False) -> Decision:
    """A second decision has few examples, so it only learns to correct the first."""
    evidence, said = examples.evidence, examples.weight > 0
    rows, at_error = evidence.for_meant(), examples.wrong[evidence.site_of]
    wrong_prior, meant_prior = Hearing.priors(evidence)
    meant = fit_forest(
        "meant",
        rows[at_error],
        examples.meant[at_error],
        examples.weight[evidence.site_of][at_error],
        SECOND_TREES if is_second else MEANT_TREES,
        meant_prior[at_error] if is_second else None,
    )
    wrong = fit_forest(
        "wrong",
        evidence.for_wrong(meant.probabilities(rows, meant_prior * is_second))[said],
        examples.wrong[said],
        examples.weight[said],
        SECOND_TREES if is_second else WRONG_TREES,
        wrong_prior[said] if is_second else None,
    )
    return Decision(meant, wrong)


def fit_forest(
    name: str, rows: Floats, labels: Bools, weights: Floats, trees: int, prior: Floats | None = None
) -> Forest:
    settings = SETTINGS if prior is None else SETTINGS | SECOND_SETTINGS
    with tqdm(desc=f"{name} forest", total=trees, unit="tree") as progress:
        tick: Callable[..., Any] = lambda _: progress.update()  # noqa: E731
        data = lightgbm.Dataset(rows, labels, weight=weights, init_score=prior)
        return export(lightgbm.train(settings, data, trees, callbacks=[tick]))


def export(booster: lightgbm.Booster) -> Forest:
    """Number the leaves from the left, and give each test the mask of those that it spares."""
    trees = [tree["tree_structure"] for tree in booster.dump_model()["tree_info"]]
    leaves = np.zeros((len(trees), LEAVES), np.float32)
    tests = []

    def visit(tree: int, node: dict[str, Any], first: int) -> int:
        if "leaf_value" in node:
            leaves[tree, first] = node["leaf_value"]
            return first + 1
        middle = visit(tree, node["left_child"], first)
        spared = (1 << LEAVES) - 1 - ((1 << middle) - (1 << first))
        tests.append((node["split_feature"], node["threshold"], tree, spared))
        return visit(tree, node["right_child"], middle)

    for tree, root in enumerate(trees):
        visit(tree, root, 0)
    types = {"feature": np.uint8, "threshold": np.float64, "tree": np.uint16, "mask": np.uint32}
    columns = zip(types.items(), zip(*tests, strict=True), strict=True)
    return Forest({name: np.array(c, type_) for (name, type_), c in columns} | {"leaves": leaves})
