import numpy as np
import pytest

from spellfix import ModelError, store

ARRAYS = {"a": np.arange(7, dtype=np.uint8), "b": np.eye(3), "none": np.zeros(0, np.int32)}


@pytest.fixture
def path(tmp_path):
    store.save(tmp_path / "model", "toy", ARRAYS)
    return tmp_path / "model"


def test_arrays_come_back_whole_and_read_only(path):
    loaded = store.load(path, "toy")
    for name, array in ARRAYS.items():
        np.testing.assert_array_equal(loaded[name], array, strict=True)
    assert not loaded["b"].flags.writeable


def test_any_changed_byte_and_any_truncation_is_refused(path):
    good = path.read_bytes()
    for at in range(len(good)):
        for bad in good[:at], good[:at] + bytes([good[at] ^ 4]) + good[at + 1 :]:
            path.write_bytes(bad)
            with pytest.raises(ModelError, match="damaged"):
                store.load(path, "toy")


def test_a_file_from_a_later_release_says_so(path, monkeypatch):
    monkeypatch.setattr(store, "VERSION", store.VERSION - 1)
    with pytest.raises(ModelError, match="newer"):
        store.load(path, "toy")


def test_a_file_of_another_kind_says_so(path):
    with pytest.raises(ModelError, match="holds toy, not lexicon"):
        store.load(path, "lexicon")
