import os
import re
import subprocess
import unicodedata
from random import Random

import pytest

from spellfix.cli import main

TYPED, FIXED = "We recieve it every day.\n", "We receive it every day.\n"
QUOTED = 'He said, "They are definately on the bus."\n'
CODECS = ["utf-8", "\ufeffutf-8", "\ufeffutf-16-le", "\ufeffutf-16-be", "utf-16-le", "cp1252"]


def saved_variously(text):
    """The text in every encoding, with every kind of line end, and what fixing it should give."""
    random = Random(0)
    for codec in CODECS:
        for ends in ["\n"], ["\r\n"], ["\r"], ["\n", "\r\n"]:
            saved = re.sub("\n", lambda _, ends=ends: random.choice(ends), text)
            saved = saved.rstrip() if random.random() < 0.5 else saved
            if codec != "cp1252" and random.random() < 0.5:
                saved = unicodedata.normalize("NFD", saved)
            mark, name = re.findall("(\ufeff?)(.+)", codec)[0]
            yield [(mark + t).encode(name) for t in (saved, saved.replace("recieve", "receive"))]


def test_only_the_corrected_words_change_in_any_format_or_encoding(
    run, git, write, tmp_path, sample
):
    format, text = sample
    files = {f"in/{n}": pair for n, pair in enumerate(saved_variously(text))}
    typed, fixed = ({name: pair[side] for name, pair in files.items()} for side in (0, 1))

    def contents():
        return {name: (tmp_path / name).read_bytes() for name in files}

    write(typed)
    patch = run("fix", "--diff", "--as", format, *files).raw
    assert contents() == typed
    git("apply", "--allow-empty", "--whitespace=nowarn", stdin=patch)
    assert contents() == fixed
    write(typed)
    done = run("fix", "--min-confidence", 0.9, "--as", format, *files)
    assert done.returncode == ("definately" in text)
    assert contents() == fixed


def test_it_says_what_it_fixed_and_what_it_left(run, write, tmp_path):
    write({"a.txt": TYPED + "\n" + QUOTED})
    done = run("fix", "a.txt")
    assert (done.returncode, done.stderr) == (1, "")
    assert re.sub(r" \(.*\)", "", done.stdout) == (  # Other suggestions are in brackets.
        "a.txt:1:4: fixed recieve → receive\n"
        "a.txt:3:20: left definately → definitely\n"
        "Fixed 1 error; 1 left for you.\n"
    )
    assert (tmp_path / "a.txt").read_text() == FIXED + "\n" + QUOTED


def test_a_clean_file_is_not_touched(run, write, tmp_path):
    write({"a.txt": FIXED})
    before = (tmp_path / "a.txt").stat()
    done, after = run("fix", "."), (tmp_path / "a.txt").stat()
    assert (done.returncode, done.stdout) == (0, "")
    assert (after.st_ino, after.st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


def test_a_read_only_file_gets_a_message_and_the_rest_are_fixed(run, write, tmp_path):
    write({"a.txt": TYPED, "b.txt": TYPED})
    (tmp_path / "a.txt").chmod(0o444)
    done = run("fix", ".")
    assert done.returncode == 2
    assert done.stderr.splitlines()[:-1] == ["spellfix: a.txt: left alone: it is read-only"]
    assert "a.txt" not in done.stdout
    assert [(tmp_path / name).read_text() for name in ("a.txt", "b.txt")] == [TYPED, FIXED]


def test_a_patch_applies_to_odd_names_and_through_links(run, git, write, tmp_path):
    names = ["a b.txt", "café.txt", 'tab\t"\x1b.txt', "deep/real.txt"]
    write(dict.fromkeys(names, TYPED))
    (tmp_path / "link.txt").symlink_to("deep/real.txt")
    done = run("fix", "--diff", "link.txt", ".", tmp_path / "a b.txt")
    assert (done.returncode, b"\x1b" in done.raw) == (1, False)
    git("apply", stdin=done.raw)
    assert [(tmp_path / name).read_text() for name in names] == [FIXED] * 4


@pytest.mark.parametrize(
    ("typed", "fixed", "status"),
    [
        (TYPED.encode("utf-16"), FIXED.encode("utf-16"), 0),
        (QUOTED.encode(), QUOTED.encode(), 1),
        (bytes(range(256)), bytes(range(256)), 2),
        (b"", b"", 0),
    ],
)
def test_a_filter_always_passes_the_text_on(run, typed, fixed, status):
    done = run("fix", "-", stdin=typed)
    assert (done.raw, done.returncode) == (fixed, status)


def test_fixing_goes_on_when_nobody_reads_the_report(command, write, tmp_path):
    write({f"{n}.txt": TYPED for n in range(300)} | {"0.ipynb": "{"})
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([command, "fix", tmp_path], stdout=writer, stderr=writer)
    os.close(writer)
    assert {path.read_text() for path in tmp_path.glob("*.txt")} == {FIXED}
    assert done.returncode == 2


def test_a_patch_names_a_file_on_another_drive_in_full(write, tmp_path, monkeypatch, capfd):
    def relpath(path):
        raise ValueError("path is on mount 'D:', start on mount 'C:'")

    write({"a.txt": TYPED})
    monkeypatch.setattr("os.path.relpath", relpath)
    assert main(["fix", "--diff", str(tmp_path / "a.txt")]) == 1
    assert f"+++ b/{tmp_path}/a.txt\n@@ -1,1 +1,1 @@\n-{TYPED}+{FIXED}" in capfd.readouterr().out
