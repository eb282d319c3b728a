import json
import os
import re
import subprocess
import sysconfig
from pathlib import Path

import pytest

from spellfix import Checker
from spellfix.formats import format_of
from spellfix.lm.hub import locate


@pytest.fixture(scope="session")
def resources():
    return Checker().resources


@pytest.fixture(scope="session")
def command():
    return str(Path(sysconfig.get_path("scripts"), "spellfix"))


@pytest.fixture(scope="session")
def pretrained():
    """The folder of a real, small masked model. It is downloaded once."""
    return locate("distilbert/distilbert-base-uncased", download=True)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test reads or writes the real user's word list, cache or git settings."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HOME", str(home))
    for name in "CONFIG", "CACHE", "DATA", "STATE":
        monkeypatch.setenv(f"XDG_{name}_HOME", str(home / name.lower()))
    return home


@pytest.fixture(
    params=sorted((Path(__file__).parent / "samples").glob("[sC]*")), ids=lambda p: p.name
)
def sample(request):
    """The format and the text of each file in `samples`."""
    path = request.param
    return format_of(path.name) or path.suffix[1:], path.read_text("utf-8")


@pytest.fixture
def write(tmp_path):
    def write(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)

    return write


@pytest.fixture
def git(tmp_path):
    def git(*args, stdin=None, cwd=""):
        user = "-c", "user.name=Tester", "-c", "user.email=tester@example.org"
        subprocess.run(["git", *user, *args], cwd=tmp_path / cwd, input=stdin, check=True)

    git("init", "--quiet")
    return git


@pytest.fixture
def found(run):
    """What `spellfix check` finds, each as "path:text"."""

    def found(*args, **options):
        done = run("check", "--format", "jsonl", *args, **options)
        assert re.fullmatch(r"(spellfix: checked \d+ files?, skipped .*\n)?", done.stderr)
        assert done.returncode < 2
        return [f"{f['path']}:{f['text']}" for f in map(json.loads, done.stdout.splitlines())]

    return found


@pytest.fixture
def run(command, tmp_path):
    """Run the installed command in an empty folder."""

    def run(*args, stdin=b"", cwd="", **env):
        done = subprocess.run(
            [command, *map(str, args)],
            input=stdin,
            capture_output=True,
            cwd=tmp_path / cwd,
            env=os.environ | {"PYTHONUTF8": "1"} | env,
        )
        done.raw = done.stdout
        done.stdout, done.stderr = done.stdout.decode(errors="replace"), done.stderr.decode()
        assert "Traceback" not in done.stderr
        return done

    return run
