from spellfix.editing.drafts import drafts_folder


async def test_quitting_with_changes_asks(editing, tmp_path):
    async with editing({"a.txt": "old"}) as user:
        await user.press("x", "ctrl+q")
        await user.see("not saved")
        await user.press("ctrl+q", "escape")
        assert (user.app.return_code, user.text) == (None, "xold")
        await user.press("ctrl+q", "s")
        await user.see(lambda: user.app.return_code == 0)
    assert (tmp_path / "a.txt").read_text() == "xold"


async def test_discarded_changes_leave_no_draft(editing, tmp_path):
    async with editing({"a.txt": "old"}) as user:
        await user.press("x")
        await user.see(lambda: any(drafts_folder().glob("*.json")))
        await user.press("ctrl+q", "d")
        await user.see(lambda: user.app.return_code == 0)
    assert ((tmp_path / "a.txt").read_text(), list(drafts_folder().iterdir())) == ("old", [])


async def test_a_file_changed_on_disk_is_overwritten_only_if_asked(editing, tmp_path):
    async with editing({"a.txt": "old"}) as user:
        (tmp_path / "a.txt").write_text("theirs")
        await user.press("x", "ctrl+s")
        await user.see("Changed on disk")
        await user.press("r")
        await user.see(lambda: user.text == "theirs")
        (tmp_path / "a.txt").write_text("again")
        await user.press("ctrl+z", "ctrl+s")
        await user.see("Changed on disk")
        assert (tmp_path / "a.txt").read_text() == "again"
        await user.press("o")
        await user.see(lambda: (tmp_path / "a.txt").read_text() == "xold")


async def test_a_failed_save_says_why_and_offers_another_name(editing, write, tmp_path):
    write({"taken.md": "theirs"})
    async with editing({"a.txt": "old"}) as user:
        (tmp_path / "a.txt").chmod(0o444)
        await user.press("x", "ctrl+s")
        await user.see("read-only")
        await user.press("s", *"taken.md", "enter")
        await user.see("already exists")
        await user.press("c", "ctrl+o", *"b.md", "enter")
        await user.see("markdown")
    saved = [(tmp_path / name).read_text() for name in ("a.txt", "taken.md", "b.md")]
    assert saved == ["old", "theirs", "xold"]


async def test_a_character_beyond_the_encoding_gets_a_choice(editing, tmp_path):
    text = "It’s a naïve café."
    async with editing({"a.txt": text.encode("cp1252")}) as user:
        await user.press("ő", "ctrl+s")
        await user.see("cannot hold “ő”")
        await user.press("s")
        await user.see(lambda: user.app.page.editor.selected_text == "ő")
        assert (tmp_path / "a.txt").read_bytes() == text.encode("cp1252")
        await user.press("ctrl+s", "u")
        await user.see(lambda: (tmp_path / "a.txt").read_bytes() == ("ő" + text).encode())


async def test_an_empty_page_is_copied_or_asks_for_a_name(editing, tmp_path):
    async with editing({"": None}) as user:
        await user.press(*"Hi", "ctrl+c")
        assert user.app.clipboard == "Hi"
        await user.press("ctrl+s", *"a.docx", "enter")
        await user.see("plain text")
        await user.press("s", *"a.md", "enter")
        await user.see(lambda: user.app.page.document.format == "markdown")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a.md", "Hi")]
