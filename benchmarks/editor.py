"""Time the terminal editor and the language server, each beside a baseline in the same run.

    python benchmarks/editor.py ../shared

Each session is a fresh process, timed from before its start. What any editor must do is compared
with a bare Textual TextArea, and checking is compared with `spellfix check` of the same file.
"""

import asyncio
import json
import lzma
import os
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from time import perf_counter

from timing import measure

NOVEL, MANUAL, NOTE = 1_000_000, 200_000, 2000  # characters
SIZE = 120, 40  # of the terminal, which is wide enough for the list of findings
# The first line is typed on. Three findings follow it, on the first screen.
OPENING = "\n\nWe recieve a letter. It is definately a seperate one.\n\n"
WORDS = "Then ", "again ", "today "  # Each is typed in a burst, and checked in the pause after it.
FIXES = 3

# Each figure, with its baseline.
FIGURES = {
    "editor: first underline": "TextArea: first screen",
    "editor: whole file checked": "check",
    "editor: a key": "TextArea: a key",
    "editor: next finding": "TextArea: a key",
    "editor: take a fix": "TextArea: a key",
    "editor: recheck": "check",
    "editor: save": "check",
    "server: first diagnostics": "check",
    "server: whole file checked": "check",
    "server: recheck": "check",
    "server: code actions": "check",
}


def tail(shared: Path, name: str, size: int) -> str:
    """Return so many characters from the end of a file of the corpus."""
    text = lzma.decompress((shared / f"corpus/{name}.txt.xz").read_bytes()).decode()
    return text[-size:].replace("\n", "\n\n")[:size]


def texts(shared: Path) -> dict[str, str]:
    essays = (shared / "errors/dev/jfleg-dev.jsonl").read_bytes().splitlines()
    return {
        "note.md": tail(shared, "blog_balter", NOTE),
        "essays.txt": "\n\n".join(json.loads(record)["text"] for record in essays),
        "manual.md": tail(shared, "docs_django", MANUAL),
        "novel.txt": tail(shared, "fiction_standardebooks", NOVEL),
    }


async def until(holds) -> None:
    while not holds():
        await asyncio.sleep(0.002)


async def drawn(app, holds) -> float:
    """Return the time of the first frame that is drawn once a condition holds."""
    frame = asyncio.get_running_loop().create_future()
    app.post_display_hook = lambda: frame.done() or (holds() and frame.set_result(perf_counter()))
    return await frame


async def press(app, key: str, state) -> float:
    """Return the time from a key to the frame that shows a change in `state`."""
    from textual.events import Key

    await asyncio.sleep(0.06)
    start, before = perf_counter(), state()
    app.post_message(Key(key, key if len(key) == 1 else None))
    return await drawn(app, lambda: state() != before) - start


async def typed(app, word: str) -> list[float]:
    return [await press(app, key, lambda: app.focused.cursor_location) for key in word]


async def text_area(path: Path, start: float) -> dict[str, list[float]]:
    from textual.app import App
    from textual.widgets import TextArea

    class Bare(App):
        def compose(self):
            yield TextArea(path.read_text("utf-8"))

    first = asyncio.create_task(drawn(app := Bare(), lambda: app.focused))
    async with app.run_test(size=SIZE):
        return {"first screen": [await first - start], "a key": await typed(app, "".join(WORDS))}


async def editor(path: Path, start: float) -> dict[str, list[float]]:
    """A recheck is timed from the end of the pause that starts it."""
    from spellfix.cli.terminal import importing

    with importing():  # as the command does
        from spellfix.editing.proofreader import QUIET
        from spellfix.project.workspace import Options
        from spellfix.tui.app import SpellfixApp

    async def rechecked(last_key: float) -> None:
        paused = perf_counter() - last_key + QUIET
        await until(lambda: document.is_up_to_date)
        times["recheck"].append(perf_counter() - paused)

    times = defaultdict(list)
    app = SpellfixApp([str(path)], Options())
    first = asyncio.create_task(drawn(app, lambda: len(app.page.document.marks)))
    async with app.run_test(size=SIZE):
        document, area = app.page.document, app.page.editor
        times["first underline"] = [await first - start]
        await until(lambda: document.is_up_to_date)
        times["whole file checked"] = [perf_counter() - start]
        for word in WORDS if document.takes_typing else ():
            times["a key"] += await typed(app, word)
            await rechecked(times["a key"][-1])
        for _ in range(FIXES):
            times["next finding"].append(await press(app, "ctrl+n", lambda: area.cursor))
            times["take a fix"].append(await press(app, "ctrl+t", lambda: document.revision))
            await rechecked(times["take a fix"][-1])
        times["save"] = [await press(app, "ctrl+s", lambda: document.is_modified)]
    return times


class Client:
    """Speaks to a language server, and adds as little time of its own as it can."""

    def __init__(self) -> None:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.server = subprocess.Popen(["spellfix", "lsp"], **pipes)

    def tell(self, method: str, params: dict | None, **more: int) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def wait_for(self, is_wanted) -> None:
        while True:
            headers = b"".join(iter(self.server.stdout.readline, b"\r\n"))
            if is_wanted(json.loads(self.server.stdout.read(int(headers.split()[1])))):
                return

    def ask(self, method: str, params: dict | None) -> None:
        self.tell(method, params, id=1)
        self.wait_for(lambda message: "id" in message)


async def server(path: Path, start: float) -> dict[str, list[float]]:
    """A request to fix all is answered when the whole file has been checked."""

    def at(line: int, character: int) -> dict:
        return {edge: {"line": line, "character": character} for edge in ("start", "end")}

    def ask_for_actions(**context) -> None:
        params = {"textDocument": document, "context": {"diagnostics": [], **context}}
        client.ask("textDocument/codeAction", params | {"range": at(2, 5)})

    def wait_for_diagnostics() -> None:
        client.wait_for(lambda m: m.get("params", {}).get("version") == document["version"])

    client, document = Client(), {"uri": path.as_uri(), "version": 0}
    client.ask("initialize", {"capabilities": {}})
    opened = document | {"languageId": "", "text": path.read_text("utf-8")}
    client.tell("textDocument/didOpen", {"textDocument": opened})
    wait_for_diagnostics()
    times = {"first diagnostics": [perf_counter() - start], "recheck": [], "code actions": []}
    ask_for_actions(only=["source.fixAll"])
    times["whole file checked"] = [perf_counter() - start]
    from spellfix.editing.proofreader import QUIET  # This import is no part of the server's start.

    for word in WORDS:
        document["version"] += 1
        paused, changes = perf_counter() + QUIET, [{"range": at(0, 0), "text": word}]
        client.tell("textDocument/didChange", {"textDocument": document, "contentChanges": changes})
        wait_for_diagnostics()
        times["recheck"].append((asked := perf_counter()) - paused)
        ask_for_actions()
        times["code actions"].append(perf_counter() - asked)
    client.ask("shutdown", None)
    client.tell("exit", None)
    client.server.wait()
    return times


SESSIONS = {"TextArea": text_area, "server": server, "editor": editor}  # The last changes the file.


def session(name: str, path: Path) -> dict[str, float]:
    """Run a session in a fresh process, and return the median of each of its figures."""
    command = sys.executable, __file__, name, path, str(perf_counter())
    folders = dict.fromkeys(("XDG_STATE_HOME", "XDG_CONFIG_HOME"), str(path.parent))
    times = json.loads(subprocess.check_output(command, env=os.environ | folders))
    return {f"{name}: {figure}": statistics.median(times[figure]) for figure in times}


def timed(path: Path) -> dict[str, float]:
    seconds = {"check": measure(["spellfix", "check", "--no-cache", "-j", "1", path]).seconds}
    for name in SESSIONS:
        seconds |= session(name, path)
    return seconds


def main(shared: Path) -> None:
    columns = {}
    with tempfile.TemporaryDirectory() as folder:
        for name, text in texts(shared).items():
            (path := Path(folder, name)).write_text(OPENING + text, "utf-8")
            columns[name] = timed(path)
    print(f"{'milliseconds, and × the baseline':<34}", *(f"{name:>15}" for name in columns))
    for baseline in dict.fromkeys(FIGURES.values()):
        print(f"{baseline:<34}", *(f"{1000 * c[baseline]:8.0f}{'':7}" for c in columns.values()))
        for figure in (figure for figure in FIGURES if FIGURES[figure] == baseline):
            cells = ((1000 * c[figure], c[figure] / c[baseline]) for c in columns.values())
            print(f"  {figure:<32}", *("{:8.0f} {:5.2f}×".format(*cell) for cell in cells))


if __name__ == "__main__":
    if sys.argv[1] in SESSIONS:
        print(json.dumps(asyncio.run(SESSIONS[sys.argv[1]](Path(sys.argv[2]), float(sys.argv[3])))))
    else:
        main(Path(sys.argv[1]))
