import json
import lzma
import os
import subprocess
import sys
from random import Random

import pytest

from spellfix import Checker

pytest.importorskip("lightgbm", reason="needs the train extra")

SLOTS = [
    ["The", "Our", "Their"],
    ["teacher", "farmer", "neighbour", "daughter", "captain"],
    ["painted", "carried", "received", "dropped", "wanted"],
    ["their", "another", "the"],
    ["basket", "letter", "window", "picture", "bottle"],
    ["there", "today", "in London", "from home", "without help"],
]


def test_one_command_builds_a_working_model_and_the_same_one_each_time(tmp_path):
    random = Random(0)
    lines = (" ".join(map(random.choice, SLOTS)) + ".\n" for _ in range(4000))
    (tmp_path / "text.txt").write_text("".join(lines))
    words = {w if w == "London" else w.lower() for s in SLOTS for p in s for w in p.split()}
    scowl = "".join(f"{word}\t10\tgu\n" for word in sorted(words))
    lists = tmp_path / "lists"
    lists.mkdir()
    (lists / "scowl.tsv.xz").write_bytes(lzma.compress(scowl.encode()))
    for name in "software", "companies", "offensive", "inoffensive":
        (lists / f"{name}.txt").touch()
    for name in "science", "names":
        (lists / f"{name}.txt.xz").write_bytes(lzma.compress(b""))
    (lists / "confusions.txt").write_text("their there\n")
    error = {"start": 4, "end": 9, "fix": "farmer", "kind": "nonword"}
    record = {"text": "The farmr wanted help.", "errors": [error], "ignore": []}
    records = record, record | {"source": "our/two"}
    (tmp_path / "errors.jsonl").write_text("\n".join(map(json.dumps, records)))

    (tmp_path / "short.txt").write_text("Our farmer wanted help.\n")  # too short to hold any out
    (projects := tmp_path / "projects").mkdir()
    for name in "one", "two":
        (projects / f"our+{name}.txt").write_text("Dropped the `frob` today.\n\nWanted there.\n")

    build = [sys.executable, "-m", "spellfix.train", tmp_path, projects, tmp_path, lists, "-o"]
    runs = [
        subprocess.Popen([*build, tmp_path / seed], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    ]
    assert [run.wait() for run in runs] == [0, 0]
    first, second = ({p.name: p.read_bytes() for p in (tmp_path / s).iterdir()} for s in "12")
    assert first == second
    corrected = Checker(model=tmp_path / "1").correct("Our techer painted there window today.")
    assert corrected == "Our teacher painted their window today."
