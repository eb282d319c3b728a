import os
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest

from spellfix.errors import FileError
from spellfix.files.reading import TextFile
from spellfix.files.writing import overwrite
from spellfix.text.edits import Edit

OLD, NEW = b"old " * 5000, b"newer " * 5000
# Dies, with no cleaning up, at the nth line that the writing code runs.
KILLED = f"""
import os, sys
from spellfix.files import writing
left = int(sys.argv[2])
def trace(frame, event, _):
    global left
    left -= event == "line"
    if not left:
        os._exit(9)
    return trace if frame.f_code.co_filename == writing.__file__ else None
for n in range(1, 200):
    folder = os.path.join(sys.argv[1], str(n))
    os.mkdir(folder)
    path = os.path.join(folder, "a.txt")
    with open(path, "wb") as file:
        file.write({OLD[:4]} * 5000)
    if sys.argv[2] == "2":
        os.link(path, path + ".link")
    if not os.fork():
        left = n
        sys.settrace(trace)
        writing.overwrite(path, {OLD[:4]} * 5000, {NEW[:6]} * 5000)
        os._exit(0)
    if not os.wait()[1]:
        break
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "a.txt").write_bytes(OLD)
    return tmp_path / "a.txt"


@pytest.mark.parametrize("links", [1, 2])
def test_a_kill_at_any_line_leaves_the_old_text_or_the_new(tmp_path, links):
    subprocess.run([sys.executable, "-W", "ignore", "-c", KILLED, tmp_path, str(links)], check=True)
    left = []
    for folder in tmp_path.iterdir():
        backup = folder / "a.txt.spellfix-backup"
        left.append((backup if backup.exists() else folder / "a.txt").read_bytes())
    assert len(left) > 15
    assert set(left) == {OLD, NEW}


@pytest.mark.parametrize("links", [1, 2])
def test_a_full_disk_leaves_the_old_file_and_no_litter(path, links):
    resource = pytest.importorskip("resource")
    if links > 1:
        os.link(path, path.with_name("b.txt"))
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(OLD) + 10, limits[1]))
    try:
        with pytest.raises(FileError, match="too large"):
            overwrite(path, OLD, NEW)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [file.read_bytes() for file in path.parent.iterdir()] == [OLD] * links


def test_mode_owner_and_symlink_survive(path):
    if os.geteuid() == 0:
        os.chown(path, 1234, 5678)
    path.chmod(0o2750)
    (link := path.with_name("link.txt")).symlink_to(path.name)
    before = path.stat()
    overwrite(link, OLD, NEW)
    after = path.stat()
    assert (link.is_symlink(), path.read_bytes()) == (True, NEW)
    assert (after.st_mode, after.st_uid, after.st_gid) == (
        before.st_mode,
        before.st_uid,
        before.st_gid,
    )


def test_hard_links_stay_one_file(path):
    os.link(path, path.with_name("b.txt"))
    overwrite(path, OLD, b"short")
    assert [file.read_bytes() for file in path.parent.iterdir()] == [b"short", b"short"]


def test_the_backup_of_an_interrupted_write_is_never_replaced(path):
    os.link(path, path.with_name("b.txt"))
    (backup := path.with_name("a.txt.spellfix-backup")).write_bytes(b"precious")
    with pytest.raises(FileError, match="interrupted"):
        overwrite(path, OLD, NEW)
    assert (path.read_bytes(), backup.read_bytes()) == (OLD, b"precious")


def test_a_file_that_changed_or_is_read_only_is_left_alone(path):
    with pytest.raises(FileError, match="changed after it was read"):
        overwrite(path, b"what was read", NEW)
    path.chmod(0o444)
    with pytest.raises(FileError, match="read-only"):
        overwrite(path, OLD, NEW)
    assert [file.read_bytes() for file in path.parent.iterdir()] == [OLD]


def test_text_that_does_not_encode_back_or_at_all_is_not_written():
    with pytest.raises(FileError, match="does not encode back"):
        TextFile("a.txt", b"caf\xe9", "café").edited([])
    with pytest.raises(FileError, match="cp1252 has no ő"):
        TextFile("a.txt", b"caf\xe9", "café", "cp1252").edited([Edit(0, 1, "ő")])


def test_extended_attributes_survive(path):
    try:
        os.setxattr(path, "user.colour", b"red")
    except (AttributeError, OSError):
        pytest.skip("Python cannot set extended attributes here")
    overwrite(path, OLD, NEW)
    assert os.getxattr(path, "user.colour") == b"red"


@pytest.mark.parametrize(("status", "content"), [(0, NEW), (-1, OLD)], ids=["copied", "refused"])
def test_on_macos_a_file_is_replaced_only_once_it_has_the_attributes(
    path, monkeypatch, status, content
):
    def copyfile(source, target, state, flags):
        calls.append(([Path(os.fsdecode(p)).read_bytes() for p in (source, target)], flags))
        return status

    calls = []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr("ctypes.CDLL", lambda *_, **__: SimpleNamespace(copyfile=copyfile))
    with pytest.raises(FileError, match="left alone") if status else nullcontext():
        overwrite(path, OLD, NEW)
    assert (calls, path.read_bytes()) == ([([OLD, NEW], 0b101)], content)
