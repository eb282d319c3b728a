"""Fit a decision's two forests with LightGBM, and export them to arrays."""

from collections.abc import Callable
from typing import Any, NamedTuple

import lightgbm
import numpy as np
from tqdm import tqdm

from spellfix.arrays import Bools, Floats
from spellfix.rank.decision import Decision, normalised
from spellfix.rank.forest import LEAVES, Forest, Split, Tree
from spellfix.train.examples import Examples

Loss = Callable[[Floats, lightgbm.Dataset], tuple[Floats, Floats]]  # gives gradients and Hessians
SETTINGS = {
    "feature_pre_filter": False,
    "max_bin": 63,  # A forest tests every row against each distinct threshold.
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
    return Forest.of([_tree(tree["tree_structure"]) for tree in booster.dump_model()["tree_info"]])


def _tree(node: dict[str, Any]) -> Tree:
    """Round each threshold down to 32 bits, so that every feature stays on its side of it."""
    if "leaf_value" in node:
        return float(node["leaf_value"])
    below = np.float32(node["threshold"])
    if float(below) > node["threshold"]:
        below = np.nextafter(below, np.float32(-np.inf))
    children = _tree(node["left_child"]), _tree(node["right_child"])
    return Split(node["split_feature"], float(below), *children)
