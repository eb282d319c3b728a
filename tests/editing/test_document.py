import re
from random import Random

import pytest

from spellfix.editing.document import read_for_editing
from spellfix.editing.proofreader import Proofreader
from spellfix.errors import FileError

ODD = "One\r\ntwo\f\tcafé\nthree\r\rfour\x85\u2028five\n\r\n"


def marked(document):
    return [document.text[mark.start : mark.end] for mark in document.marks]


def test_a_view_that_follows_changes_stays_true_and_undo_restores_every_character(opened):
    random = Random(0)
    for _ in range(60):
        document, view = opened(ODD), re.split(r"\r\n?|\n", ODD)

        def follow(change, view=view):
            (top, left), (bottom, right), text = change
            view[top : bottom + 1] = re.split(
                r"\r\n?|\n", view[top][:left] + text + view[bottom][right:]
            )

        document.on_change = follow
        for _ in range(12):
            places = [(random.randrange(len(view)), random.choice([0, 1, 99])) for _ in "ab"]
            start, end = sorted(map(document.buffer.offset, places))
            document.type(
                start, random.choice([start, end]), random.choice(["", "x", "\n", "a\r\nb"])
            )
            spans = map(document.buffer.line_span, range(len(view)))
            assert view == [document.text[slice(*span)] for span in spans]
            assert view == re.split(r"\r\n?|\n", document.text)
        last = document.text
        while document.undo() is not None:
            assert view == re.split(r"\r\n?|\n", document.text)
        assert (document.text, document.is_modified) == (ODD, False)
        while document.redo() is not None:
            pass
        assert document.text == last


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16"])
def test_saving_keeps_the_bytes_of_all_that_was_not_touched(opened, tmp_path, codec):
    document = opened(ODD.encode(codec))
    document.save()
    assert (tmp_path / "a.txt").read_bytes() == ODD.encode(codec)
    document.type(1, 1, "\n")
    document.save()
    assert (tmp_path / "a.txt").read_bytes() == ("O\r\n" + ODD[1:]).encode(codec)


def test_typing_is_undone_a_word_at_a_time(opened):
    document = opened("")
    for at, key in enumerate("one two"):
        document.type(at, at, key)
    assert (document.undo(), document.text) == (4, "one ")


def test_a_stale_report_never_marks_the_wrong_place(opened):
    document = opened("We recieve it in a seperate box, and it is definately late.")
    *_, stale = Proofreader().check(document.request())
    document.type(0, 0, "Well.\n")
    at = document.text.index("seperate")
    document.type(at + 3, at + 4, "a")
    document.accept(stale)
    assert marked(document) == ["recieve", "definately"]
    assert document.fix_safely() == 2
    assert document.text == "Well.\nWe receive it in a separate box, and it is definitely late."
    document.undo()
    assert marked(document) == ["recieve", "definately"]


def test_the_word_being_typed_is_not_shown(opened):
    document = opened("We reciev")
    document.type(9, 9, "e")
    *_, report = Proofreader().check(document.request())
    document.accept(report)
    assert (marked(document), document.visible_marks(0, 10)) == (["recieve"], [])


@pytest.mark.parametrize("content", ["a\n" * 2_600_000, "a " * 26_000], ids=["size", "line"])
def test_too_large_a_file_is_refused(write, tmp_path, content):
    write({"a.txt": content})
    with pytest.raises(FileError, match="use `spellfix check`"):
        read_for_editing(str(tmp_path / "a.txt"))


@pytest.mark.parametrize(("name", "fixes"), [("notes.txt", 1), ("LICENSE.txt", 0)])
def test_a_licence_is_known_by_its_name_and_never_fixed_automatically(opened, name, fixes):
    document = opened("We recieve it every day.", name)
    assert (marked(document), document.fix_safely()) == (["recieve"], fixes)


def test_the_settings_decide_which_findings_are_marked(opened, write):
    write({"spellfix.toml": 'disable = ["doubled"]'})
    document = opened("We recieve it on the the first day.")
    assert [mark.note.word for mark in document.marks] == ["recieve"]
