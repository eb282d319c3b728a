import os
import pickle
import signal
import subprocess
from contextlib import closing
from functools import partial
from operator import call
from random import Random

import pytest

from spellfix import Checker
from spellfix.errors import WorkerError
from spellfix.pipeline import Pipeline
from spellfix.project.pool import Pool

SENTENCES = ["We recieve it. ", "All is well in the garden. ", "It is a café. ", "So it goes.\n\n"]


def prose(sentences):
    return "".join(Random(sentences).choices(SENTENCES, [1, 30, 30, 30], k=sentences))


def test_two_cores_give_what_one_does(write, run):
    write({f"{n // 20}/{n}.md": prose(300 + n) for n in range(60)})
    write({"1/large.txt": prose(30_000), "1/bad.ipynb": "{", "2/spellfix-words.txt": "recieve"})
    one, two = (run("check", "--no-cache", "--format", "jsonl", "-j", n, ".") for n in (1, 2))
    assert (one.stdout, one.stderr, one.returncode) == (two.stdout, two.stderr, 2)
    assert one.stdout.count("large.txt") == prose(30_000).count("recieve")
    assert "bad.ipynb" in one.stderr
    assert '"2/' not in one.stdout


def test_an_item_goes_to_the_same_worker_every_time():
    with closing(Pool(2)) as pool:
        first, second = (list(pool.map(call, [os.getpid] * 9)) for _ in range(2))
    assert (first, len({os.getpid(), *first})) == (second, 3)


def test_a_worker_tokenizes_no_block_twice(monkeypatch):
    def pickled_map(function, items):
        return (pickle.loads(pickle.dumps(function))(item) for item in items)

    def tokenize(self, proses, offset, tokenize=Pipeline.tokenize):
        offsets.append(offset)
        return tokenize(self, proses, offset)

    offsets, text = [], prose(12_000)
    monkeypatch.setattr(Pipeline, "tokenize", tokenize)
    assert len([*Checker().stream(text, spread=pickled_map)]) == text.count("recieve")
    assert len(offsets) == len(set(offsets)) == 2


def test_a_worker_that_dies_is_an_error_and_no_hang():
    with closing(Pool(2)) as pool, pytest.raises(WorkerError, match="worker was killed"):
        list(pool.map(os._exit, [1, 1]))


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
def test_no_worker_outlives_the_command(write, command, tmp_path, monkeypatch, ending):
    if ending == signal.SIGKILL:  # From Python 3.14, its own tracker says what it then cleans up.
        monkeypatch.setenv("PYTHONWARNINGS", "ignore:resource_tracker")
    write({"large.txt": prose(400_000)})
    pipe = subprocess.PIPE
    arguments = [command, "check", "-j2", "large.txt"]
    with subprocess.Popen(arguments, cwd=tmp_path, stdout=pipe, stderr=pipe) as process:
        process.stdout.readline()
        process.send_signal(ending)
        _, complaints = process.communicate(timeout=60)  # Workers hold the pipes open too.
    assert (complaints, process.returncode) == (b"", 130 if ending == signal.SIGINT else -ending)


@pytest.mark.parametrize("files", [16, 30])
def test_where_workers_cannot_start_the_work_is_done_without(write, command, tmp_path, files):
    write({"a.txt": (text := prose(12_000))})
    script = f"ulimit -n {files}; exec {command} fix --jobs 30 - < a.txt"
    done = subprocess.run(["sh", "-c", script], cwd=tmp_path, capture_output=True, timeout=60)
    assert done.stdout.decode() == text.replace("recieve", "receive") != text


def test_the_tasks_behind_one_that_kills_its_worker_are_still_done():
    with closing(Pool(2)) as pool:
        tasks = partial(os._exit, 1), partial(len, bytes(5_000_000)), partial(divmod, 1, 0)
        fatal, large, faulty = (pool.start(task, turn=0) for task in tasks)
        assert (large(), pool.start(int, turn=0)()) == (5_000_000, 0)
        with pytest.raises(WorkerError):
            fatal()
        with pytest.raises(ZeroDivisionError):
            faulty()
