import re
import shlex
import subprocess
from pathlib import Path

import pytest

HOOKS = (Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text()
CHECK, FIX, MESSAGE = (shlex.split(entry)[1:] for entry in re.findall("entry: (.*)", HOOKS))
TYPO = "We recieve it every day.\n"


@pytest.fixture
def commit(git, command, write, tmp_path, monkeypatch):
    """Commit through the message hook, typing these lines above git's template."""

    def commit(typed, *options):
        write({".git/typed": typed})
        try:
            git("commit", "--quiet", "--allow-empty", *options)
        except subprocess.CalledProcessError:
            return False
        return True

    hook = f"#!/bin/sh\nexec {shlex.join([command, *MESSAGE])} $1\n"
    write({".git/hooks/commit-msg": hook, "we recieve the file.txt": TYPO})
    (tmp_path / ".git/hooks/commit-msg").chmod(0o755)
    git("add", ".")
    editor = 'f() { cat .git/typed "$1" > .git/both; mv .git/both "$1"; }; f'
    monkeypatch.setenv("GIT_EDITOR", editor)
    return commit


@pytest.mark.parametrize("entry", [CHECK, FIX])
def test_a_staged_name_may_start_with_a_dash(run, write, entry):
    names = ["-notes.md", "a.md", "--word-list=a.md"]
    write(dict.fromkeys(names, TYPO))
    done = run(*entry, "--dialect", "us", *names)
    assert (done.stdout.count("recieve → receive"), done.stderr) == (3, "")


@pytest.mark.parametrize(("key", "marker"), [("commentChar", ";"), ("commentString", "//")])
def test_comments_are_those_of_gits_settings(git, found, write, key, marker):
    git("config", f"core.{key}", marker)
    write({".git/COMMIT_EDITMSG": f"Add a box\n\n{marker} {TYPO}#12 needs a seperate box.\n"})
    assert found(*MESSAGE[1:], ".git/COMMIT_EDITMSG") == [".git/COMMIT_EDITMSG:seperate"]


@pytest.mark.parametrize("options", [[], ["--verbose"]])
@pytest.mark.parametrize("marker", [";", "auto"])
def test_gits_template_is_not_checked(git, commit, marker, options):
    git("config", "core.commentChar", marker)
    options = [*options, "--edit", "-m", "#12 is done"]  # So "auto" cannot choose "#".
    assert not commit("#13 needs a seperate box.\n", *options)
    assert commit("Add a box\n\n", *options)


@pytest.mark.parametrize("option", ["--fixup=HEAD", "--squash=HEAD"])
def test_a_subject_that_git_quotes_is_not_checked(git, commit, option):
    git("commit", "--quiet", "--no-verify", "-m", TYPO)
    assert commit("", option)


@pytest.mark.parametrize("subject", ["amend! {}", "fixup! squash! {}", 'Revert "{}"'])
def test_the_body_under_such_a_subject_is_checked(found, subject):
    message = subject.format(TYPO.strip()) + "\n\nIt needs a seperate box.\n"
    assert found(*MESSAGE[1:], "-", stdin=message.encode()) == ["-:seperate"]
