"""Measure the decoder beside symspellpy, and on Tesseract's reading of poor images.

python benchmarks/decoding.py ../shared

Errors are in words, by edit distance, with case and punctuation aside. Speeds are in CPU time.
"""

import re
import sys
import time
from collections.abc import Callable, Iterable
from importlib.resources import files
from pathlib import Path

from rapidfuzz.distance import Levenshtein
from symspellpy import SymSpell

from spellfix import Checker
from spellfix.train.corpus import HELD_OUT_CHARACTERS, read_text
from spellfix.train.ocr import pages, read_back

# No model has seen the ends of these files, and the scan channel has not seen these fonts.
SOURCES = "blog_grunewald", "blog_krycho", "speech_au_pm", "stories_pratham", "handbook_18f"
FONTS = "DejaVuSans.ttf", "NimbusSans-Regular.otf", "C059-Italic.otf", "NimbusRoman-Regular.otf"
SENTENCES, PAGES = 100, 12  # from each source

Corrector = Callable[[list[str]], Iterable[str]]


def words(text: str) -> list[str]:
    return re.findall(r"\w+", re.sub("['’]", "", text.lower()))


def compare(title: str, pairs: list[tuple[str, str]], correctors: dict[str, Corrector]) -> None:
    typed, intended = [pair[0] for pair in pairs], [words(pair[1]) for pair in pairs]
    size = sum(map(len, intended))
    print(f"{title}: {len(pairs):,} texts, {size:,} words")
    for name, correct in {"as given": list, **correctors}.items():
        start = time.process_time()
        answers = list(correct(typed))
        speed = "" if correct is list else f"{size / (time.process_time() - start):9,.0f} words/s"
        errors = sum(map(Levenshtein.distance, map(words, answers), intended))
        print(f"  {name:<36}{100 * errors / size:6.2f}% wrong{speed}", flush=True)


def symspell() -> SymSpell:
    speller, data = SymSpell(2, 7), files("symspellpy")
    speller.load_dictionary(str(data / "frequency_dictionary_en_82_765.txt"), 0, 1)
    speller.load_bigram_dictionary(str(data / "frequency_bigramdictionary_en_243_342.txt"), 0, 2)
    return speller


def main(shared: Path) -> None:
    ends = (
        read_text(shared / f"corpus/{name}.txt.xz")[-HELD_OUT_CHARACTERS // 4 :] for name in SOURCES
    )
    paragraphs = [end.splitlines()[1:] for end in ends]
    peer, query, scan = symspell(), Checker(profile="query"), Checker(profile="scan")

    def compound(texts: list[str]) -> list[str]:
        return [peer.lookup_compound(text, 2, ignore_non_words=True)[0].term for text in texts]

    def segmented(distance: int) -> Corrector:
        return lambda texts: [peer.word_segmentation(t, distance).corrected_string for t in texts]

    plain = re.compile(r"(?:^|(?<=\. ))[A-Z][A-Za-z ]{30,150}(?=\.)", re.MULTILINE)
    sentences = [
        s.lower() for some in paragraphs for s in plain.findall("\n".join(some))[:SENTENCES]
    ]
    compare(
        "Sentences without spaces",
        [(sentence.replace(" ", ""), sentence) for sentence in sentences],
        {
            "symspellpy, word_segmentation(0)": segmented(0),
            "symspellpy, word_segmentation(1)": segmented(1),
            "spellfix, query": query.correct_many,
            "spellfix, scan": scan.correct_many,
            "spellfix, prose": Checker().correct_many,
        },
    )
    rows = (shared / "errors/pairs/queries.tsv").read_text("utf-8").strip("\n").split("\n")
    compare(
        "Queries, half of them with a typo",
        [(typed, intended) for typed, intended in (row.split("\t") for row in rows)],
        {"symspellpy, lookup_compound": compound, "spellfix, query": query.correct_many},
    )
    printed = [page for some in paragraphs for page in pages(some)[:PAGES]]
    compare(
        "Pages read by Tesseract",
        [(read_back(page, seed, FONTS), " ".join(page)) for seed, page in enumerate(printed, 9000)],
        {"symspellpy, lookup_compound": compound, "spellfix, scan": scan.correct_many},
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
