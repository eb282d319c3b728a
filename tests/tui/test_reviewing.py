TEXT = (
    "We recieve it every day.\n\nIt is in a seperate box.\n\nThe libary is hot.\n\n"
    "They recieve it.\n\nIt is definately late.\n\nI beleive you.\n\nIt is wierd."
)


async def test_single_keys_settle_each_finding(editing, tmp_path, home):
    async with editing({"a.txt": TEXT}) as user:
        await user.press("ctrl+r")
        assert "1 of 7" in user.screen
        await user.press("r", "enter", "e", *"big", "enter", "a", "p", "i")
        assert "7 of 7" in user.screen
        await user.press("space")
        await user.see("1 skipped")
        await user.press("u", "1")
        assert user.text.count("receive") == 2
        assert all(word in user.text for word in ("a big box", "beleive", "weird"))
        assert (tmp_path / "spellfix-words.txt").read_text() == "libary\n"
        assert (home / "config/spellfix/words.txt").read_text() == "definately\n"
        await user.press("escape", "x")
        assert "x" in user.text.replace("box", "")


async def test_all_safe_fixes_are_one_undo_step(editing):
    async with editing({"a.txt": TEXT}) as user:
        await user.press("f4")
        assert all(word in user.text for word in ("receive", "separate", "definitely"))
        await user.press("ctrl+z")
        assert user.text == TEXT


async def test_several_files_are_reviewed_in_turn(editing, tmp_path):
    files = {"a.txt": "We recieve it.", "b.txt": "It is wierd.", "c.txt": "Wierd. I beleive you."}
    async with editing(files) as user:
        await user.see("file 1 of 3")
        await user.press("1", "enter")
        await user.see("1  weird")
        await user.press("i", "f9")
        await user.see("1  believe")
        await user.press("1", "enter")
        await user.see(lambda: user.app.return_code == 0)
    saved = [(tmp_path / name).read_text() for name in files]
    assert saved == ["We receive it.", "It is wierd.", "Wierd. I believe you."]


async def test_a_review_does_not_end_until_its_last_fix_is_checked(editing, tmp_path):
    async with editing({"a.txt": "We recieve it."}) as user:
        await user.press("ctrl+r", "e", *"beleive", "enter")
        assert "Reviewed" not in user.screen
        await user.see("1  believe")
        assert "2 of 2" in user.screen
        await user.press("1", "enter")
        await user.see(lambda: user.app.return_code == 0)
    assert (tmp_path / "a.txt").read_text() == "We believe it."


async def test_a_file_of_no_known_format_is_checked_but_never_fixed_automatically(editing):
    async with editing({"main.qqq": "We recieve it every day."}) as user:
        await user.see("1 finding")
        await user.press("f4")
        await user.see("No fix is safe")
        assert user.text == "We recieve it every day."
