import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from spellfix import Checker
from spellfix.cli import main
from spellfix.files.reading import TextFile
from spellfix.project.cache import Cache
from spellfix.project.jobs import Job, Result
from spellfix.project.workspace import Options, Workspace

TEXT = "We recieve the colour in a café, and keep a secret."


@pytest.fixture
def database(home):
    return home / "cache/spellfix/findings.sqlite"


@pytest.fixture
def checked(tmp_path, monkeypatch, capsys):
    """Run `check` here. Gives the files that were really checked, and the output."""

    def spy(self, documents, *rest, check=Checker.check_together):
        names.extend(Path(each.path).name for each in documents)
        return check(self, documents, *rest)

    def checked(*args):
        names.clear()
        main(["check", "--format", "jsonl", *args, "."])
        return names[:], capsys.readouterr()

    names = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Checker, "check_together", spy)
    return checked


def test_only_a_changed_file_is_checked_again(write, checked, database):
    write({"a.md": TEXT, "b.txt": TEXT.encode("utf-16"), "c.md": "All is well."})
    names, output = checked()
    assert names == ["a.md", "b.txt", "c.md"]
    assert checked() == ([], output)
    write({"c.md": "All is still well."})
    assert checked() == (["c.md"], output)
    assert database.stat().st_mode & 0o077 == database.parent.stat().st_mode & 0o077 == 0


def test_without_the_cache_nothing_is_kept(write, checked, database):
    write({"a.md": TEXT})
    assert checked("--no-cache") == checked("--no-cache")
    assert not database.exists()


@pytest.mark.parametrize(
    ("files", "options"),
    [
        ({"spellfix-words.txt": "recieve"}, []),
        ({"spellfix.toml": 'dialect = "us"'}, []),
        ({}, ["--min-confidence", "0"]),
        ({}, ["--as", "python"]),
    ],
)
def test_a_change_to_anything_that_affects_the_findings_is_a_miss(write, checked, files, options):
    write({"a.md": TEXT + " Thanks to Oluwaseun Adeyemi and Priya Raghunathan."})
    _, before = checked()
    write(files)
    assert checked(*options)[1] == checked("--no-cache", *options)[1] != before


def test_learning_again_is_another_model(write, run, found):
    write({"a.md": "We start the frobnicator today."})
    for code, expected in ("`other`", ["a.md:frobnicator"]), ("`frobnicator`", []):
        write({"docs/b.md": f"This calls {code} to start the day.\n\n" * 8})
        assert run("learn", "docs").returncode == 0
        assert found("--min-confidence", 0, "a.md") == expected


def test_damage_is_only_a_miss(write, checked, database):
    write({f"{n}.md": f"{TEXT} {n}" for n in range(5)})
    (names, output), whole, random = checked(), database.read_bytes(), Random(0)
    for size in 1, 10, 100, 1000, 10_000:
        damaged = bytearray(whole)
        for at in random.choices(range(len(whole)), k=size):
            damaged[at] ^= 1 << random.randrange(8)
        database.write_bytes(damaged)
        assert checked()[1] == output
    database.write_bytes(b"no database")
    assert (checked(), checked()) == ((names, output), ([], output))
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("UPDATE findings SET value = (SELECT max(value) FROM findings)")
    assert checked()[1] == output


def test_a_locked_or_impossible_cache_is_done_without(write, checked, database, monkeypatch):
    write({"a.md": TEXT})
    first = checked()
    with closing(sqlite3.connect(database)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert checked() == first
    assert checked()[0] == []
    monkeypatch.setenv("XDG_CACHE_HOME", str(database))
    assert checked() == first


def test_the_oldest_entries_go_when_it_is_full(database, monkeypatch):
    monkeypatch.setattr("spellfix.project.cache.LARGEST", 60_000)
    policy = Workspace(Options()).policy(Path("a"))
    result = Result(policy.checker.check(TEXT), is_english=True)
    jobs = [Job(TextFile.decode("a", f"{TEXT}{n}".encode()), "text", policy) for n in range(2000)]
    for start in range(0, 2000, 50):
        monkeypatch.setattr("time.time", lambda now=start: now)
        with closing(Cache()) as cache:
            assert bool(cache.results({cache.key_of(jobs[0]): jobs[0]})) == (start > 0)
            for job in jobs[start : start + 50]:
                list(cache.kept(cache.key_of(job), result))
        assert database.stat().st_size <= 60_000
    with closing(Cache()) as cache:
        kept = [bool(cache.results({cache.key_of(job): job})) for job in jobs]
    assert (kept[0], kept[1], kept[-1]) == (True, False, True)


@pytest.mark.parametrize("licence", ["LICENSE.txt", "LICENSES/a.txt"])
def test_a_licence_never_gets_the_findings_of_its_twin(run, write, tmp_path, licence):
    write(dict.fromkeys(["a.txt", licence], text := "We recieve it every day.\n"))
    run("check", "a.txt")
    run("fix", "a.txt", licence)
    assert (tmp_path / licence).read_text() == text != (tmp_path / "a.txt").read_text()


def test_a_cached_walk_of_common_languages_loads_no_parser(run, write):
    def imports():
        return run("check", ".", PYTHONPROFILEIMPORTTIME="1").stderr

    write({"a.py": f"# {TEXT}", "b.go": f"// {TEXT}", "c.yaml": f"# {TEXT}"})
    assert "spellfix.formats.syntax" in imports()
    assert "spellfix.formats.syntax" not in imports()
