import os
import subprocess
import sysconfig
from pathlib import Path

import pytest

from spellfix.model import SHIPPED, Investigator


@pytest.fixture(scope="session")
def investigator():
    return Investigator.load(SHIPPED)


@pytest.fixture(scope="session")
def command():
    return str(Path(sysconfig.get_path("scripts"), "spellfix"))


@pytest.fixture
def run(command, tmp_path):
    """Run the installed command in an empty folder."""

    def run(*args, stdin=b"", **env):
        done = subprocess.run(
            [command, *map(str, args)],
            input=stdin,
            capture_output=True,
            cwd=tmp_path,
            env=os.environ | {"PYTHONUTF8": "1"} | env,
        )
        done.raw = done.stdout
        done.stdout, done.stderr = done.stdout.decode(errors="replace"), done.stderr.decode()
        assert "Traceback" not in done.stderr
        return done

    return run
