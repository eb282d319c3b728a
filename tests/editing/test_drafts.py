import hashlib
import json

from spellfix.editing.drafts import Draft, drafts_folder, orphans
from spellfix.files.reading import TextFile


def test_a_living_editors_draft_is_private_and_no_orphan(tmp_path):
    file = TextFile(str(tmp_path / "a.txt"), b"old", "old")
    (draft := Draft(file.path)).keep(file, "new")
    (kept,) = drafts_folder().glob("*.json")
    assert (kept.stat().st_mode & 0o777, kept.parent.stat().st_mode & 0o777) == (0o600, 0o700)
    assert orphans(file) == []
    draft.keep(file, "old")
    assert list(drafts_folder().iterdir()) == []


def test_a_draft_of_version_1_opens_and_a_damaged_one_is_passed_over(tmp_path):
    file = TextFile(str(tmp_path / "a.txt"), b"old", "old")
    key = hashlib.sha256(file.path.encode()).hexdigest()[:32]
    drafts_folder().mkdir(parents=True)
    record = {"version": 1, "path": file.path, "base": "another", "text": "new\r\n"}
    (drafts_folder() / f"{key}-1.json").write_text(json.dumps(record))
    (drafts_folder() / f"{key}-2.json").write_text("{")
    assert [(orphan.text, orphan.is_outdated) for orphan in orphans(file)] == [("new\r\n", True)]
