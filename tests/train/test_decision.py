import numpy as np
import pytest

lightgbm = pytest.importorskip("lightgbm", reason="needs the train extra")


def test_an_exported_forest_adds_what_lightgbm_does_to_the_first_feature():
    from spellfix.train.decision import SETTINGS, export

    random = np.random.default_rng(0)
    rows = random.normal(size=(6000, 6)).astype(np.float32)
    rows[:, 0] = rows[:, 0].round()
    labels = rows[:, 0] * rows[:, 1] + rows[:, 2] > random.normal(size=len(rows))
    booster = lightgbm.train(
        SETTINGS | {"objective": "binary"}, lightgbm.Dataset(rows[:5000], labels[:5000]), 30
    )
    forest, odds = export(booster), booster.predict(rows, raw_score=True) + rows[:, 0]
    np.testing.assert_allclose(found := forest.probabilities(rows), 1 / (1 + np.exp(-odds)), 1e-5)
    np.testing.assert_array_equal(forest.probabilities(rows[:3]), found[:3])
