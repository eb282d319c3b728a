"""Limits, damage, and archives that must come back byte for byte."""

import io
import struct
import zipfile
from random import Random

import pytest

from spellfix import office
from spellfix.errors import FileError

MAIN = "word/document.xml"
BODY = "<w:p><w:r><w:t>We recieve it.</w:t></w:r></w:p>"


class Pipe(io.BytesIO):
    """`zipfile` cannot go back in this, so it writes a data descriptor after each member."""

    def seek(self, *args):
        raise OSError


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
@pytest.mark.parametrize("sink", [io.BytesIO, Pipe])
@pytest.mark.parametrize("is_zip64", [False, True])
def test_a_change_gives_the_very_archive_that_its_writer_would_have(
    make, monkeypatch, method, sink, is_zip64
):
    def written(body):
        with zipfile.ZipFile(buffer := sink(), "w") as archive:
            archive.comment = b"a comment"
            for name, content in make.unzipped(make.docx(body, {"é.png": b"\0" * 99})).items():
                member = zipfile.ZipInfo(name, (2020, 1, 2, 3, 4, 6))
                member.compress_type, member.comment, member.extra = method, b"mine", b"XY\2\0ab"
                with archive.open(member, "w", force_zip64=is_zip64) as file:
                    file.write(content)
        return buffer.getvalue()

    if is_zip64:
        monkeypatch.setattr("zipfile.ZIP64_LIMIT", 0)
    file = office.decode("a.docx", written(BODY))
    assert file.edited([(3, 10, "will surely get")]) == written(
        BODY.replace("recieve", "will surely get")
    )


def declaring(data, name, size):
    """The archive, with a false size for one member in its directory."""
    at = data.rindex(name.encode()) - 46 + 24
    return data[:at] + struct.pack("<I", size) + data[at + 4 :]


def with_doctype(make, doctype, text):
    xml = make.unzipped(make.docx(BODY.replace("recieve", text)))[MAIN].decode()
    return make.docx("", {MAIN: f"<!DOCTYPE a {doctype}>{xml}"})


@pytest.mark.parametrize(
    ("build", "reason"),
    [
        (lambda m: m.zipped({f"{n}": "" for n in range(10_001)}, 0), "limit of 10,000"),
        (lambda m: declaring(m.docx(BODY, {"a.png": "a"}), "a.png", 10**9), "limit of 500 MB"),
        (lambda m: declaring(m.docx(BODY), "_rels/.rels", 10**8 + 1), "limit of 100 MB"),
        (lambda m: declaring(m.docx(BODY), "_rels/.rels", 10), "cannot be unpacked"),
        (lambda m: m.docx("<w:p>" * 300 + "</w:p>" * 300), "deeper than the limit of 200"),
        (lambda m: with_doctype(m, '[<!ENTITY a "aa">]', "&a;"), "never expanded"),
        (lambda m: with_doctype(m, '[<!ENTITY a SYSTEM "a.txt">]', "&a;"), "never expanded"),
        (lambda m: with_doctype(m, '[<!ATTLIST a b CDATA "c">]', "a"), "never expanded"),
        (lambda m: m.docx(BODY, {"WORD/document.xml": "<a/>"}), "is in it twice"),
        (lambda m: m.zipped(m.unzipped(m.docx(BODY)), zipfile.ZIP_BZIP2), "compressed by a method"),
        (lambda m: m.docx("<w:p>"), "word/document.xml is not well-formed XML"),
        (lambda m: m.docx("", {MAIN: '<?xml version="1.0" encoding="Big5"?><a/>'}), "an encoding"),
        (lambda m: m.docx(BODY)[:-30], "not a whole ZIP archive"),
        (lambda m: m.docx("", {MAIN: "<workbook/>"}), "holds no Word document"),
        (lambda m: b"%PDF-1.4\n", "not a whole PDF"),
        (lambda m: b"", "it is empty"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_its_reason(make, build, reason):
    with pytest.raises(FileError, match=f"^a.docx: .*{reason}"):
        office.decode("a.docx", build(make))


def test_a_document_type_is_not_fetched(make, tmp_path):
    (tmp_path / "a.dtd").write_text('<!ENTITY secret "fetched">')
    data = with_doctype(make, f'SYSTEM "{(tmp_path / "a.dtd").as_uri()}"', "&secret;")
    assert office.decode("a.docx", data).text == "We \ufffc it."


def test_no_member_is_written_to_the_disk(make, checker, tmp_path):
    (folder := tmp_path / "a" / "b").mkdir(parents=True)
    path = folder / "a.docx"
    path.write_bytes(make.docx(BODY, {"../up.txt": "a", str(tmp_path / "root.txt"): "b"}))
    office.fix(path, checker)
    assert office.read(str(path)).text == "We receive it."
    assert [each for each in tmp_path.rglob("*") if each.is_file()] == [path]


@pytest.mark.parametrize("kind", ["docx", "odt", "epub"])
def test_random_damage_gives_a_message_or_a_whole_file(make, kind):
    body = {"docx": BODY, "odt": "<text:p>We recieve it.</text:p>", "epub": "<p>We recieve it.</p>"}
    whole, random, outcomes = getattr(make, kind)(body[kind]), Random(0), set()
    for _ in range(500):
        data = bytearray(whole)
        data[random.randrange(len(data))] = random.choice([0, 1, 8, 255, random.randrange(256)])
        try:
            file = office.decode("a.docx", bytes(data))
            outcomes.add(
                office.decode(
                    "a.docx", file.edited([(0, len(file.text), file.text.replace("ie", "ei"))])
                ).text
            )
        except FileError:
            outcomes.add(None)
    assert outcomes == {None, "We receive it."}
