import os
import signal
import subprocess
from random import Random

import pytest

from spellfix.errors import WorkerError
from spellfix.project.workers import Workers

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


def test_a_worker_that_dies_is_an_error_and_no_hang():
    with Workers(2) as workers, pytest.raises(WorkerError, match="worker was killed"):
        list(workers.map(os._exit, [1, 1]))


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


def test_where_no_worker_can_start_the_work_is_done_without(write, command, tmp_path):
    write({"a.txt": (text := prose(12_000))})
    script = f"ulimit -n 40; exec {command} fix --jobs 30 - < a.txt"
    done = subprocess.run(["sh", "-c", script], cwd=tmp_path, capture_output=True, timeout=60)
    assert done.stdout.decode() == text.replace("recieve", "receive") != text
