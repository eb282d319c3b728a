"""What the shipped models say about text that markup or typography has broken up."""

import json

import pytest

import spellfix


@pytest.mark.parametrize(
    ("format", "typed", "intended"),
    [
        ("markdown", "> They left\n> there coats here.", "> They left\n> their coats here."),
        ("markdown", "> Put it on the\n> the table.", "> Put it on the table."),
        ("markdown", "Put it on the **the table**.", "Put it on **the table**."),
        ("latex", "They left \\emph{there} coats.", "They left \\emph{their} coats."),
        ("rst", "- They left\n  there coats here.", "- They left\n  their coats here."),
        ("c", "/* They left\n * there coats. */", "/* They left\n * their coats. */"),
        ("rust", "/// Put it on the\n/// the table.\n", "/// Put it on the table.\n"),
        ("sql", "-- They left\n-- there coats.\n", "-- They left\n-- their coats.\n"),
    ],
)
def test_context_is_read_across_markup(format, typed, intended):
    assert spellfix.correct(typed, format=format) == intended


def test_a_doubled_word_is_found_across_a_notebooks_lines():
    def notebook(*lines):
        return json.dumps({"cells": [{"cell_type": "markdown", "source": lines}]})

    typed = notebook("It’s late, and I dont want to\n", "to go.")
    intended = notebook("It’s late, and I don’t want ", "to go.")
    assert spellfix.correct(typed, format="notebook") == intended


def test_a_rare_word_in_a_comment_is_flagged_unless_the_code_has_it():
    comment = "// It reports whether t is in the kitchwn.\n"
    assert [f.text for f in spellfix.check(comment, format="go")] == ["t", "kitchwn"]
    assert spellfix.check(comment + "func inKitchwn(t T)\n", format="go") == []


@pytest.mark.parametrize(
    "text",
    [
        "Choose whether to [d]elete, [o]verwrite or s[k]ip the file.",
        "She wrote that “[w]hatever happens, we stay.”",
        "List the director(ies) and the dependenc(ies) that you (un)installed.",
        "It matches [Ss]uccess at the start of a line.",
        "“I thought that you were going to the hospit—”",
        '"I thought that you were going to the hospit--" he began.',
        '"But it is absolu-" She stopped.',
        "“It is somewh… never mind.”",
        "“Wh-what do you want? P-p-please, I d-don’t kn-know.”",
        "He said 'that is where we were' and left.",
    ],
)
def test_brackets_dashes_and_stammers_raise_no_alarm(text):
    assert spellfix.check(text) == []


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("请准备好presentaion的文件。", ("presentaion", "presentation")),
        ("このenviromentを使います。", ("enviroment", "environment")),
        ("새 enviroment를 만듭니다.", ("enviroment", "environment")),
    ],
)
def test_a_typo_among_words_of_another_script_is_reported(text, wanted):
    assert [(f.text, f.suggestions[0].text) for f in spellfix.check(text)] == [wanted]


def test_the_samples_raise_no_false_alarm(sample):
    format, text = sample
    assert {f.text for f in spellfix.check(text, format=format)} <= {"recieve", "definately"}


def test_a_mention_of_a_marker_raises_no_false_alarm():
    text = 'We recieve it. Write spellfix: off somewhere.\nIt is late. Or "spellfix: off".'
    assert [finding.text for finding in spellfix.check(text)] == ["recieve"]
