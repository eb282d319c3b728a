import io
import zipfile
from pathlib import Path

import pytest

from spellfix import office
from spellfix.editing.drafts import drafts_folder
from spellfix.editing.office import open_document
from spellfix.errors import FileError
from spellfix.project.workspace import Options
from spellfix.text.edits import Edit, apply

SAMPLES = Path(__file__).parents[1] / "office/samples"


def sample(ending):
    return (SAMPLES / f"pandoc.{ending}").read_bytes()


@pytest.mark.parametrize("ending", ["docx", "odt", "epub"])
async def test_an_office_file_opens_for_review_and_only_corrections_change_it(editing, ending):
    name = f"a.{ending}"
    async with editing({name: sample(ending)}) as user:
        original, (first, *_, last) = user.text, user.app.page.document.marks
        fixes = [Edit(first.start, first.end, first.note.offers[0]), Edit(*last[:2], "till")]
        await user.see(", paragraph ")
        await user.press("1", "ctrl+s")
        await user.see(lambda: office.read(name).text == apply(original, fixes[:1]))
        await user.press("up", "e", *"till", "enter", "escape", "x", "enter", "backspace")
        await user.see("Only corrections")
        await user.press("ctrl+q", "s")
        await user.see(lambda: user.app.return_code == 0)
    assert office.read(name).text == apply(original, fixes)


async def test_a_signed_file_shows_its_findings_and_offers_no_fix(editing):
    with zipfile.ZipFile(data := io.BytesIO(sample("odt")), "a") as archive:
        archive.writestr("META-INF/documentsignatures.xml", "<a><Signature/></a>")
    async with editing({"a.odt": data.getvalue()}) as user:
        await user.see("1 of ")
        assert "signed" in user.screen
        assert not any(key in user.keys for key in ("Fix", "Pick", "Edit"))
        await user.press("1", "f")
        assert not user.app.page.document.is_modified


@pytest.mark.parametrize("has_changed", [False, True])
async def test_corrections_are_recovered_unless_the_file_has_changed(editing, has_changed):
    async with editing({"a.docx": sample("docx")}) as user:
        await user.see("1 of ")
        await user.press("1")
        await user.see(lambda: any(drafts_folder().glob("*.json")))
        user.app.page.saver.draft._alive.release()  # as when the editor is killed
    if has_changed:
        office.fix("a.docx")
    async with editing({"a.docx": None}) as user:
        await user.see("Recover?")
        assert ("Restore" in user.screen) != has_changed
        await user.press("r")
        assert user.app.page.document.is_modified != has_changed


def test_an_office_file_is_neither_created_nor_saved_as_text(tmp_path, write):
    with pytest.raises(FileError, match="No such file"):
        open_document(str(tmp_path / "a.docx"), Options())
    write({"a.docx": sample("docx")})
    with pytest.raises(FileError, match=r"must end in \.docx"):
        open_document(str(tmp_path / "a.docx"), Options()).save(str(tmp_path / "a.txt"))
