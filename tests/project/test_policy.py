import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest

from spellfix.errors import SettingsError
from spellfix.project import ignoring
from spellfix.project.places import Place
from spellfix.project.workspace import Options, Workspace

LINE = "At the café we recieve a letter from teh bank every day.\n"
TEXT = "We recieve a seperate box.\n"


@pytest.fixture
def policy(tmp_path):
    return lambda name="a.md", **options: Workspace(Options(**options)).policy(tmp_path / name)


@pytest.fixture
def reported(policy):
    def reported(text, name="a.md", **options):
        own = policy(name, **options)
        return list(own.reported(own.checker.check(text, format="markdown"), text))

    return reported


@pytest.fixture
def accept(policy, reported):
    """Add the first finding of a text to the baseline."""
    return lambda text: policy().accept(policy().place(reported(text)[0], text))


def words(findings):
    return [finding.text for finding in findings]


@pytest.mark.parametrize(
    "edited",
    [
        f"# Notes\n\nAll is well.\n\n{LINE}",
        f"- {LINE}".replace("\n", "\r\n"),
        unicodedata.normalize("NFD", LINE),
        LINE.replace(" a ", "\na "),
        LINE.replace("teh", "the"),
        LINE.replace("every day", "now and then"),
    ],
)
def test_an_entry_survives_changes_around_it(accept, reported, edited):
    accept(LINE)
    assert "recieve" not in words(reported(edited))


@pytest.mark.parametrize("other", [TEXT, LINE.replace("letter", "parcel"), "recieve\n"])
def test_an_entry_accepts_no_other_place(accept, reported, write, other):
    write({"a.md": LINE})
    accept(LINE)
    assert "recieve" in words(reported(other))
    assert [f.line for f in reported(f"{other}\n{LINE}") if f.text == "recieve"] == [1]
    assert "recieve" in words(reported(LINE, "b.md"))


def test_a_copy_of_an_accepted_line_is_reported_but_never_fixed(accept, reported):
    text = "We recieve a letter every day.\n\n"
    assert [finding.autofix for finding in reported(text * 2)] == [True, True]
    accept(text)
    assert [finding.autofix for finding in reported(text * 2)] == [False]


def test_entries_added_at_once_are_all_kept_and_each_can_be_retracted(policy):
    places = [Place((f"word{n}",), ("it's",), ()) for n in range(8)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(policy().accept, places))
    policy().retract(places[0])
    assert list(policy().baseline.read()["a.md"]) == places[1:]


def test_a_baseline_that_is_a_link_out_of_the_project_is_not_written(policy, tmp_path, home):
    (tmp_path / "spellfix-baseline.toml").symlink_to(home / "elsewhere")
    with pytest.raises(SettingsError, match="outside the project"):
        policy().accept(Place(("a",), (), ()))


def test_a_kind_can_be_turned_off(write, reported):
    text = "We recieve it on the the table."
    write({"spellfix.toml": 'disable = ["doubled"]'})
    assert (words(reported(text)), reported(text, disable=["nonword"])) == (["recieve"], [])


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("pattern", ["^Quote: .*box\\.$", "(?s)Quote.*?\\n", "rec.eve a sep"])
def test_nothing_is_reported_where_a_pattern_matches(write, reported, pattern, end):
    write({"spellfix.toml": f"ignore-patterns = ['{pattern}']"})
    text = ("\n" * 30 + f"Quote: {TEXT}\nThey recieve it.\n").replace("\n", end)
    assert [(finding.line, finding.text) for finding in reported(text)] == [(33, "recieve")]


def test_a_runaway_pattern_is_stopped_and_named(write, reported, monkeypatch):
    monkeypatch.setattr(ignoring, "SECONDS", 0.05)
    write({"spellfix.toml": "ignore-patterns = ['(a|aa)+$']"})
    with pytest.raises(SettingsError, match=r"'\(a\|aa\)\+\$' takes too long to match in .*a\.md"):
        reported(TEXT + "a" * 99 + "!")


@pytest.mark.parametrize("pattern", ["(", "((a{999}){999}){999}", "(" * 40 + "a" + ")+" * 40])
def test_a_pattern_that_is_wrong_or_huge_is_refused(write, policy, pattern):
    write({"spellfix.toml": f"ignore-patterns = ['{pattern}']"})
    with pytest.raises(SettingsError, match="ignore-patterns"):
        policy()


def test_overrides_add_to_lists_replace_the_rest_and_yield_to_options(write, reported, policy):
    settings = """
        words = ["recieve"]
        dialect = "us"
        [[overrides]]
        files = ["tests/", "!*.txt"]
        words = ["seperate"]
        dialect = "gb"
        strings = false
    """
    write({"spellfix.toml": settings})
    text = "We recieve a seperate box of this colour."
    assert words(reported(text)) == words(reported(text, "tests/a.txt")) == ["seperate", "colour"]
    assert words(reported(text, "tests/a.md")) == []
    assert words(reported(text, "tests/a.md", dialect="us")) == ["colour"]
    assert not policy("tests/a.py").checker.options.strings
    assert policy("tests/a.py", strings=True).checker.options.strings
