import pytest

from spellfix.english.sounds import sound_keys


@pytest.mark.parametrize("pair", ["nite knight", "enuf enough", "skool school", "nashun nation"])
def test_spellings_that_sound_alike_share_a_key(pair):
    a, b, other = sound_keys([*pair.split(), "table"])
    assert a == b != other
