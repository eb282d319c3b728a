import numpy as np
import pytest

from spellfix import lm
from spellfix.lm import space
from spellfix.lm.smoothing import SMOOTHINGS


@pytest.mark.parametrize("prune", [(), (1,)])
@pytest.mark.parametrize("block", [150, 4000])
def test_spilling_to_the_disk_changes_nothing(lines, monkeypatch, tmp_path, block, prune):
    monkeypatch.setattr(space, "_ROW_BYTES", (space.LEAST_MEMORY - space._OVERHEAD) // block)
    text = lines(900, words=200)
    whole = lm.Counted(text, 4, pretokenized=True)
    spilled = lm.Counted(text, 4, pretokenized=True, memory=space.LEAST_MEMORY, folder=tmp_path)
    assert spilled.space.maps
    for name in SMOOTHINGS:
        first, second = (counted.model(name, prune=prune).arrays for counted in (whole, spilled))
        assert first.keys() == second.keys()
        for key in first:
            np.testing.assert_array_equal(first[key], second[key])
    assert list(tmp_path.iterdir()) == []
