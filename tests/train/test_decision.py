import numpy as np
import pytest

lightgbm = pytest.importorskip("lightgbm", reason="needs the train extra")


def test_an_exported_forest_predicts_what_lightgbm_does():
    from spellfix.train.decision import SETTINGS, export

    random = np.random.default_rng(0)
    rows = random.normal(size=(6000, 6)).astype(np.float32)
    rows[:, 0] = rows[:, 0].round()
    labels = rows[:, 0] * rows[:, 1] + rows[:, 2] > random.normal(size=len(rows))
    booster = lightgbm.train(SETTINGS, lightgbm.Dataset(rows[:5000], labels[:5000]), 30)
    np.testing.assert_allclose(export(booster).probabilities(rows), booster.predict(rows), 1e-5)
