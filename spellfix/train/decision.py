"""Fit a decision's two forests with LightGBM, and export them to arrays."""

from collections.abc import Callable
from typing import Any, NamedTuple

import lightgbm
import numpy as np
from tqdm import tqdm

from spellfix.arrays import Bools, Floats
from spellfix.rank.decision import Decision, normalised
from spellfix.rank.forest import LEAVES, Forest
from spellfix.train.examples import Examples

Loss = Callable[[Floats, lightgbm.Dataset], tuple[Floats, Floats]]  # gives gradients and Hessians
SETTINGS = {
    "feature_pre_filter": False,
    "max_bin": 63,  # Forest keeps a row of masks for each distinct threshold.
    "use_missing": False,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 2,
    "verbosity": -1,
}


class BoostingParams(NamedTuple):
    """How a decision's two forests are grown."""

    intended_trees: int
    error_trees: int
    rate: float
    leaves: int = LEAVES
    feature_share: float = 0.3  # that a tree may use
    smallest_leaf: int = 40  # examples
    damping: float = 10  # of the leaves' values

    @property
    def settings(self) -> dict[str, Any]:
        return SETTINGS | {
            "learning_rate": self.rate,
            "num_leaves": self.leaves,
            "feature_fraction": self.feature_share,
            "min_data_in_leaf": self.smallest_leaf,
            "lambda_l2": self.damping,
        }


def fit_decision(examples: Examples, params: BoostingParams) -> Decision:
    """Fit P(intended) at the errors, and then P(error) wherever the labels say."""
    features, is_error, is_intended, weight, labelled_share = vars(examples).values()
    rows, kept = features.by_candidate(), is_error[features.site_of]
    loss = _loss(is_intended[kept], weight[features.site_of][kept], 1)
    intended = _fit(rows[kept], loss, params.intended_trees, params)
    rows = features.by_site(normalised(intended.probabilities(rows), features.site_of))
    kept = weight > 0
    loss = _loss(is_error[kept], weight[kept], labelled_share[kept])
    return Decision(features.names, intended, _fit(rows[kept], loss, params.error_trees, params))


def _loss(labels: Bools, weights: Floats, labelled_share: Floats | float) -> Loss:
    """Return log loss for labels that miss some positives (Elkan and Noto, 2008).

    Real text holds typos that nobody has marked. With P(label) = share · P(error), a sure typo that
    has no label costs little, and so does not teach the trees to pass its like.
    """

    def derivatives(log_odds: Floats, _: lightgbm.Dataset) -> tuple[Floats, Floats]:
        p = 1 / (1 + np.exp(-log_odds.clip(-20, 20)))
        slope = np.where(labels, -1, labelled_share * p / (1 - labelled_share * p)) * (1 - p)
        return weights * slope, weights * p * (1 - p)

    return derivatives


def _fit(rows: Floats, loss: Loss, trees: int, params: BoostingParams) -> Forest:
    with tqdm(desc="forest", total=trees, unit="tree") as progress:
        tick: Callable[..., Any] = lambda _: progress.update()  # noqa: E731
        data = lightgbm.Dataset(rows, np.zeros(len(rows)), init_score=rows[:, 0].copy())
        settings = params.settings | {"objective": loss}
        return export(lightgbm.train(settings, data, trees, callbacks=[tick]))


def export(booster: lightgbm.Booster) -> Forest:
    """Number the leaves from the left, and give each test the mask of those that it spares."""
    trees = [tree["tree_structure"] for tree in booster.dump_model()["tree_info"]]
    leaves, shape = np.zeros((len(trees), LEAVES), np.float32), (LEAVES - 1, len(trees))
    feature, threshold = np.zeros(shape, np.uint8), np.zeros(shape, np.float32)
    mask = np.full(shape, ~np.uint32(0))  # A small tree is padded with tests that spare all.

    def visit(tree: int, node: dict[str, Any], first: int) -> int:
        if "leaf_value" in node:
            leaves[tree, first] = node["leaf_value"]
            return first + 1
        middle = visit(tree, node["left_child"], first)
        test, below = (middle - 1, tree), np.float32(node["threshold"])
        if float(below) > node["threshold"]:
            below = np.nextafter(below, np.float32(-np.inf))
        feature[test], threshold[test] = node["split_feature"], below
        mask[test] -= (1 << middle) - (1 << first)
        return visit(tree, node["right_child"], middle)

    for tree, root in enumerate(trees):
        visit(tree, root, 0)
    return Forest({"feature": feature, "threshold": threshold, "mask": mask, "leaves": leaves})
