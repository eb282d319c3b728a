import re

import pytest
from textual.events import Paste

LETTER = "The children left their coats on the seperate bus.\n\nWe recieve it every day.\n"


async def test_a_new_file_is_typed_and_saved(editing, tmp_path):
    async with editing({"new.txt": None}) as user:
        assert not (tmp_path / "new.txt").exists()
        await user.press(*"Hi", "enter", "tab", "x", "ctrl+s")
        await user.see(lambda: (tmp_path / "new.txt").exists())
        assert (tmp_path / "new.txt").read_text() == "Hi\n\tx"
        await user.press("ctrl+q")
        await user.see(lambda: user.app.return_code == 0)


async def test_the_two_sorts_of_error_differ_without_colour(editing):
    async with editing({"a.txt": "We recieve it, but we dont want it."}) as user:
        assert user.app.page.editor.cursor == 0
        assert (user.styled("bold"), user.styled("italic")) == ("recieve", "dont")


async def test_a_word_is_flagged_once_it_is_finished_and_one_key_fixes_it(editing):
    async with editing({"a.txt": ""}) as user:
        await user.press(*"We recieve")
        await user.see(lambda: [m.note.word for m in user.app.page.document.marks] == ["recieve"])
        assert user.styled("bold") == ""
        await user.press(*" it")
        await user.see(lambda: user.styled("bold") == "recieve")
        await user.press("ctrl+t", "!")
        assert user.text == "We receive it!"


@pytest.mark.parametrize("size", [(80, 24), (130, 30)])
async def test_the_panel_shows_the_finding_and_why_and_takes_a_click(editing, size):
    async with editing({"a.txt": LETTER}, size) as user:
        await user.press("ctrl+n", "f8", "f7")
        assert user.screen.count("coats on the seperate bus") == 2
        assert re.search(r"1  separate .*\d\d%  apart, not joined", user.screen)
        assert "1 of 2" in user.screen
        await user.press("f2")
        assert "typing" in user.screen
        await user.pilot.click("Offer")
        await user.see("the separate bus")
        await user.press("x")
        assert "x" in user.text


async def test_selection_clipboard_paste_undo_and_redo_keep_the_true_text(editing):
    async with editing({"a.txt": "a\fb\r\nc\n"}) as user:
        await user.press("shift+end", "ctrl+x", "down", "ctrl+v")
        assert user.text == "\r\na\fbc\n"
        user.app.post_message(Paste("1\r2"))
        await user.see(lambda: user.text == "\r\na\fb1\n2c\n")
        await user.press("ctrl+z", "ctrl+z", "ctrl+z")
        assert user.text == "a\fb\r\nc\n"
        await user.press("ctrl+y")
        assert user.text == "\r\nc\n"


async def test_find_steps_through_matches(editing):
    async with editing({"a.txt": LETTER}) as user:
        await user.press("ctrl+f", *"the", "enter", "enter", "up")
        assert "2 of 3" in user.screen
        await user.press("escape", "X")
        assert user.text.startswith("The children left Xir coats")


async def test_tab_takes_the_ghost_text_until_it_is_switched_off(editing):
    async with editing({"a.txt": "Thank you very"}) as user:
        await user.press("end", "space")
        assert "Thank you very much" in user.screen
        await user.press("right")
        assert user.text == "Thank you very "
        await user.press("m", "tab")
        assert user.text == "Thank you very much"
        await user.press("f5", *" very ", "tab")
        assert user.text.endswith("very \t")


async def test_format_settings_and_word_lists_apply(editing, write):
    write({"spellfix.toml": 'dialect = "us"', "spellfix-words.txt": "recieve"})
    async with editing({"a.md": "We recieve `teh` colour every day."}) as user:
        assert user.styled("underline") == "colour"


async def test_markup_and_escapes_show_as_text(editing):
    async with editing({"[bold]\x1b[2J.txt": "We [bold]do[/] \x1b[31m recieve [/x] it."}) as user:
        await user.press("ctrl+n")
        assert user.screen.count("We [bold]do[/] ␛[31m recieve [/x] it.") == 2
        assert "[bold]\\x1b[2J.txt" in user.screen
        await user.press("x", "ctrl+q")
        await user.see("[bold]\\x1b[2J.txt has changes")
        assert "\x1b" not in user.screen


async def test_help_and_the_palette_fit_and_work(editing):
    async with editing({"a.txt": LETTER}) as user:
        assert user.screen.splitlines()[-1].split()[:2] == ["Ctrl+S", "Save"]
        await user.press("f1")
        assert all(text in user.screen for text in ("personal words", "higher is better"))
        await user.press("escape", "ctrl+p", *"light or")
        await user.see(lambda: "Switch between" in user.screen and "Save as" not in user.screen)
        await user.press("enter")
        await user.see(lambda: not user.app.current_theme.dark)


async def test_a_notebook_that_is_broken_for_a_moment_says_so(editing):
    async with editing({"a.ipynb": '{"cells": []}'}) as user:
        await user.press("delete")
        await user.see("not a notebook")


async def test_any_word_at_the_cursor_shows_its_meaning(editing):
    async with editing({"a.txt": "It is a matter of principle"}) as user:
        await user.press("end")
        assert "principle  a rule or belief" in user.screen


async def test_rows_away_from_the_cursor_follow_the_text_and_its_marks(editing):
    text = "We recieve it every day.\n\nThey recieve it too.\n\nIt is wierd to see."
    async with editing({"a.txt": text}, size=(120, 24)) as user:
        assert "F4 makes the safe fixes" in user.screen
        assert user.styled("bold") == "recieverecievewierd"
        await user.press("ctrl+r", "i", "escape", "ctrl+home", "enter")
        assert user.styled("bold") == "wierd"
        assert user.screen.count("recieve") == 2
        await user.press("f4")
        await user.see("It is weird to see.")
        assert user.styled("bold") == ""
