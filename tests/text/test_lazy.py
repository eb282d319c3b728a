from random import Random

import pytest

from spellfix import Checker
from spellfix.text.lazy import LazyText


@pytest.mark.parametrize("codec", ["utf-8", "utf-16-le", "utf-32-be"])
def test_every_slice_is_that_of_the_whole_text(codec, monkeypatch):
    monkeypatch.setattr("spellfix.text.lazy._PART", 7)
    random = Random(0)
    text = "".join(random.choices("ab é’🎉", k=60))
    lazy = LazyText(b"mark" + text.encode(codec), codec, 4)
    assert (len(lazy), lazy[:]) == (60, text)
    assert all(lazy[a:b] == text[a:b] for a in range(63) for b in range(a, 63))


def test_a_bad_byte_is_placed_in_the_whole(monkeypatch):
    monkeypatch.setattr("spellfix.text.lazy._PART", 7)
    for size in range(12):
        with pytest.raises(UnicodeDecodeError) as caught:
            LazyText("’".encode() * size + b"\xff...", "utf-8")
        assert caught.value.start == 3 * size


def test_findings_lines_and_markers_hold_across_strides(monkeypatch):
    text = "🎉 We recieve it.\r\n\r\nspellfix:off\r\nteh\r\nspellfix:on\r\n\r\n" * 9
    whole = Checker().check(text)
    assert [finding.line for finding in whole] == [*range(1, 54, 6)]
    for stride in range(5, 12):
        monkeypatch.setattr("spellfix.text.positions._STRIDE", stride)
        monkeypatch.setattr("spellfix.text.markers._STRIDE", stride)
        assert list(Checker().stream(LazyText(text.encode(), "utf-8"))) == whole
