"""Write one of each kind of file that users store, and what the release measured with them.

    python write_files.py FOLDER

Run it with the release that is to be recorded, and never again for that release. The folder must
hold a `text.txt`.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import chdir, suppress
from pathlib import Path

from spellfix import lm
from spellfix.editing.drafts import Draft, drafts_folder
from spellfix.files.reading import TextFile
from spellfix.lm.neural import Schedule, Shape, training

SHAPE, SCHEDULE, INTERRUPTED_AT = Shape("lstm", embedding=4, hidden=4), Schedule(epochs=8), 5


def spellfix(*arguments):
    subprocess.run([sys.executable, "-m", "spellfix", *map(str, arguments)], check=True)


def write_models(folder):
    text = (folder / "text.txt").read_text("utf-8")
    for name, pretokenized in ("ngram", False), ("pretokenized", True):
        model = lm.Counted(text, pretokenized=pretokenized).model()
        lm.save(model, folder / f"{name}.lm")
        lm.export(model, folder / f"{name}.arpa.gz")

    def interrupt(status):
        if status.step == INTERRUPTED_AT:
            raise KeyboardInterrupt

    lm.save(training.train(text, SHAPE, SCHEDULE), folder / "lstm.safetensors")
    training.CHECKPOINT_SECONDS = 0
    with suppress(KeyboardInterrupt):
        training.train(text, SHAPE, SCHEDULE, checkpoint=folder / "checkpoint", progress=interrupt)
    perplexities = {
        path.name: lm.evaluate(lm.load(path), text, pretokenized="pretok" in path.name).perplexity
        for path in sorted(folder.iterdir())
        if path.suffix in (".lm", ".gz", ".safetensors")
    }
    (folder / "perplexities.json").write_text(json.dumps(perplexities, indent=2) + "\n")


def write_user_files(folder):
    spellfix("learn", "--personal", folder / "text.txt")
    shutil.copytree("data/spellfix/fields", folder / "fields", copy_function=shutil.copyfile)
    spellfix("words", "add", "Zorblatt", "kubelet", "Zoë")
    shutil.copyfile("spellfix-words.txt", folder / "words.txt")
    Draft("/letter.txt").keep(TextFile("/letter.txt", b"Dear Sam,\n", ""), "Dear Zoë,\r\nHello.")
    shutil.copyfile(*drafts_folder().glob("*.json"), folder / "draft.json")


if __name__ == "__main__":
    target = Path(sys.argv[1]).absolute()
    write_models(target)
    with tempfile.TemporaryDirectory() as home, chdir(home):
        for kind in "config", "cache", "data", "state":
            os.environ[f"XDG_{kind.upper()}_HOME"] = str(Path(home, kind))
        write_user_files(target)
