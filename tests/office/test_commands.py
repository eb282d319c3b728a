"""The command, on files that LibreOffice, pandoc and python-docx wrote."""

import gzip
import io
import json
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import docx
import jsonschema
import pytest

from spellfix import office
from spellfix.errors import FileError

FIXES = {
    "recieve": "receive",
    "definately": "definitely",
    "becuase": "because",
    "neccessary": "necessary",
    "beleive": "believe",
    "begining": "beginning",
}
LETTER = [
    ("body", 1, "acommodation"),
    ("body", 2, "recieve"),
    ("body", 5, "definately"),
    ("body", 7, "neccessary"),
    ("footnotes", 1, "becuase"),
    ("comments", 1, "beleive"),
    ("header 1", 1, "begining"),
]
SENTENCE = "We will recieve the parcel on Monday."
BODY = f"<w:p><w:r><w:t>{SENTENCE}</w:t></w:r></w:p>"
WRITABLE = [f"{by}.{kind}" for by in ("libreoffice", "pandoc") for kind in ("docx", "odt", "epub")]


@pytest.fixture
def letter(samples, tmp_path):
    return Path(shutil.copy(samples / "libreoffice.docx", tmp_path / "a.docx"))


def by_python_docx(words):
    document = docx.Document()
    paragraph = document.add_paragraph("We will ")
    first = paragraph.add_run(words["recieve"][:4])
    first.bold = paragraph.add_run(words["recieve"][4:]).italic = True
    paragraph.add_run(" the parcel on Monday.")
    document.add_comment(first, f"I do not {words['beleive']} that we have the time.")
    document.add_table(1, 1).cell(0, 0).text = f"We will {words['definately']} walk to the mill."
    document.sections[0].footer.paragraphs[0].text = f"It is late {words['becuase']} of the rain."
    document.save(buffer := io.BytesIO())
    return buffer.getvalue()


def stored(data):
    """Each member's name and its bytes in the archive, from its header to the next one."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    ends = [*(member.header_offset for member in archive.filelist[1:]), archive.start_dir]
    pairs = zip(archive.filelist, ends, strict=True)
    return {member.filename: data[member.header_offset : end] for member, end in pairs}


@pytest.mark.parametrize("name", ["libreoffice.docx", "libreoffice.odt"])
def test_every_part_is_checked_but_no_deletion_field_code_or_french(samples, checker, name):
    findings = office.check(samples / name, checker)
    assert [(f.part, f.paragraph, f.text) for f in findings] == LETTER
    assert [f.text for f in findings if not f.autofix] == ["acommodation"]


@pytest.mark.parametrize("name", ["pandoc.docx", "pandoc.odt", "pandoc.epub"])
def test_headings_and_quotations_are_checked_but_left(samples, checker, name):
    findings = office.check(samples / name, checker)
    assert [f.text for f in findings if f.autofix] == ["recieve", "definately", "becuase"]
    assert [f.text for f in findings if not f.autofix] == ["acommodation", "neccessary"]


def test_a_pdf_is_read(samples, checker):
    findings = office.check(samples / "libreoffice.pdf", checker)
    assert {"recieve", "definately", "becuase"} < {f.text for f in findings}


def test_a_fix_changes_only_its_letters(run, samples, make, tmp_path):
    for name in WRITABLE:
        shutil.copy(samples / name, tmp_path)
    assert run("fix", ".").returncode == 1
    for name in WRITABLE:
        old, new = (samples / name).read_bytes(), (tmp_path / name).read_bytes()
        assert list(stored(old)) == list(stored(new))
        assert "We will receive the parcel" in office.decode(name, new).text
        for member, content in make.unzipped(new).items():
            before = make.unzipped(old)[member]
            assert re.findall(b"<[^>]*>", before) == re.findall(b"<[^>]*>", content)
            assert before != content or stored(old)[member] == stored(new)[member]
    assert "seperate" in office.read(str(tmp_path / "libreoffice.epub")).text  # It is code.


def test_a_fixed_file_is_the_one_that_python_docx_writes_from_correct_text(make, checker, tmp_path):
    def undated(data):
        return {n: re.sub(rb'w:date="[^"]*"', b"", xml) for n, xml in make.unzipped(data).items()}

    (path := tmp_path / "a.docx").write_bytes(by_python_docx({typo: typo for typo in FIXES}))
    parts = [finding.part for finding in office.fix(path, checker)]
    assert parts == ["body", "body", "comments", "footer 1"]
    assert undated(path.read_bytes()) == undated(by_python_docx(FIXES))


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice_opens_a_fixed_file_with_its_formatting_whole(samples, checker, tmp_path):
    files = {name: (samples / name).read_bytes() for name in WRITABLE if "epub" not in name}
    files["python.docx"] = by_python_docx({typo: typo for typo in FIXES})
    for name, data in files.items():
        for state in "old", "new":
            (tmp_path / f"{state}-{name}.{name.rpartition('.')[2]}").write_bytes(data)
    for path in tmp_path.glob("new-*"):
        office.fix(path, checker)
    convert = ["soffice", "--headless", "--convert-to", "fodt", *tmp_path.iterdir()]
    subprocess.run(convert, cwd=tmp_path, check=True, capture_output=True)
    for name in files:
        old, new = (
            (tmp_path / f"{state}-{name}.fodt").read_text("utf-8").partition("<office:styles>")[2]
            for state in ("old", "new")
        )
        unstable = r' (?:xml:id|text:id|text:change-id|office:name)="[^"]*"'
        tags = [re.findall("<[^>]*>", re.sub(unstable, "", xml)) for xml in (old, new)]
        assert tags[0] == tags[1], name
        assert ("definately" in old, "definately" in new, "definitely" in new) == (
            True,
            False,
            True,
        )


def test_text_names_the_part_and_paragraph_and_shows_the_sentence(run, letter):
    lines = run("check", "a.docx").stdout.splitlines()
    assert lines[3].startswith("a.docx: body, paragraph 2: recieve → receive")
    assert lines[4:6] == [f"  {SENTENCE}", "          ^^^^^^^"]


def test_json_counts_within_the_part_and_is_the_same_from_the_cache(run, letter, write):
    write({"b.txt": SENTENCE})
    first, again = (run("check", "--format", "jsonl", "a.docx", "b.txt").stdout for _ in range(2))
    *_, note, _, _, plain = map(json.loads, first.splitlines())
    assert first == again
    assert [note[key] for key in ("line", "column", "start", "end")] == [1, 20, 19, 26]
    assert {key: note[key] for key in note.keys() - plain.keys()} == {
        "part": "footnotes",
        "member": "word/footnotes.xml",
        "paragraph": 1,
        "sentence": "The ferry is late becuase the river is high.",
        "sentence_start": 1,
    }
    assert (
        list(plain) == "path line column start end text kind confidence autofix suggestions".split()
    )


def test_github_and_sarif_name_the_place_and_show_the_sentence(run, letter):
    message = rf"body, paragraph 2: recieve → receive.*, in: {SENTENCE}"
    annotation = run("check", "--format", "github", "a.docx").stdout.splitlines()[1]
    assert re.fullmatch(f"::warning file=a.docx,title=Not a word::{message}", annotation)
    log = json.loads(run("check", "--format", "sarif", "a.docx").stdout)
    schema = (Path(__file__).parents[1] / "report/sarif-2.1.0.json.gz").read_bytes()
    jsonschema.validate(log, json.loads(gzip.decompress(schema)))
    result = log["runs"][0]["results"][1]
    assert re.fullmatch(message, result["message"]["text"])
    assert "fixes" not in result


def test_a_diff_shows_sentences_and_spoils_no_patch(run, git, write, letter, samples, tmp_path):
    write({"0.txt": SENTENCE + "\n", "b.txt": SENTENCE + "\n"})
    done = run("fix", "--diff", ".")
    fixed = SENTENCE.replace("recieve", "receive")
    assert f"a.docx: body, paragraph 2:\n- {SENTENCE}\n+ {fixed}\n" in done.stdout
    git("apply", stdin=done.raw)
    assert (tmp_path / "0.txt").read_text() == (tmp_path / "b.txt").read_text() == fixed + "\n"
    assert letter.read_bytes() == (samples / "libreoffice.docx").read_bytes()


def test_fix_filters_standard_input(run, make):
    assert "We will receive" in office.decode("-", run("fix", "-", stdin=make.docx(BODY)).raw).text


def test_a_walk_skips_lock_files_and_stand_ins(run, write, make):
    write({"A.DOCX": make.docx(BODY), "~$A.DOCX": b"\3Sam\0\0", ".~lock.A.DOCX#": "Sam,recieve"})
    write({"._A.DOCX": b"\0\5\x16\7", "large.docx": "version 1\noid sha256:0\n"})
    done = run("check", ".")
    assert done.stdout.startswith("A.DOCX: body, paragraph 1: recieve")
    assert done.stderr == "spellfix: checked 1 file, skipped 4 (2 kept by a tool; 2 not text)\n"


def test_since_and_the_baseline_report_only_what_is_new(run, found, git, write, make):
    write({"a.docx": make.docx(BODY, footnotes=(note := BODY.replace("recieve", "beleive")))})
    git("add", ".")
    git("commit", "--quiet", "--message", "Start")
    run("baseline")
    write({"a.docx": make.docx(BODY.replace("recieve", "definately get") + BODY, footnotes=note)})
    assert found("a.docx") == ["a.docx:definately"]
    run("baseline", "--min-confidence", "1")
    assert found("--since", "HEAD", "a.docx") == ["a.docx:definately"]


def test_all_parts_are_one_documents_evidence(make, checker):
    def confidence(text, format_):
        return [f.confidence for f in checker.stream(text, format=format_, min_confidence=0)][-1]

    uses = [f"We {verb} the frobnitz." for verb in "saw sold moved cleaned hid built".split()]
    body, note = ("".join(BODY.replace(SENTENCE, s) for s in some) for some in (uses[1:], uses[:1]))
    file = office.decode("-", make.docx(body, footnotes=note))
    together = confidence("\n\n".join(uses[1:] + uses[:1]), "text")
    assert confidence(file.text, file.layout) == together != confidence(uses[0], "text")


def test_a_file_with_nothing_to_check_says_so(run, write, make):
    write({"a.epub": make.epub(f"<p lang='de'>{SENTENCE}</p>")})
    assert "unchecked, since all its text is marked" in run("check", "a.epub").stderr


def test_a_file_that_must_not_change_is_left_and_says_why(run, write, make, samples, tmp_path):
    protection = '<w:documentProtection w:edit="trackedChanges" w:enforcement="1"/>'
    files = {
        "signed.docx": make.docx(BODY, {"_xmlsignatures/sig1.xml": "<Signature/>"}),
        "signed.odt": make.odt(
            f"<text:p>{SENTENCE}</text:p>", {"META-INF/documentsignatures.xml": ""}
        ),
        "signed.epub": make.epub(f"<p>{SENTENCE}</p>", {"META-INF/signatures.xml": ""}),
        "restricted.docx": make.docx(BODY, settings=protection),
        **{path.name: path.read_bytes() for path in samples.glob("encrypted.*")},
    }
    write(files)
    done = run("fix", *files)
    assert done.returncode == 2
    for (name, data), line in zip(files.items(), done.stderr.splitlines(), strict=True):
        assert f"is {name.partition('.')[0]}" in line.partition(name)[2]
        assert (tmp_path / name).read_bytes() == data
    assert run("check", "signed.docx").returncode == 1


def test_a_fix_goes_through_the_safe_write(checker, letter, tmp_path):
    letter.chmod(0o444)
    with pytest.raises(FileError, match="it is read-only"):
        office.fix(letter, checker)
    letter.chmod(0o640)
    (link := tmp_path / "link.docx").symlink_to(letter)
    office.fix(link, checker)
    assert (link.is_symlink(), letter.stat().st_mode & 0o777) == (True, 0o640)
    assert [finding.text for finding in office.check(letter, checker)] == ["acommodation"]


@pytest.mark.parametrize("name", ["libreoffice.docx", "libreoffice.pdf"])
def test_correct_prints_the_corrected_text(run, samples, name):
    data = (samples / name).read_bytes()
    for done in run("correct", samples / name), run("correct", "--lines", stdin=data):
        assert done.returncode == 0
        assert SENTENCE.replace("recieve", "receive") in done.stdout
    assert (samples / name).read_bytes() == data
