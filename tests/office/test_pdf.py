import sys

import pytest

from spellfix import office
from spellfix.errors import FileError


@pytest.mark.parametrize(
    ("pages", "expected"),
    [
        (
            [["It is an exam-", "ple of a long-", "lost Anglo-", "Saxon word."]],
            "It is an example of a long-lost Anglo-Saxon word.",
        ),
        ([["The \1rst \2oor"]], "The first floor"),
        (
            [
                [
                    "A title",
                    "The first line is a long one, as is",
                    "Sam, the second of them all.",
                    "",
                    "Next",
                ]
            ],
            "A title|The first line is a long one, as is Sam, the second of them all.|Next",
        ),
        (
            [["It is", "an exam-", "", "", "7"], ["Header", "", "ple of", "it."]],
            "It is an example|7|Header|of it.",
        ),
        ([["Now call ", b"/Code 10 Tf(teh)Tj/Text 10 Tf( at once)Tj"]], "Now call {teh} at once"),
        ([[b"/Code 10 Tf", "A screenplay"]], "A screenplay"),
        ([["A word", b"/Text 6 Tf 3 Ts(12)Tj"]], "A word{12}"),
    ],
)
def test_printed_lines_are_joined_into_words_and_paragraphs(make, marked, pages, expected):
    assert marked(make.pdf(*pages)).replace("[", "").replace("]", "") == expected


def test_findings_are_by_page_and_are_never_automatic(make, checker, tmp_path):
    path = tmp_path / "a.pdf"
    path.write_bytes(make.pdf(["All is well."], [], ["We will de\1nate-", "ly recieve it."]))
    places = [(f.part, f.member, f.text, f.start, f.autofix) for f in office.check(path, checker)]
    assert places == [
        ("page 3", None, "definately", 8, False),
        ("page 3", None, "recieve", 19, False),
    ]


def test_fix_leaves_a_pdf_and_says_why(run, write, make, tmp_path):
    write({"a.pdf": (data := make.pdf(["We recieve it."])), "scan.pdf": make.pdf([])})
    done = run("fix", ".")
    assert done.stdout.startswith("a.pdf: page 1, paragraph 1: left recieve → receive")
    assert "a PDF is only checked" in done.stderr
    assert "checked 1 file, skipped 1 (1 not text)" in done.stderr
    assert (done.returncode, (tmp_path / "a.pdf").read_bytes()) == (1, data)


def test_a_scan_says_so(make):
    with pytest.raises(FileError, match="it has no text, so it may be a scan"):
        office.decode("a.pdf", make.pdf([], []))


def test_too_many_pages_are_refused(make, monkeypatch):
    monkeypatch.setattr("spellfix.office.pdf.MOST_PAGES", 2)
    with pytest.raises(FileError, match="more pages than the limit of 2"):
        office.decode("a.pdf", make.pdf(["a"], ["b"], ["c"]))


def test_without_the_extra_a_walk_skips_a_pdf_and_naming_one_says_what_to_install(
    make, monkeypatch
):
    monkeypatch.setitem(sys.modules, "pypdfium2", None)
    assert not office.is_named("a.pdf")
    with pytest.raises(FileError, match=r'pip install "\.\[pdf\]"'):
        office.decode("a.pdf", make.pdf(["a"]))
