import json

import pytest

import spellfix
from spellfix import Checker, Kind


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", "class «Recieved»Thing:\n  def f(self, «lenght»=3):\n    self.«adress» = 1\n"),
        ("a.py", "def «recieve»_all(): pass\nrecieve_all()\n«lenght» = 1\nlenght = 2\n"),
        ("a.py", 's = "é🎉"\ndef «recieve»_café(): pass\n'),
        ("a.js", "const { x: «lenght» } = a;\nclass A { «recieve»(«adress») {} }\n"),
        ("a.js", "exports.MAX_«LENGHT» = other.seperate = 1;\n"),
        ("a.ts", "interface A { «lenght»: number }\nenum E { «Recieved» }\n"),
        ("a.tsx", "const «Recieve»Button = () => <Seperate lenght={1} />;\n"),
        ("A.java", "class A { static final int MAX_«LENGHT» = 1; void «seperate»() {} }\n"),
        ("a.c", "#define MAX_«LENGHT» 3\nstruct a { char *«adress»; };\nint «recieve»(void) {}\n"),
        ("a.cpp", "class «Reciever» {};\nvoid A::«seperate»(const B &«adress») {}\n"),
        ("a.cs", "class A { public int «Lenght» { get; set; } void F(int «adress») {} }\n"),
        ("a.go", "package a\ntype A struct { «Adress» string }\nfunc f() { «lenght», b := g() }\n"),
        ("a.rs", "struct «Recieved» { «lenght»: u8 }\nfn f() { let mut «adress» = 1; }\n"),
        ("a.rb", "class A\n  attr_reader :«adress»\n  def «seperate»!(«lenght»:) end\nend\n"),
        ("a.php", "<?php function «recieve»Order($«lenght») {}\n"),
        ("a.sh", "«recieve»_all() { local «lenght»=1; }\n"),
        ("a.kt", "class «Reciever»(val «adress»: String)\n"),
        ("a.swift", "struct «Reciever» { var «adress» = 1 }\n"),
        ("a.vue", '<script setup lang="ts">\nconst «recieved»At: number = 1\n</script>\n'),
        ("a.ipynb", '{"cells": [{"cell_type": "code", "source": ["a = 1\\n", "«lenght» = a"]}]}'),
    ],
)
def test_a_name_is_reported_once_where_it_is_defined(expect, name, source):
    expect(name, source)


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", "from lib import recieve\na = recieve(max_lenght=1)\na.adress = a.seperate\n"),
        ("a.py", "from lib import recieve as recieve\nlenght = reply.lenght\n"),
        ("a.ts", 'import { recieve } from "a";\nconst { adress } = a;\nf({ seperate: 1 });\n'),
        ("A.java", "class A extends B {\n  @Override\n  public void recieveAll() {}\n}\n"),
        ("a.cpp", "extern int seperate(int);\nclass A : B { void recieve(int a) override; };\n"),
        ("a.rs", 'impl A for B { fn seperate() {} }\nextern "C" { fn recieve(); }\n'),
        ("a.go", "package a\nvar a = lib.Seperate(lib.Options{Lenght: 1})\n"),
    ],
)
def test_the_names_of_another_library_are_left(expect, name, source):
    expect(name, source)


def test_short_forms_and_coined_words_are_no_typos(expect):
    coined = "nbytes ctx tmpbuf nelems sockaddr maxlen curr calc endptr lineno ser ans dont_ask"
    expect("a.c", f"int {', '.join(coined.split())}, unparse, charsets, userIDs;\n")


def test_the_right_spelling_elsewhere_in_the_file_is_evidence():
    def confidence(rest):
        source = f"sufix = 1\n{rest}"
        return spellfix.check(source, format="python", min_confidence=0)[0].confidence

    assert confidence("print(a.suffix)\n" * 20) > max(0.5, confidence("print(a.name)\n" * 20))


def test_a_misspelt_name_does_not_excuse_the_word_in_a_comment():
    source = "# It reads mulriple rows at a time.\n"
    used, defined = source + "print(a.mulriple)\n", source + "mulriple = 1\n"
    assert spellfix.check(used, format="python") == []
    assert [f.kind for f in spellfix.check(defined, format="python")] == [Kind.NONWORD, Kind.NAME]


def test_a_comment_that_gets_a_name_of_its_file_wrong_is_reported(expect):
    expect("a.py", 'def f(max_length):\n    """:param max_«lenght»: how long"""\n')
    expect("a.py", "# This calls recieve_packet in the end.\nreceive = 1\n")
    expect("a.py", "# This calls recieve_packet.\nreceive_packet = lib.recieve_packet\n")


def test_a_suggestion_has_the_case_of_its_word():
    findings = spellfix.check("MAX_LENGHT = maxLenght = 1\n", format="python")
    assert [f.suggestions[0].text for f in findings] == ["LENGTH", "Length"]


def test_words_markers_and_the_option_excuse_a_name():
    source = "maxLenght = 1"
    assert Checker().check(source, format="python")
    assert not Checker(words=["lenght"]).check(source, format="python")
    assert not Checker(names=False).check(source, format="python")
    assert not Checker().check(source + "  # spellfix: ignore", format="python")


def test_a_file_name_is_reported_at_the_start_and_is_never_written_in(run, write, tmp_path):
    names = "instalation.md", "installation.md", "seperate/notes.md"
    write(dict.fromkeys(names, text := "It is all there.\n"))
    for _ in "fresh", "from the cache":
        (finding,) = map(json.loads, run("check", "--format", "jsonl", ".").stdout.splitlines())
        assert [finding[key] for key in ("path", "kind", "text", "line", "start", "end")] == [
            *("instalation.md", "filename", "instalation", 1, 0, 0)
        ]
        assert finding["suggestions"][0]["text"] == "installation"
    assert run("fix", "--min-confidence", 0, ".").returncode == 1
    assert [(tmp_path / name).read_text() for name in names] == [text] * 3


def test_the_name_of_a_file_in_another_language_is_left(run, write):
    write({"exemple.md": "Nous avons reçu votre lettre, et nous vous répondrons demain matin.\n"})
    assert run("check", "exemple.md").stdout == ""


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.md", "We added one exception for each such exception, such as Net«Execption».\n"),
        ("a.md", "Use <b>read_«lenght»</b> here.\n\n```c\nint read_length;\n```\n"),
        ("a.txt", "The maximum length is a length in bytes. It is in MAX_«LENGHT», as before.\n"),
        ("a.py", 'def f(max_length):\n    raise E("max_«lenght» must not be below zero")\n'),
        ("a.go", "package a\n// get«Lenght» is the length.\nfunc size() int { return length }\n"),
    ],
)
def test_a_mentioned_name_is_reported_if_the_text_has_it_or_its_word_right(expect, name, source):
    expect(name, source)


def test_a_file_may_use_the_words_of_its_own_name(found, write):
    write(dict.fromkeys(["mkzorb.md", "macros.md"], "The file is written by mkzorb.\n"))
    assert found("--min-confidence", "0.01", "mkzorb.md", "macros.md") == ["macros.md:mkzorb"]


@pytest.mark.parametrize(
    "mention",
    [
        "max_lenght, as in `f(max_lenght=1)`",
        "`max_lenght`",
        '"max_lenght"',
        "src/max_lenght.c",
        "https://example.org/?a=max_lenght",
        "max_lenght@example.org",
        "aGVsbG8gLenghtZ29ybGQg",
    ],
)
def test_a_name_that_is_in_code_or_is_cited_or_is_an_address_is_left(expect, mention):
    expect("a.md", f"The maximum length is a length in bytes. See {mention} for more.\n")


def test_a_mentioned_name_with_a_short_form_in_it_is_left(expect):
    expect("a.md", "We create a file, and create a link. The flag for it is O_CREAT in C.\n")


def test_a_mention_far_away_does_not_make_a_name_in_use_a_slip():
    comment = "# We receive what max_recieve_size allows, and receive no more.\n"
    source = comment + "print(other.max_recieve_size)\n" + "pass\n" * 12_000 + comment
    assert spellfix.check(source, format="python") == []


def test_a_word_with_a_capital_inside_it_is_no_name(expect):
    expect("a.md", "An external file or an external link may hold an XML eXternal Entity.\n")
