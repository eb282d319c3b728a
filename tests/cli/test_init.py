import tomllib

import pytest

TEXT = "We recieve a seperate box.\n"
CODESPELL = "[codespell]\nskip = ./old\nignore-words-list = recieve\nregex = x\n"


def test_what_the_other_tool_accepted_is_accepted_and_the_rest_is_named(run, found, write, git):
    write({".codespellrc": CODESPELL, "docs/a.md": TEXT, "old/a.md": TEXT})
    write({"cspell.config.js": "require('fs').writeFileSync('ran', '')"})
    done = run("init", cwd="docs")
    assert (done.returncode, done.stdout.splitlines()[:4]) == (
        0,
        [
            "Carried over from ../.codespellrc.",
            "Not carried from ../.codespellrc: regex: spellfix has no such setting.",
            "Not carried from ../cspell.config.js: all of it: spellfix runs no program.",
            "Wrote ../spellfix.toml.",
        ],
    )
    assert found() == ["docs/a.md:seperate"]


def test_with_nothing_to_carry_the_settings_change_nothing(run, found, write):
    write({"a.md": TEXT})
    assert "Wrote spellfix.toml" in run("init").stdout
    assert found() == ["a.md:recieve", "a.md:seperate"]


@pytest.mark.parametrize("name", ["spellfix.toml", "pyproject.toml"])
def test_settings_that_exist_are_left_alone(run, write, tmp_path, name):
    own = "[tool.spellfix]\n" * (name == "pyproject.toml") + 'dialect = "gb"\n'
    write({name: own, "spelling.ini": CODESPELL})
    assert run("init").returncode == 2
    printed = run("init", "--print", "--codespell", "spelling.ini").stdout
    assert tomllib.loads(printed) == {"exclude": ["/old"], "words": ["recieve"]}
    assert {p.name: p.read_text() for p in tmp_path.glob("*.toml")} == {name: own}
