import json
import re
from itertools import compress
from random import Random

import pytest

import spellfix
from spellfix import formats
from spellfix.formats.prose import Prose
from spellfix.lexicon import Flag
from spellfix.text.mapped import Piece


def test_prose_is_fixed_rigid_prose_is_reported_and_the_rest_is_not_read(sample, resources):
    format, text = sample
    wanted = [(m.start(), m[0] == "recieve") for m in re.finditer("recieve|(?<!-)definately", text)]
    wanted = [(at, fix) for at, fix in wanted if not text[:at].endswith("\n[what we ")]
    findings = spellfix.check(text, format=format)
    lexicon = resources.lexicon
    is_listed = lexicon.has(lexicon.find([f.text.lower() for f in findings]), Flag.MISSPELLING)
    assert [(f.start, f.autofix) for f in compress(findings, is_listed)] == wanted


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_line_ends_change_no_finding(sample, line_end):
    format, text = sample
    clean, other = (
        [
            (f.line, f.column, f.text, f.confidence, f.autofix)
            for f in spellfix.check(t, format=format)
        ]
        for t in (text, text.replace("\n", line_end))
    )
    assert other == clean


@pytest.mark.parametrize(
    ("format", "typed", "intended"),
    [
        ("markdown", "It was un*beleiv*able to us.", "It was un*believ*able to us."),
        ("html", "<p>It dosen&rsquo;t matter.", "<p>It doesn&rsquo;t matter."),
        ("html", "<p>It&rsquo;s late, so I dont go.", "<p>It&rsquo;s late, so I don&rsquo;t go."),
        ("html", "<img alt='I dont want it'>", "<img alt='I don&#39;t want it'>"),
        ("latex", r"It was a caf\'e resturant.", r"It was a caf\'e restaurant."),
        ("markdown", "> We do not\n> recieve it.", "> We do not\n> receive it."),
        ("latex", "We \\emph{recieve} it.", "We \\emph{receive} it."),
        ("c", "/* We do not\n * recieve it. */", "/* We do not\n * receive it. */"),
        ("ruby", "=begin\nWe recieve it.\n=end\n", "=begin\nWe receive it.\n=end\n"),
        ("markdown", "---\nWe recieve it.\n\n---\n", "---\nWe receive it.\n\n---\n"),
        ("yaml", "key: teh  # We recieve it.\n", "key: teh  # We receive it.\n"),
    ],
)
def test_markup_cuts_no_word_or_sentence_and_a_fix_is_written_in_it(format, typed, intended):
    assert spellfix.correct(typed, format=format) == intended


@pytest.mark.parametrize(
    ("format", "typed", "intended"),
    [
        ("latex", r"r\'esmu\'e", r"r\'esum\'e"),
        ("latex", "rsum", r"r\'esum\'e"),
        ("html", "rsum", "r&eacute;sum&eacute;"),
    ],
)
def test_an_accent_is_written_in_the_formats_own_way(format, typed, intended):
    prose = formats.read(typed, format)
    assert prose.respell(0, len(prose.text), "résumé") == intended


@pytest.mark.parametrize(
    ("format", "code"),
    [
        ("js", "const A = () => <p>Don't go</p>;\nconst s = 'see // we recieve it';"),
        ("jsx", 'const A = () => <p>See https://a.org</p>; const s = "we recieve it";'),
        ("c", '#define G "logs/*.txt"\nchar *s = "we recieve it";\nint x; /* ok */'),
        ("c", '#define U "https://a.org/ we recieve it"'),
        ("ts", 'if (a) /["]/.test(b);\nconst t = "a // we recieve it";'),
        ("sh", 'cat <<"EOF"\n# we recieve it\nEOF'),
        ("ini", "[a]\nmessage = Hello; we recieve it"),
        ("mdx", "export const B = () => {\n  const b = 2\n\n  return recieve\n}"),
        ("latex", "\\input seperate\nWe keep it."),
        ("markdown", "::: package.core\n    options:\n      seperate: true"),
    ],
)
def test_code_that_looks_like_prose_is_never_changed(format, code):
    assert spellfix.correct(code, format=format, safe=True) == code


def test_a_fix_in_a_notebook_keeps_it_json():
    def notebook(*lines):
        return json.dumps({"cells": [{"cell_type": "markdown", "source": lines}]})

    typed = notebook("It’s late, and I dont want to\n", "go.")
    intended = notebook("It’s late, and I don’t want to\n", "go.")
    assert spellfix.correct(typed, format="notebook") == intended


def unknown_words(text, format):
    findings = spellfix.check(text, format=format, min_confidence=0)
    return [finding.text for finding in findings if finding.kind is spellfix.Kind.NONWORD]


def test_prose_may_use_the_names_of_its_own_code():
    comment = "// It reports whether it is in the kitchwn.\n"
    assert unknown_words(comment, "go") == ["kitchwn"]
    assert unknown_words(comment + "var a = other.InKitchwn()\n", "go") == []


@pytest.mark.parametrize("text", ["{", "[]", '{"cells": [1]}', '{"worksheets": []}', "[" * 9999])
def test_a_broken_notebook_is_refused(text):
    with pytest.raises(spellfix.FormatError, match="notebook"):
        spellfix.check(text, format="notebook")


@pytest.mark.parametrize(
    ("format", "address"),
    [
        ("markdown", "[It](#the-kitchwn) is there."),
        ("markdown", "[It](https://example.org/rooms/the-kitchwn.html) is there."),
        ("markdown", "<https://example.org/a#kitchwn>"),
        ("markdown", "[It][a] is there.\n\n[a]: ../kitchwn.md"),
        ("markdown", "# It {#the-kitchwn}"),
        ("html", '<a id="kitchwn" href="#kitchwn">It</a>'),
        ("rst", ".. _the-kitchwn:\n\nSee :ref:`the-kitchwn` and :ref:`it <the-kitchwn>`."),
        ("latex", "\\label{sec:kitchwn} See \\autoref{sec:kitchwn}."),
    ],
)
def test_an_address_that_repeats_a_misspelling_does_not_excuse_it(format, address):
    text = f"We cook our meals in the kitchwn every day.\n\n{address}\n"
    assert unknown_words(text, format) == ["kitchwn"]


def test_prose_may_use_the_name_of_a_repository_that_it_links_to():
    text = "We cook in the [kitchwn](https://github.com/ann/kitchwn) every day.\n"
    assert unknown_words(text, "markdown") == []


@pytest.mark.parametrize(
    ("name", "text", "format"),
    [
        ("README", "", "text"),
        ("A.MD", "", "markdown"),
        ("index.rst.txt", "", "rst"),
        ("CMakeLists.txt", "", "cmake"),
        ("Makefile", "", "make"),
        ("a.h", "int a;", "c"),
        ("run", "#!/usr/bin/env python3\n", "python"),
        ("run", "#!/bin/sh\n", "sh"),
        ("fr.po", "", "gettext"),
        ("a.json", "", "json"),
        ("app_de.ts", '<?xml version="1.0"?>', "xml"),
        ("Node", "/* -*-c++-*- */", "c++"),
        ("Makefile.in", "", "make"),
        ("a.conf.default.in", "", "sentences"),
        *((name, "#!@PERL@ -w", "perl") for name in "a.pl A.pm a.t".split()),
        ("a.pl", "a(X) :- b(X).", "cplint"),
        ("a.sql", "", "sql"),
        *((name, "", "sentences") for name in "ls.1 a.conf.5 configure.ac a.conf a.y".split()),
        *((name, "", "unknown") for name in "README.win HISTORY".split()),
        ("index.php", "<?php", "php"),
        ("a.adoc", "", "asciidoc"),
        ("a.pod", "", "pod"),
        ("a.vtt", "", "subtitles"),
        ("a.eml", "", "mail"),
        *((f"a.{ending}", "", "unknown") for ending in "texi wiki mbox".split()),
        *((f"a.{ending}", "", None) for ending in "bin csv patch bib so.1 pem".split()),
    ],
)
def test_the_format_follows_the_name(name, text, format):
    assert formats.format_of(name, text) == format


def test_text_of_unknown_format_is_all_checked_and_never_fixed_automatically():
    findings = spellfix.check("#+TITLE: We recieve it\n\nWe recieve it.\n", format="unknown")
    assert [(f.text, f.autofix) for f in findings] == [("recieve", False)] * 2


def test_any_jumble_of_markup_gives_ordered_pieces_that_keep_the_prose_when_fixed(sample):
    format, text = sample
    random, fragments = Random(0), re.findall(r"\w+|\s+|.", text + "\r\0\ud800🎉")
    for _ in range(150):
        jumble = text
        for _ in range(random.randint(1, 1 if format == "notebook" else 12)):
            at = random.randrange(len(jumble) + 1)
            jumble = jumble[:at] + random.choice(fragments) + jumble[at + random.randint(0, 3) :]
        try:
            prose = formats.read(jumble, format)
        except spellfix.FormatError:
            continue
        edges = [edge for span in prose.left_out() for edge in span]
        assert edges == sorted(edges)
        for match in re.finditer("recieve", prose.text):
            if prose.is_free(*match.span()):
                start, end = prose.source_span(*match.span())
                fixed = jumble[:start] + prose.respell(*match.span(), "receive") + jumble[end:]
                wanted = prose.text[: match.start()] + "receive" + prose.text[match.end() :]
                assert formats.read(fixed, format).text == wanted


@pytest.mark.parametrize(
    ("intended", "written"),
    [("abxd", "ab*Xd"), ("abcde", "ab*cDE"), ("bcd", "b*cd"), ("ad", "a*d"), ("axd", "aX*d")],
)
def test_only_the_changed_letters_are_written_and_markup_survives(intended, written):
    prose = Prose.of("ab*cd", [Piece(0, 2, None, str.upper), Piece(3, 5, None, str.upper)])
    assert prose.respell(0, 4, intended) == written


@pytest.mark.parametrize(
    ("typed", "corrected"),
    [
        ("did not reci**eve**", "did not rece**ive**"),
        ("did not *rec*ieve", "did not *rec*eive"),
        ("saw the *the* man", "saw *the* man"),
        ("saw *the* *the* man", None),
        ("saw a _very impor_ tant man", None),
        ("saw *the*shop", None),
    ],
)
def test_correct_moves_no_emphasis_mark_and_spoils_none(typed, corrected):
    text = "We {} at the end of the day."
    assert spellfix.correct(text.format(typed), format="markdown") == text.format(
        corrected or typed
    )
