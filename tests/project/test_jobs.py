import pytest

TYPO = "We recieve it every day.\n"
FRENCH = "Nous avons reçu hier une longue lettre de nos amis qui habitent à la campagne.\n\n"


@pytest.mark.parametrize("name", ["notes.xyz", "notes", "data.csv", "a.bib", "manual.doc"])
def test_a_named_text_file_of_unknown_format_is_read_but_not_fixed(run, write, tmp_path, name):
    write({name: TYPO})
    done = run("fix", name)
    assert (done.returncode, done.stderr) == (1, "")
    assert "left recieve → receive" in done.stdout
    assert (tmp_path / name).read_text() == TYPO


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.doc", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0\0\0", "save it as .docx"),
        ("a.XLSX", b"PK\3\4[Content_Types].xml", "a spreadsheet"),
        ("a.png", b"\x89PNG\r\n\x1a\n", "an image"),
        ("a.zip", b"PK\3\4", "an archive; unpack it"),
        ("a.txt.gz", b"\x1f\x8b\x08", "compressed"),
        ("a", bytes(range(256)), "binary data"),
    ],
)
def test_a_named_file_that_is_not_text_is_refused_with_a_reason(run, write, name, content, reason):
    write({name: content})
    done = run("check", name)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, reason in line) == (2, True)


@pytest.mark.parametrize("copies", [1, 3000])
def test_a_named_file_that_is_not_english_is_said_to_be_unchecked(run, write, copies):
    write({"a.md": FRENCH * copies})
    for _ in "checked", "cached":
        assert run("check", "a.md").stderr.startswith("spellfix: a.md: not English, so unchecked")


def test_the_english_in_a_foreign_file_is_still_checked(run, write):
    write({"a.txt": "Мы получили вчера длинное письмо от наших друзей.\n\n" * 5 + TYPO})
    done = run("check", "a.txt")
    assert ("not English" in done.stderr, "recieve → receive" in done.stdout) == (True, True)


def test_a_word_or_two_is_too_little_to_call_a_file_foreign(run, write):
    write({"a.py": "bounds = 0, 9  # Min, Max\n"})
    assert run("check", ".").stderr == "spellfix: checked 1 file, skipped 0\n"
