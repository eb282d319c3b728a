"""Time `check`, `fix` and the editor on a long .docx, beside a check of its plain text.

    python benchmarks/office.py ../shared

Each paragraph of a "plain" document is one run, as a converter writes it. An "edited" one is as
Word leaves a manuscript that was often revised: a run for every few words, some of them cutting a
word in two, each with a revision id and its own font, size and language.
"""

import shutil
import statistics
import sys
import tempfile
from pathlib import Path
from random import Random

import docx
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Pt
from editor import OPENING, session, tail
from timing import measure

SIZE = 900_000  # characters, or about 300 pages
RUN = 60  # characters in a run of an edited document, on average
ROUNDS = 3


def write_docx(path: Path, paragraphs: list[str], is_edited: bool) -> None:
    document, random = docx.Document(), Random(0)
    last = document.add_paragraph()  # Adding at the end would search the whole body each time.
    for text in paragraphs:
        paragraph = last.insert_paragraph_before()
        while text:
            cut = random.randint(1, 2 * RUN) if is_edited else len(text)
            run, text = paragraph.add_run(text[:cut]), text[cut:]
            if is_edited:
                run.font.name, run.font.size = "Times New Roman", Pt(12)
                run.element.set(qn("w:rsidR"), f"00{random.getrandbits(24):06X}")
                run.element.rPr.append(OxmlElement("w:lang", {qn("w:val"): "en-GB"}))
    document.save(str(path))


def timed(command: str, original: Path) -> float:
    """Time a command on one core, with no cache, and on a copy that it may change."""
    copy = shutil.copy(original, original.with_stem("copy"))
    return measure(["spellfix", command, "--no-cache", "-j", "1", copy]).seconds


def main(shared: Path, folder: Path) -> None:
    text = OPENING + tail(shared, "fiction_standardebooks", SIZE)
    paragraphs = [line for line in text.splitlines() if line and line.isprintable()]
    paths = [folder / name for name in ("text.txt", "plain.docx", "edited.docx")]
    paths[0].write_text("\n\n".join(paragraphs), "utf-8")
    for path in paths[1:]:
        write_docx(path, paragraphs, path.stem == "edited")
    cases = [(command, path) for command in ("check", "fix") for path in paths]
    # Each round times every case, so a busy moment slows all alike.
    rounds = [{case: timed(*case) for case in cases} for _ in range(ROUNDS)]
    seconds = {case: statistics.median(each[case] for each in rounds) for case in cases}
    seconds |= {(name, paths[-1]): time for name, time in session("editor", paths[-1]).items()}
    for (name, path), time in seconds.items():
        print(f"{name:<28}{path.name:<12}{time:7.3f} s {time / seconds[cases[0]]:6.2f}×")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))
