"""Time the editor beside a bare Textual TextArea, on a megabyte of fiction, in one run.

    python benchmarks/editor.py ../shared/corpus

Each opening is a fresh process, timed from before its imports.
"""

import asyncio
import json
import lzma
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SIZE = 1_000_000
KEYS = "It was a dark and stormy nihgt, and the rain fell in torrents on the roof. "


def bare(path: str):
    from textual.app import App
    from textual.widgets import TextArea

    class Bare(App):
        def compose(self):
            yield TextArea(Path(path).read_text("utf-8"))

    return Bare(), lambda: True


def ours(path: str):
    from spellfix.project.workspace import Options
    from spellfix.tui.app import SpellfixApp

    app = SpellfixApp([path], Options())
    return app, lambda: any(s.style and s.style.underline for s in app.page.editor.render_line(0))


async def session(name: str, path: str) -> dict[str, float]:
    """A key is timed until it has been drawn. Some pauses are long enough to start a check."""
    start = time.perf_counter()
    app, is_ready = {"bare": bare, "ours": ours}[name](path)
    from textual.events import Key

    async def drawn() -> None:
        done = asyncio.Event()
        app.focused.call_after_refresh(done.set)
        await done.wait()

    async with app.run_test(size=(80, 24)):
        await drawn()
        while not is_ready():
            await asyncio.sleep(0.01)
        opening, keys = time.perf_counter() - start, []
        for character in KEYS:
            await asyncio.sleep(0.3 if character == " " else 0.1)
            start, before = time.perf_counter(), app.focused.cursor_location
            app.post_message(Key(character, character))
            while app.focused.cursor_location == before:
                await asyncio.sleep(0)
            await drawn()
            keys.append(time.perf_counter() - start)
    return {"opening": opening, "mean key": statistics.mean(keys), "slowest key": max(keys)}


def main(corpus: Path) -> None:
    fiction = lzma.decompress((corpus / "fiction_standardebooks.txt.xz").read_bytes()).decode()
    novel = "We recieve a novel.\n\n" + fiction[-SIZE:].replace("\n", "\n\n")[:SIZE]
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "novel.txt")).write_text(novel, "utf-8")
        runs = {"bare": [], "ours": []}
        for name in [*runs] * 3:
            env = os.environ | {"XDG_STATE_HOME": tempfile.mkdtemp(dir=folder)}
            output = subprocess.check_output([sys.executable, __file__, name, path], env=env)
            runs[name].append(json.loads(output))
    for figure in runs["ours"][0]:
        theirs, mine = (statistics.median(run[figure] for run in runs[name]) for name in runs)
        print(f"{figure}: {mine:.3f} s; {mine / theirs:.2f}× a bare TextArea ({theirs:.3f} s)")


if __name__ == "__main__":
    if len(sys.argv) == 3:
        print(json.dumps(asyncio.run(session(*sys.argv[1:]))))
    else:
        main(Path(sys.argv[1]))
