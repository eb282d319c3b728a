"""Each text has a typo that the models are sure of. Only its setting decides what happens."""

import unicodedata
from dataclasses import replace

import pytest

import spellfix
from spellfix.autofix.certainty import is_certain
from spellfix.rank.findings import ProseFinding, Standing
from spellfix.text.lazy import LazyText
from spellfix.types import Kind, Suggestion

CHECKER = spellfix.Checker()
TYPO = "We will recieve the parcel on Monday."
FILLER = "The garden was quiet, and the birds had gone to sleep in the trees.\n\n"

RUNNING_PROSE = [
    TYPO,
    "The parcel is late, but we were told that we would\nrecieve it.",
    "It is a parcel that we were told that we would soon\nrecieve.",
    "  The parcel is late, but we will recieve it\nbefore the end of the week.",
    "* Wait for the van.\n  * Sign when you recieve the parcel.",
    "1. Wait for the van, and sign the form\n   when you recieve the parcel.",
    "Note: you will recieve the parcel on Monday.",
    "It is late (we should recieve it today), but it is safe.",
    'He said "no", so we will recieve the "blue" parcel instead.',
    "He said ‘No.’ So we will recieve the boys’ parcel instead.",
    "The boys' parcel is late, but they'll recieve the girls' one.",
    'It is 5" wide, and we will recieve it on Monday.',
    f"“It is late,” he said.\n\n{TYPO}\n\n“Good,” I said.",
    f"Deliveries\n==========\n\n{TYPO}",
    f"```\nls\n```\n\n{TYPO}",
    f"{TYPO} They will recieve theirs a day later.",
    f"10:30 is too early. {TYPO}",
    f"*It is late.* {TYPO} *Do not worry.*",
    "It is odd that we *did not recieve the parcel* on Monday.",
    f"It is 2*3 feet. {TYPO} It is 4*5 feet.",
    f"Copyright (c) 2020 Ann Lee. All rights reserved.\n\n{TYPO}",
]

MENTIONS = [
    "Fixed a typo where we recieve the data.",
    "The manual misspelt it, saying that we recieve the data.",
    "Spelling fixes:\n\n- we now recieve the data",
    f"Words that people often misspell\n\n{FILLER * 8}{TYPO}",
    "We will recieve [sic] the parcel on Monday.",
    "We will recieve the parcel on Monday (sic).",
    "In the help text, recieve -> get.",
    "In the help text, we get → recieve and so on.",
    "Changed recieve to receive in the help text.",
    "You should write receive, and never recieve in a letter.",
    "Avoid the word recieve in a letter.",
    "There is a function called recieve in the old library.",
    "We all know that recieve is not a word.",
    "Wrong: We will recieve the parcel.",
    "We will *recieve* the parcel on Monday.",
    "The old verb (recieve) has gone from the manual.",
    "Watch out for these: seperate, recieve, occured, and so on.",
    "Fixed recieve in the help text.",
    "If a user types recieve in the box, we still find the page.",
    "Use the recieve option to get the parcel.",
    f"Find the mistakes in these sentences.\n\n{TYPO}",
]

QUOTATIONS = [
    *(f"He wrote, {a}{TYPO}{b}" for a, b in ['""', "“”", "''", "‘’", "«»", "„“", "»«", "「」"]),
    f"He wrote, « {TYPO} » and left.",
    f"He wrote, ``{TYPO}'' and left.",
    "He wrote `we will recieve it' and left.",
    "‘The boys’ mother is goin’ to recieve the parcel,’ he said.",
    f'He wrote, "It is late.\n{TYPO}\nDo not worry."',
    f"“It is late.\n\n“{TYPO}\n\n“Do not worry.”",
    f"“It is late.\n\n{TYPO}\n\nDo not worry.”",
    f"‘It is late.\n\n{TYPO}\n\nDo not worry.’",
    f'"It is late. {FILLER.strip() * 40} {TYPO}"',
    f"— {TYPO}",
    "As Ann put it: we will recieve no help from them.",
    f"Ann wrote:\n> {TYPO}",
    f"Ann wrote:\n>> It is late.\nAL> {TYPO}",
    f"Thanks.\n\n-----Original Message-----\n\n{FILLER}{TYPO}",
    f"1\n00:00:01,000 --> 00:00:04,000\n{TYPO}\n\n2\n00:00:05,000 --> 00:00:06,000\nGood.\n",
    f"WEBVTT\n\n00:01.000 --> 00:04.000 align:start\n\n{TYPO}",
    f"0:00:01.000,0:00:04.000\n{TYPO}",
    f"[00:12.50] {TYPO}",
    f"[00:01.000 --> 00:04.000]  {TYPO}",
    f"0:05\n{TYPO}\n0:09\nGood.",
    f"The note was short. _{TYPO}_ That was all.",
    "We was goin' to recieve the parcel, an' that was that.",
]

NOT_RUNNING_PROSE = [
    "recieve",
    "send\nrecieve\nwait\n",
    "we send\nwe recieve\nwe wait\n",
    "about after been could have just other recieve should the they will",
    ">>> status()\nwe did not recieve the parcel",
    "$ status\nWe did not recieve the parcel.",
    "ann@box:~$ echo we did not recieve the parcel",
    "Run this:\n\n    say we did not recieve the parcel",
    "It prints:\n\n\tWe did not recieve the parcel.",
    "- Run this:\n\n      say we did not recieve the parcel",
    "git commit -m we did not recieve the parcel",
    f"```\n\n{TYPO}\n\n```",
    f"Subject: {TYPO}",
    f"message = {TYPO}",
    "2024-01-02 10:00:01 we did not recieve the parcel",
    "we did not recieve it\nwe did not send it\n",
    f"parcel - {TYPO}",
    "How to recieve the parcel\n-------------------------",
    "# How to recieve the parcel",
    f"17\t{TYPO}",
    f"| 17 | {TYPO} |",
    f"17,{TYPO},yes",
    "We will recieve(d) the parcel on Monday.",
    "We will <recieve> the parcel on Monday.",
    "We will send/recieve the parcel on Monday.",
    "We will use the do-not-recieve-mail branch on Monday.",
]

VERBATIM = [
    f"--- a/x\n+++ b/x\n@@ -1 +1,3 @@\n+It is late.\n\n{TYPO}",
    f"-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n{FILLER * 40}{TYPO}",
    f"The Parcel Public License, version 2\n\n{FILLER * 40}{TYPO}",
    f"It comes without any warranty. {TYPO}",
    f"{FILLER * 5}You are hereby allowed to use it.\n\n{TYPO}\n\nWe are not liable for it.",
    f"{FILLER * 5}Licence\n-------\n\n{TYPO}",
]

NAMES_AND_LANGUAGES = [
    "We met Ann Recieve at the station.",
    "We met Dr. Recieve at the station.",
    "Recieve Systems sold the parcel on Monday.",
    "We will RECIEVE the parcel on Monday.",
    f"{FILLER}Wir werden das Paket morgen recieve und dann öffnen.",
    f"{FILLER}Мы завтра recieve посылку и откроем её.",
    "Wir werden das Paket morgen bekommen und dann öffnen.\n\n" * 9 + TYPO,
]


def is_automatic(text, **options):
    findings = CHECKER.stream(text, min_confidence=0, **options)
    return next(finding.autofix for finding in findings if "recieve" in finding.text.lower())


def saved_in_each_way(text):
    lazy = LazyText(text.encode(), "utf-8")
    return [text, text.replace("\n", "\r\n"), unicodedata.normalize("NFD", text), lazy]


@pytest.mark.parametrize("text", RUNNING_PROSE)
def test_a_typo_in_running_prose_is_fixed(text):
    assert all(map(is_automatic, saved_in_each_way(text)))


@pytest.mark.parametrize(
    "text",
    [*MENTIONS, *QUOTATIONS, *NOT_RUNNING_PROSE, *VERBATIM, *NAMES_AND_LANGUAGES],
    ids=lambda text: text[-60:],
)
def test_a_word_that_may_be_meant_is_reported_and_left(text):
    assert not any(map(is_automatic, saved_in_each_way(text)))


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("markdown", "We will **recieve** the parcel on Monday."),
        ("markdown", "We will ~~recieve~~ get the parcel on Monday."),
        ("markdown", f"The note was short. *{TYPO}* That was all."),
        ("markdown", "The note said, _we will **soon** recieve\nthe parcel._"),
        ("markdown", "***We will recieve the parcel***, she thought."),
        ("rst", f"*{TYPO}*"),
        ("html", f'<p>The note was short. <i class="a">{TYPO}</i>'),
        ("html", f"<p><EM>{TYPO}</EM>"),
        ("latex", "\\textit{We will \\textbf{soon} recieve the parcel.}"),
        ("latex", f"The note was short. {{\\em {TYPO}}}"),
        ("html", "<p>We will <em>recieve</em> the parcel on Monday."),
        ("html", f"<p>He wrote, &ldquo;{TYPO}&rdquo;"),
        ("latex", "We will \\emph{recieve} the parcel on Monday."),
        ("latex", f"He wrote, ``{TYPO}''"),
        ("python", f'# He wrote, "It is late.\n# {TYPO}"\n'),
        ("c", f"/* This program is free software; you may share it.\n * {TYPO}\n */\n"),
        ("c", f"/* Copyright 2020 Ann Lee\n *\n * {TYPO}\n *\n * There is no warranty. */\n"),
    ],
)
def test_the_rule_holds_in_markup_and_comments(format, text):
    assert not is_automatic(text, format=format)


@pytest.mark.parametrize(
    "header", ["Licensed under the MIT License.", "MIT License\n#\n# Permission is hereby granted."]
)
def test_a_comment_below_a_licence_header_is_fixed(header):
    assert is_automatic(f"# {header}\n\nimport os\n\n# {TYPO}\n", format="python")


@pytest.mark.parametrize(
    "path", ["LICENSE.md", "a/COPYING.txt", "MIT-licence.txt", "LICENSES/x.txt"]
)
def test_a_licence_is_known_by_its_name(path):
    assert not is_automatic(TYPO, path=path)
    assert is_automatic(TYPO, path="notes.txt")


@pytest.mark.parametrize(
    "text",
    [
        "Replaced teh with the.",
        "Changed teh to the in the help text.",
        "The function returns two optionals when the file is closed.",
        "The program frees the mmaped region when the file is closed.",
        "We need to change an inout value. Each inout parameter is copied.",
        "The tests are too slow on the buildds, so we skip them.",
        "Teh said that the bank would open on Monday.",
        "Set copies the given propert(ies) to the new object.",
    ],
)
def test_safe_correction_leaves_names_jargon_and_mentions(text):
    assert spellfix.correct(text, safe=True) == text


def test_a_common_word_nearby_is_no_sign_of_a_mention():
    text = "They left teh parcel by the door of the house."
    assert spellfix.correct(text, safe=True) == text.replace("teh", "the")


def test_a_fix_with_a_close_rival_is_not_certain():
    best, rival = Suggestion("tests", 0.92), Suggestion("texts", 0.08)
    finding = ProseFinding(0, 4, Kind.NONWORD, 1.0, (best,), standing=Standing.MISSPELLING)
    assert is_certain(finding)
    assert not is_certain(replace(finding, suggestions=(best, rival)))


def test_a_change_of_case_is_never_certain():
    finding = ProseFinding(0, 6, Kind.CASE, 1.0, (Suggestion("Monday", 1.0),))
    assert not is_certain(finding)
    assert is_certain(replace(finding, kind=Kind.REALWORD))


@pytest.mark.parametrize("words", ["recieve ingg the", "pay for th eother"])
def test_what_a_stray_space_may_have_cut_is_left_for_a_person(words):
    findings = CHECKER.check(f"We will {words} parcel on Monday, and we will beleive it then.")
    assert len(findings) > 1
    assert [f.text for f in findings if f.autofix] == ["beleive"]


@pytest.mark.parametrize(("name", "is_fixed"), [("add_spaces", True), ("spacify", False)])
def test_a_word_that_passes_in_a_name_that_the_file_defines_is_left(name, is_fixed):
    source = f"# You can spacify the width of the page.\ndef {name}(): ...\n"
    (finding,) = CHECKER.check(source, format="python")
    assert (finding.text, finding.autofix) == ("spacify", is_fixed)
