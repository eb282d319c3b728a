import os

import pytest

PAGE = "All is well in the garden.\n\n" * 200
# Every process of the run loads this, and then fails on any text that has the word "poison".
SABOTAGE = """
import os
from spellfix.candidates.batch import TokenBatch

def poisoned(self, texts, *rest, original=TokenBatch.__init__):
    if any("poison" in text.text for text in texts):
        {}
    original(self, texts, *rest)

TokenBatch.__init__ = poisoned
"""


@pytest.mark.parametrize(
    ("fault", "jobs", "cause"),
    [
        ("raise RecursionError", 1, "nested too deeply"),
        ("raise MemoryError", 2, "not enough memory"),
        ("raise OSError('odd')", 1, "OSError: odd"),
        ("raise BaseException('panic')", 1, "panic"),
        ("raise ValueError('unpicklable', lambda: 0)", 2, "unpicklable"),
        ("os._exit(9)", 2, "worker was killed"),
    ],
)
def test_whatever_one_file_does_the_others_are_checked(run, write, tmp_path, fault, jobs, cause):
    good = [f"d/{name}.md" for name in "abdeg"]
    write(dict.fromkeys(good, PAGE + "We recieve it every day.\n"))
    write({"d/c.md": PAGE + "It is poison.", "d/f.txt": PAGE * 40 + "It is poison."})
    write({"site/sitecustomize.py": SABOTAGE.format(fault)})
    path = os.pathsep.join([str(tmp_path / "site"), os.environ.get("PYTHONPATH", "")])
    done = run("check", "-j", jobs, "d", PYTHONPATH=path)
    small, large, summary = done.stderr.splitlines()
    assert ("d/c.md" in small, "d/f.txt" in large) == (True, True)
    assert (cause in small, cause in large) == (True, True)
    assert (done.returncode, summary) == (2, "spellfix: checked 5 files, skipped 0, 2 failed")
    assert [line.partition(":")[0] for line in done.stdout.splitlines()[::3]] == good
