import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

import spellfix

LETTER = "The children were definately on the bus.\n"
CAFE = "It’s a naïve café.\r\nWe recieve “guests” there.\r\n"


def records(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def on_terminal(command, *args, **env):
    """All that the command writes when both its outputs are a terminal."""
    pty, termios = pytest.importorskip("pty"), pytest.importorskip("termios")
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    env = os.environ | {"TERM": "xterm", "NO_COLOR": ""} | env
    shown = b""
    with subprocess.Popen([command, *args], stdout=theirs, stderr=theirs, env=env):
        os.close(theirs)
        with suppress(OSError):
            while chunk := os.read(ours, 4096):
                shown += chunk
    os.close(ours)
    return shown.decode()


def test_a_finding_is_shown_under_its_line(run, tmp_path):
    (tmp_path / "letter.txt").write_text(LETTER)
    done = run("check", "letter.txt")
    assert (done.returncode, done.stderr) == (1, "")
    assert re.sub(r" \(.*\)", "", done.stdout) == (  # Other suggestions are in brackets.
        "letter.txt:1:19: definately → definitely\n"
        "  The children were definately on the bus.\n"
        "                    ^^^^^^^^^^\n"
    )


def test_carets_line_up_after_wide_and_combining_characters(run):
    done = run("check", "-", stdin="\t日本 cafe\u0301\twe recieve it".encode())
    assert done.stdout.splitlines()[2] == " " * 15 + "^^^^^^^"


@pytest.mark.parametrize("content", [b"", b"\n", b"All is well.\n", b"\xef\xbb\xbf"])
def test_a_clean_file_is_silent(run, content):
    done = run("check", "-", stdin=content)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_json_is_the_same_in_every_encoding(run, tmp_path, encoding):
    (tmp_path / "a.txt").write_bytes(CAFE.encode(encoding))
    (record,) = records(run("check", "--format", "jsonl", "a.txt"))
    best = record.pop("suggestions")[0]
    assert (best.keys(), best["text"]) == ({"text", "probability"}, "receive")
    assert 0.9 < record.pop("confidence") <= 1
    assert isinstance(record.pop("autofix"), bool)
    place = {"path": "a.txt", "line": 2, "column": 4, "start": 23, "end": 30}
    assert record == place | {"text": "recieve", "kind": "nonword"}


def test_each_bad_file_gets_one_line_and_the_rest_are_checked(run, tmp_path):
    (tmp_path / "binary.txt").write_bytes(bytes(range(256)) * 9)
    (tmp_path / "letter.txt").write_text(LETTER)
    with (tmp_path / "huge.txt").open("wb") as huge:
        huge.truncate(201_000_000)
    done = run("check", "missing.txt", "binary.txt", "huge.txt", "letter.txt")
    assert done.returncode == 2
    missing, binary, huge = done.stderr.splitlines()
    assert missing == "spellfix: missing.txt: No such file or directory"
    assert binary.startswith("spellfix: binary.txt: not text")
    assert huge == "spellfix: huge.txt: larger than the limit of 200 MB"
    assert "definately → definitely" in done.stdout


def test_a_damaged_model_gets_one_line(run, tmp_path):
    shutil.copytree(Path(spellfix.__file__).parent, tmp_path / "lib/spellfix")
    os.truncate(tmp_path / "lib/spellfix/data/language.bin", 1_000_000)
    done = run("check", "-", stdin=LETTER.encode(), PYTHONPATH=str(tmp_path / "lib"))
    assert (done.returncode, done.stdout) == (2, "")
    (line,) = done.stderr.splitlines()
    assert "language.bin: this model file is damaged" in line


def test_a_threshold_of_zero_lists_every_unknown_word(run):
    text = b"We thank Priya Raghunathan for the figures."
    assert "Raghunathan" in run("check", "-", "--min-confidence", "0", stdin=text).stdout
    assert run("check", "-", "--min-confidence", "nan").returncode == 2


def test_control_characters_never_reach_the_terminal(run, tmp_path):
    (tmp_path / "a\x1b[2J.txt").write_text("\x1b]0;x\x07 We recieve it \u202e now.", "utf-8")
    done = run("check", "a\x1b[2J.txt", "b\x1b[2J.txt")
    assert "recieve → receive" in done.stdout
    assert not {"\x1b", "\x07", "\u202e"} & set(done.stdout + done.stderr)


def test_a_very_long_line_is_shown_in_part(run):
    done = run("check", "-", stdin=b"All is well. " * 20_000 + b"We recieve it. " + b"Yes. " * 99)
    assert "-:1:260004: recieve" in done.stdout
    assert len(done.stdout) < 400


def test_an_ascii_terminal_still_gets_the_findings(run):
    done = run("check", "-", stdin=CAFE.encode(), PYTHONIOENCODING="ascii")
    assert (done.returncode, "receive" in done.stdout) == (1, True)


def test_colour_is_for_terminals_that_want_it(command, tmp_path):
    (tmp_path / "a.txt").write_text(LETTER)
    assert "\x1b[31m" in on_terminal(command, "check", tmp_path / "a.txt")
    assert "\x1b" not in on_terminal(command, "check", tmp_path / "a.txt", NO_COLOR="1")


def test_long_work_shows_progress_only_on_a_terminal(command, run, tmp_path):
    (tmp_path / "a.txt").write_text("All is well.\n\n" * 40_000)
    assert "%|" in on_terminal(command, "check", tmp_path / "a.txt")
    assert run("check", "a.txt").stderr == ""


def test_a_closed_pipe_is_no_error(command, tmp_path):
    (tmp_path / "a.txt").write_text(LETTER * 3000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([command, "check", tmp_path / "a.txt"], **pipes) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 1


def test_checking_imports_nothing_heavy():
    script = "import sys, spellfix.cli; spellfix.check('teh'); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "spellfix.checker" in loaded
    assert not loaded & {"textual", "pygls", "torch", "lightgbm", "tqdm", "spellfix.train"}
    assert not loaded & {"filelock", "pathspec", "pygments", "pyromark", "rignore"}


@pytest.mark.parametrize(
    "args",
    [["check"], ["fix"], ["check", "--format", "jsonl"], ["check", "--format", "sarif"]],
    ids=" ".join,
)
def test_no_name_or_text_becomes_a_command_to_a_ci_runner(run, write, args):
    commands = (
        "::error::",
        "\u3000 ::add-mask::",
        "##[error]",
        "##vso[task.complete]",
        "##teamcity[a]",
    )
    for text in commands:
        write({f"{text}.txt": f"{text} We recieve it.", f"a\n{text}.txt": f"We recieve it. {text}"})
        write({f"{text}.csv": "", f"{text}.ipynb": "{"})
    done, wrong = run(*args, "-v", "."), run(*args, ".", "-x\n::error::")
    assert done.stdout.count("recieve") >= 2 * len(commands)
    for line in (done.stdout + done.stderr + wrong.stderr).splitlines():
        assert not line.lstrip().startswith("::")
        assert not re.search(r"##\w*\[", line)
