"""Time the check of a long .docx beside that of its plain text, and at ten times the size.

    python benchmarks/office.py ../shared [FOLDER]

Each paragraph of a "plain" document is one run, as a converter writes it. An "edited" one is as
Word leaves a manuscript after many sessions: a run for every few words, some of them cutting a word
in two, each with a revision id and its own font, size and language. Times are CPU times on one
core, with no cache. Given a folder, it keeps the documents there.
"""

import resource
import statistics
import sys
import tempfile
from multiprocessing import Process
from pathlib import Path
from random import Random

import docx
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Pt
from timing import measure
from workloads import prose

PAGES, WORDS_ON_A_PAGE = 300, 500
RUN = 60  # characters in a run of an edited document, on average
ROUNDS = 5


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


def cost(path: Path) -> tuple[float, float]:
    """Return the CPU seconds and the megabytes that one check takes."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    megabytes = measure(["spellfix", "check", "--no-cache", "-j", "1", path]).megabytes
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, megabytes


def write(shared: Path, folder: Path) -> None:
    long = [p for p in prose(shared / "corpus", 10 * PAGES * WORDS_ON_A_PAGE) if p.isprintable()]
    tenth = [p for at, p in enumerate(long) if at // 50 % 10 == 0]
    for pages, paragraphs in (PAGES, tenth), (10 * PAGES, long):
        (folder / f"{pages}.txt").write_text("\n\n".join(paragraphs) + "\n", "utf-8")
        for kind in "plain", "edited":
            write_docx(folder / f"{pages}-{kind}.docx", paragraphs, kind == "edited")


def main(shared: Path, folder: Path) -> None:
    if not any(folder.glob("*.docx")):
        # A child's peak memory starts from that of its parent, so this one must stay small.
        (writer := Process(target=write, args=(shared, folder))).start()
        writer.join()
    endings = ".txt", "-plain.docx", "-edited.docx"
    costs = {(pages, ending): [] for pages in (PAGES, 10 * PAGES) for ending in endings}
    for _ in range(ROUNDS):  # Each round times every file, so a busy moment slows all alike.
        for (pages, ending), found in costs.items():
            found.append(cost(folder / f"{pages}{ending}"))
    seconds = {key: statistics.median(s for s, _ in found) for key, found in costs.items()}
    print(f"{'file':<18}{'seconds':>8}{'MB':>6}{'× text':>8}{'× a tenth':>11}")
    for (pages, ending), time in seconds.items():
        megabytes = max(megabytes for _, megabytes in costs[pages, ending])
        print(
            f"{f'{pages}{ending}':<18}{time:8.2f}{megabytes:6.0f}"
            f"{time / seconds[pages, '.txt']:8.2f}{time / seconds[PAGES, ending]:11.1f}"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(sys.argv[2] if sys.argv[2:] else scratch))
