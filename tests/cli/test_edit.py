import os
import select
import signal
import subprocess
from contextlib import suppress

import pyte
import pytest

from spellfix.editing.drafts import drafts_folder

pty, termios = pytest.importorskip("pty"), pytest.importorskip("termios")


class Terminal:
    """The installed command in a pseudo-terminal, with an emulator to read the screen."""

    def __init__(self, command, cwd):
        self.port, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, (24, 80))
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
        env = os.environ | {"TERM": "xterm", "PYTHONUTF8": "1", "COLUMNS": "80", "LINES": "24"}
        self.process = subprocess.Popen(command, cwd=cwd, env=env, **streams)
        os.close(theirs)
        self._screen = pyte.Screen(80, 24)
        self._stream = pyte.ByteStream(self._screen)

    def send(self, keys, then):
        """Type, and wait until the screen shows a text or a function holds."""
        os.write(self.port, keys.encode())
        for _ in range(2000):
            shown = "\n".join(self._screen.display)
            if then() if callable(then) else then in shown:
                return
            if select.select([self.port], [], [], 0.02)[0]:
                with suppress(OSError):
                    self._stream.feed(os.read(self.port, 1 << 16))
        pytest.fail(f"{then!r} is not on the screen:\n{shown}")

    def has_ended(self):
        with suppress(subprocess.TimeoutExpired):
            return self.process.wait(0.02) is not None


@pytest.fixture
def edit(command, tmp_path):
    started = []

    def edit(*args):
        started.append(Terminal([command, "edit", *args], tmp_path))
        return started[-1]

    yield edit
    for terminal in started:
        terminal.process.kill()
        terminal.process.wait()
        os.close(terminal.port)


def test_a_folder_is_reviewed_in_a_real_terminal(edit, write, tmp_path):
    write({"a.md": "All is well.\r\n", "b.md": "We recieve it.\r\n"})
    terminal = edit(".")
    terminal.send("", then="1  receive")
    terminal.send("1", then="Reviewed")
    terminal.send("\r", then=terminal.has_ended)
    assert (terminal.process.returncode, (tmp_path / "b.md").read_bytes()) == (
        0,
        b"We receive it.\r\n",
    )


@pytest.mark.parametrize("death", [signal.SIGKILL, signal.SIGHUP])
def test_unsaved_text_comes_back_after_a_kill(edit, write, tmp_path, death):
    write({"a.txt": "old\n"})
    terminal = edit("a.txt")
    terminal.send("", then="No findings")
    terminal.send("so ", then="so old")
    if death == signal.SIGKILL:
        terminal.send(
            "", then=lambda: any("so old" in p.read_text() for p in drafts_folder().glob("*.json"))
        )
    terminal.process.send_signal(death)
    terminal.send("", then=terminal.has_ended)
    terminal = edit("a.txt")
    terminal.send("", then="Recover?")
    terminal.send("r", then="so old")
    terminal.send("\x13\x11", then=terminal.has_ended)
    assert ((tmp_path / "a.txt").read_text(), list(drafts_folder().iterdir())) == ("so old\n", [])


def test_keys_that_come_in_one_burst_go_where_they_were_meant(edit, write, tmp_path):
    write({"a.txt": "Keep them apart."})
    terminal = edit("a.txt")
    terminal.send("", then="No findings")
    terminal.send("ac\x1b[Db\x0f\x15b.txt\r\x06them\r", then="1 of 1")
    assert (tmp_path / "b.txt").read_text() == "abcKeep them apart."
    terminal.send("", then="abcKeep them apart.")


def test_a_binary_file_is_refused_before_the_screen_is_taken(edit, write):
    write({"a.txt": bytes(range(256))})
    terminal = edit("a.txt")
    terminal.send("", then="spellfix: a.txt: not text")
    assert terminal.process.wait() == 2


def test_without_a_terminal_it_says_so(run):
    done = run("edit", "a.txt")
    assert (done.returncode, "needs a terminal" in done.stderr) == (2, True)


def test_with_no_file_a_page_is_kept_through_a_kill_and_copied_on_leaving(edit, monkeypatch):
    for name in "DISPLAY", "WAYLAND_DISPLAY":
        monkeypatch.delenv(name, raising=False)
    terminal = edit()
    terminal.send("", then="Untitled")
    terminal.send("Dear Sam", then="Dear Sam")
    terminal.process.send_signal(signal.SIGHUP)
    terminal.send("", then=terminal.has_ended)
    terminal = edit()
    terminal.send("", then="Recover?")
    terminal.send("r", then="Dear Sam")
    terminal.send("\x11", then="Keep it?")
    terminal.send("c", then=terminal.has_ended)
    assert (terminal.process.returncode, list(drafts_folder().iterdir())) == (0, [])
