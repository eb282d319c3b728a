import pytest

from spellfix.errors import FileError
from spellfix.files.reading import TextFile
from spellfix.files.streams import lines_of

PLAIN = "All is well in the garden.\n"
ACCENTED = ["We couldn’t go.", "It is a café.", "He said “no”.", "It costs £5.", "Über — naïve…"]


@pytest.mark.parametrize("text", [*ACCENTED, "Привет, мир", "日本語です", "We won 🎉"])
@pytest.mark.parametrize("stray", [b"\xff", b"\x92", b"\xe9", b"\xa0", b"\xe2\x80"])
@pytest.mark.parametrize("lines", [0, 5000])
def test_a_stray_byte_in_utf8_is_named(text, stray, lines):
    start = (text + "\n" + PLAIN * lines).encode()
    with pytest.raises(FileError, match=f"{stray[0]:#x} on line {lines + 2} .* not valid utf-8"):
        TextFile.decode("a.txt", start + stray + b" The end.")


@pytest.mark.parametrize("text", [*ACCENTED, "«\xa0L’été\xa0»"])
@pytest.mark.parametrize("codec", ["utf-8", "cp1252", "utf-16-le", "utf-16-be"])
def test_a_short_text_is_read_as_it_was_saved(text, codec):
    file = TextFile.decode("a.txt", text.encode(codec))
    assert (file.text, file.codec) == (text, codec)


@pytest.mark.parametrize("codec", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_byte_order_mark_is_kept_apart_from_the_text(tmp_path, codec):
    text = "It is a café.\nSo." * 50_000
    (path := tmp_path / "a.txt").write_bytes(data := ("\ufeff" + text).encode(codec))
    file = TextFile.read(str(path))
    assert (file.text, file.edited([])) == (text, data)
    assert "".join(lines_of(str(path))) == text


@pytest.mark.parametrize("text", ["", "\x1b[31mThe café\x1b(B\x1b[m is shut.\a" + PLAIN, "a+bcd-"])
def test_odd_text_is_still_utf8(text):
    file = TextFile.decode("a.log", text.encode())
    assert (file.text, file.codec) == (text, "utf-8")
