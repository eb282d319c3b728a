import pytest

TEXT = "We recieve the colour every day.\n"


def test_the_nearest_settings_win_and_options_beat_them(found, write):
    write(
        {
            "pyproject.toml": '[tool.spellfix]\ndialect = "us"\nexclude = ["/b/old.md"]',
            "a/spellfix.toml": '\ufeffwords = ["recieve"]\r\n[formats]\r\n"*.page" = "markdown"',
            "b/pyproject.toml": "[project]\nname = {{ template }}",
            "a/a.page": TEXT + "`teh`, a seperate box.",
            "b/b.md": TEXT,
            "b/old.md": TEXT,
        }
    )
    assert found(".") == ["a/a.page:seperate", "b/b.md:recieve", "b/b.md:colour"]
    assert found(".", "--dialect", "gb", cwd="b") == ["b.md:recieve"]
    assert found("-", stdin=TEXT.encode()) == ["-:recieve", "-:colour"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ('dialekt = "us"', "unknown key 'dialekt'"),
        ('dialect = "fr"', 'dialect must be "us" or "gb"'),
        ('disable = ["typo"]', "disable must be a list of kinds (nonword, "),
        ('overrides = [{files = ["a"], deep = true}]', "unknown key 'deep' in overrides"),
        ('exclude = "docs"', "exclude must be a list of strings"),
        ("min-confidence = 2", "min-confidence must be a number from 0 to 1"),
        ('formats = {"*.a" = "nothing"}', "unknown format 'nothing'"),
        ('word-lists = ["missing.txt"]', "missing.txt: no such word list"),
        ('exclude = ["!"]', "'!'"),
        ("dialect =", "not valid TOML"),
    ],
)
@pytest.mark.parametrize("path", [".", "a"])
def test_a_wrong_setting_is_named_and_nothing_is_changed(
    run, write, tmp_path, settings, message, path
):
    write({"a/spellfix.toml": settings, "a/a.md": TEXT})
    done = run("fix", path)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, message in line) == (2, True)
    assert (tmp_path / "a/a.md").read_text() == TEXT


def test_the_projects_own_spellings_are_fixed_and_the_cache_follows_them(
    run, found, write, tmp_path
):
    write({"a.md": "We keep the code on Github, and send an e-mail every day.\n"})
    write({"spellfix.toml": 'spellings = { e-mail = "email" }'})
    assert "a.md:e-mail" in found()
    write({"spellfix.toml": 'spellings = { Github = "GitHub" }'})
    assert run("fix").returncode == 0
    assert "on GitHub, and send an e-mail" in (tmp_path / "a.md").read_text()


def test_a_profile_comes_from_an_override_or_an_option_and_the_cache_follows_it(run, write):
    write({"spellfix.toml": 'overrides = [{files = ["scans/"], profile = "scan"}]'})
    write({"scans/a.md": "We recieve a letter every day.\n"})
    assert "+We receive" in run("fix", "--diff", "--profile", "prose").stdout
    assert run("fix", "--diff").stdout == ""  # Nothing in a scan is fixed automatically.


def test_wrong_settings_stop_only_the_files_under_them(run, write):
    write({"a/spellfix.toml": "dialect =", "b/spellfix.toml": 'word-lists = ["missing.txt"]'})
    write(dict.fromkeys(["a/a.md", "b/a.md", "b/b.md", "c.md"], TEXT))
    done = run("check", ".")
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 3)
    assert done.stdout.startswith("c.md:1:4: recieve")
