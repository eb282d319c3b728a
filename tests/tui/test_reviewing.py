import re
from base64 import b64encode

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


async def test_the_list_shows_every_finding_and_moves_by_key_or_click(editing):
    async with editing({"a.txt": TEXT + "\n\nWe recieve more." * 40}, (140, 40)) as user:
        assert re.search(r"libary +→ library +line 5", user.screen)
        await user.click("→ definitely")
        await user.see("5 of 47")
        await user.press("ctrl+r", "space", "down", "down")
        assert re.search("recieve +skipped", user.screen)
        assert re.search("▸ recieve +→ receive +line 7", user.screen)
        await user.click("skipped")
        await user.see("1 of 47")
        await user.press("up")
        await user.see(lambda: re.search("▸ recieve +→ receive +line 93", user.screen))
        await user.press("1")
        assert user.text.endswith("We recieve more.\n\nWe receive more.")


async def test_a_finding_has_a_percentage_for_each_choice_and_none_is_zero(editing):
    async with editing({"a.txt": "We recieve it."}) as user:
        await user.press("ctrl+r")
        assert re.findall(r"\S+ +\d+%", user.screen) == re.findall(r"receive +9\d%", user.screen)
        assert "to get, or be given" in user.screen
        await user.press("2")
        assert user.text == "We recieve it."


async def test_the_footer_offers_only_what_can_be_done_and_takes_a_click(editing):
    async with editing({"a.txt": "We recieve it."}) as user:
        await user.press("ctrl+r")
        assert "Undo" not in user.keys
        await user.click("Skip")
        await user.see("Reviewed")
        assert user.keys.split("  ")[:3] == [" Enter Quit", "u Undo", "b Back to skipped"]
        await user.press("b", "1")
        await user.see("Reviewed")
        assert user.keys.strip() == "Enter Save and quit  u Undo  c Copy  ? More  Esc Write"


async def test_one_finding_is_kept_for_good_in_the_baseline(editing, tmp_path):
    async with editing({"a.txt": "We recieve it.\n\nThey never recieve a thing."}) as user:
        await user.press("ctrl+r", "k")
        assert "We «recieve» it" in (tmp_path / "spellfix-baseline.toml").read_text("utf-8")
        await user.see(lambda: user.app.page.document.is_up_to_date)
        assert len(user.app.page.document.marks) == 1
        await user.press("u")
        await user.see(lambda: user.app.page.document.is_up_to_date)
        assert len(user.app.page.document.marks) == 2


async def test_a_word_in_encoded_mail_is_shown_but_never_changed(editing):
    mail = "Content-Transfer-Encoding: base64\n\n" + b64encode(TEXT.encode()).decode()
    async with editing({"a.eml": mail}) as user:
        await user.press("ctrl+r", "down", "1")
        assert all(text in user.screen for text in ("1  separate", "cannot be changed here"))
        assert user.text == mail
