import tomllib
from pathlib import Path

import pytest

OLD = "We recieve a letter every day.\n"
NEW = "They will recieve the box soon.\n"
BASELINE = "spellfix-baseline.toml"


@pytest.fixture
def entries(tmp_path):
    return lambda: tomllib.loads((tmp_path / BASELINE).read_text("utf-8"))["findings"]


def test_check_and_fix_see_only_new_findings(run, found, write, tmp_path, entries):
    write({"docs/a.md": OLD})
    assert found() == ["docs/a.md:recieve"]  # This fills the cache.
    done = run("baseline")
    assert (done.returncode, "accepts 1 finding: 1 added, 0 dropped" in done.stdout) == (0, True)
    assert entries() == {"docs/a.md": ["We «recieve» a letter every day"]}
    assert (found(), found("a.md", f"../{BASELINE}", cwd="docs")) == ([], [])
    assert found("--no-baseline") == ["docs/a.md:recieve"]
    write({"docs/a.md": f"{NEW}\nAll is well.\n\n{OLD}"})
    assert run("fix").returncode == 0
    fixed = NEW.replace("recieve", "receive")
    assert (tmp_path / "docs/a.md").read_text() == f"{fixed}\nAll is well.\n\n{OLD}"


def test_entries_follow_a_renamed_file_but_not_a_copy(run, found, write, tmp_path, entries):
    write({"a.md": OLD})
    run("baseline")
    write({"docs/b.md": f"{OLD}\n{NEW}"})
    assert found() == ["docs/b.md:recieve"] * 2
    (tmp_path / "a.md").unlink()
    assert [line.split()[0] for line in run("check").stdout.splitlines()[::3]] == [
        "docs/b.md:3:11:"
    ]
    run("baseline")
    assert [*entries()] == ["docs/b.md"]


def test_stale_entries_go_but_those_of_unchecked_files_stay(run, write, tmp_path, entries):
    names = ["a/mended.md", "a/gone.md", "a/broken.md", "a/excluded.md", "b/mended.md", "b/gone.md"]
    write(dict.fromkeys(names, OLD))
    run("baseline")
    write(
        dict.fromkeys(["a/mended.md", "b/mended.md"], "All is well.")
        | {"a/broken.md": b"\xff\xfea"}
    )
    for folder in "ab":
        (tmp_path / folder / "gone.md").unlink()
    assert run("baseline", "a", "--exclude", "excluded.md").returncode == 2
    assert [*entries()] == ["a/broken.md", "a/excluded.md", "b/gone.md", "b/mended.md"]


def test_an_office_file_obeys_the_baseline_and_the_ignore_patterns(run, found, write, entries):
    write({"a.docx": (Path(__file__).parents[1] / "office/samples/pandoc.docx").read_bytes()})
    write({"spellfix.toml": "ignore-patterns = ['We will def.*']"})
    run("baseline")
    assert any("ferry is late «becuase» the" in row for row in entries()["a.docx"])  # a footnote
    assert (found(), "definately" in str(entries())) == ([], False)


def test_words_that_only_this_user_accepts_are_recorded_too(run, write, entries):
    write({"a.md": OLD})
    run("words", "add", "--personal", "recieve")
    run("baseline")
    assert [*entries()] == ["a.md"]


@pytest.mark.parametrize("arguments", [["-"], ["--since", "HEAD"]])
def test_part_of_a_file_cannot_be_recorded(run, write, tmp_path, arguments):
    write({"a.md": OLD})
    assert run("baseline", *arguments).returncode == 2
    assert not (tmp_path / BASELINE).exists()


@pytest.mark.parametrize(
    ("content", "cause"), [("version = 2", "newer spellfix"), ("<<<<<<< HEAD", "not a valid")]
)
def test_with_an_unreadable_baseline_nothing_is_changed(run, write, tmp_path, content, cause):
    write({"a.md": OLD, BASELINE: content})
    for command in "fix", "baseline":
        done = run(command)
        assert (done.returncode, done.stderr.count(cause)) == (2, 1)
    assert [(tmp_path / name).read_text() for name in ("a.md", BASELINE)] == [OLD, content]
