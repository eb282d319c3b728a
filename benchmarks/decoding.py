"""Measure the decoder beside symspellpy.

python benchmarks/decoding.py ../shared errors   # needs Tesseract
python benchmarks/decoding.py ../shared times

Errors are in words, by edit distance, with case and punctuation aside. Times in this process are
CPU time, and no text is corrected twice.
"""

import random
import re
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from importlib.resources import files
from pathlib import Path
from typing import TypeVar

from rapidfuzz.distance import Levenshtein
from symspellpy import SymSpell, Verbosity
from timing import measure

from spellfix import Checker
from spellfix.train.corpus import HELD_OUT_CHARACTERS, read_text
from spellfix.train.ocr import pages, read_back

# No model has seen the ends of these files, and the scan channel has not seen these fonts.
SOURCES = "blog_grunewald", "blog_krycho", "speech_au_pm", "stories_pratham", "handbook_18f"
FONTS = "DejaVuSans.ttf", "NimbusSans-Regular.otf", "C059-Italic.otf", "NimbusRoman-Regular.otf"
SENTENCES, PAGES = 100, 12  # from each source
NAMES = 100_000  # in the catalogue
SYLLABLES = "ax bel cor dex el fi gro hy ix jo ka lum mo nov or pix qua ro sol tek ul vi wav zen"
GOODS = "kettle lamp drill tent boots desk chair mouse router blender pan rug fan bike mug"

T = TypeVar("T")
Pairs = list[tuple[str, str]]  # as typed, and as intended
Corrector = Callable[[list[str]], Iterable[str]]


def words(text: str) -> list[str]:
    return re.findall(r"\w+", re.sub("['’]", "", text.lower()))


def compare(title: str, pairs: Pairs, correctors: dict[str, Corrector]) -> None:
    typed, intended = [pair[0] for pair in pairs], [words(pair[1]) for pair in pairs]
    size = sum(map(len, intended))
    print(f"{title}: {len(pairs):,} texts, {size:,} words")
    for name, correct in {"as given": list, **correctors}.items():
        wrong = sum(map(Levenshtein.distance, map(words, correct(typed)), intended))
        print(f"  {name:<36}{100 * wrong / size:6.2f}% wrong", flush=True)


def symspell() -> SymSpell:
    speller, data = SymSpell(2, 7), files("symspellpy")
    speller.load_dictionary(str(data / "frequency_dictionary_en_82_765.txt"), 0, 1)
    speller.load_bigram_dictionary(str(data / "frequency_bigramdictionary_en_243_342.txt"), 0, 2)
    return speller


def compound(peer: SymSpell) -> Corrector:
    return lambda texts: [peer.lookup_compound(t, 2, ignore_non_words=True)[0].term for t in texts]


def segmented(peer: SymSpell, distance: int) -> Corrector:
    return lambda texts: [peer.word_segmentation(t, distance).corrected_string for t in texts]


def held_out(shared: Path) -> list[list[str]]:
    """Return the paragraphs of each source that no model has seen."""
    texts = (read_text(shared / f"corpus/{name}.txt.xz") for name in SOURCES)
    return [text[-HELD_OUT_CHARACTERS // 4 :].splitlines()[1:] for text in texts]


def without_spaces(shared: Path) -> Pairs:
    plain = re.compile(r"(?:^|(?<=\. ))[A-Z][A-Za-z ]{30,150}(?=\.)", re.MULTILINE)
    found = (plain.findall("\n".join(paragraphs))[:SENTENCES] for paragraphs in held_out(shared))
    return [(each.lower().replace(" ", ""), each.lower()) for some in found for each in some]


def labelled(shared: Path, name: str) -> Pairs:
    rows = (shared / f"errors/pairs/{name}.tsv").read_text("utf-8").strip("\n").split("\n")
    return [(typed, intended) for typed, intended in (row.split("\t") for row in rows)]


def errors(shared: Path) -> None:
    peer, query, scan = symspell(), Checker(profile="query"), Checker(profile="scan")
    compare(
        "Sentences without spaces",
        without_spaces(shared),
        {
            "symspellpy, word_segmentation(0)": segmented(peer, 0),
            "symspellpy, word_segmentation(1)": segmented(peer, 1),
            "spellfix, query": query.correct_many,
            "spellfix, scan": scan.correct_many,
            "spellfix, prose": Checker().correct_many,
        },
    )
    compare(
        "Queries, half of them with a typo",
        labelled(shared, "queries"),
        {"symspellpy, lookup_compound": compound(peer), "spellfix, query": query.correct_many},
    )
    printed = [page for paragraphs in held_out(shared) for page in pages(paragraphs)[:PAGES]]
    compare(
        "Pages read by Tesseract",
        [(read_back(page, seed, FONTS), " ".join(page)) for seed, page in enumerate(printed, 9000)],
        {"symspellpy, lookup_compound": compound(peer), "spellfix, scan": scan.correct_many},
    )


def timed(title: str, work: Callable[[], T], count: int = 1) -> T:
    start = time.process_time()
    result = work()
    print(f"  {title:<44}{1000 * (time.process_time() - start) / count:9.2f} ms", flush=True)
    return result


def time_each(texts: list[str], checker: Checker, name: str, peer: Corrector) -> None:
    """Time the first tenth of the texts one at a time, and the rest together."""
    few, many = texts[: len(texts) // 10], texts[len(texts) // 10 :]
    timed("spellfix, correct, a text", lambda: [*map(checker.correct, few)], len(few))
    timed("spellfix, correct_many, a text", lambda: [*checker.correct_many(many)], len(many))
    timed(f"symspellpy, {name}, a text", lambda: peer(many), len(many))


def time_command(title: str, lines: list[str], *options: str | Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "lines.txt")).write_text("\n".join(lines), "utf-8")
        command = sys.executable, "-m", "spellfix", "correct", "--lines", *options, path
        seconds = measure(command).seconds
    print(f"  {f'spellfix correct, {title}':<44}{1000 * seconds:9.2f} ms", flush=True)


def started(profile: str, names: Iterable[str] = ()) -> Checker:
    checker = Checker(profile=profile, words=names)
    checker.correct("we recieve a parcell")
    return checker


def products() -> tuple[list[str], list[str]]:
    """Return made-up names, and some queries for them that have lost a letter."""
    draw, syllables, goods = random.Random(0), SYLLABLES.split(), GOODS.split()
    names = [
        " ".join(
            [*("".join(draw.sample(syllables, n)).title() for n in (2, 4)), draw.choice(goods)]
        )
        for _ in range(NAMES)
    ]
    lost = [(name.lower(), draw.randrange(len(name))) for name in names[:1000]]
    return names, [name[:at] + name[at + 1 :] for name, at in lost]


def times(shared: Path) -> None:
    queries = [typed for typed, _ in labelled(shared, "queries")]
    random.Random(0).shuffle(queries)
    print("Queries")
    query = timed("spellfix, loading and one query", lambda: started("query"))
    peer = timed("symspellpy, loading", symspell)
    time_each(queries[:2000], query, "lookup_compound", compound(peer))
    lone = [max(typed.split(), key=len) for typed in queries[2000:2100]]
    timed("spellfix, suggest, a word", lambda: [*map(query.suggest, lone)], len(lone))
    timed("symspellpy, lookup, a word", lambda: [peer.lookup(w, Verbosity.ALL) for w in lone], 100)
    time_command("one line", queries[:1], "--profile", "query")
    time_command("1,000 lines", queries[:1000], "--profile", "query")

    print("Lines of scanned papers")
    lines = [typed for typed, _ in labelled(shared, "spaces")][:200]
    time_each(lines, started("scan"), "lookup_compound", compound(peer))
    time_command("200 lines", lines, "--profile", "scan")

    print("Sentences without spaces")
    runs = [typed for typed, _ in without_spaces(shared)][::2]
    time_each(runs, query, "word_segmentation(0)", segmented(peer, 0))

    print(f"Queries for {NAMES:,} products")
    names, queries = products()
    shop = timed("spellfix, loading and one query", lambda: started("query", names))
    terms = " ".join(names).lower().split()
    timed(
        "symspellpy, adding them", lambda: [peer.create_dictionary_entry(t, 10**6) for t in terms]
    )
    time_each(queries, shop, "lookup_compound", compound(peer))


if __name__ == "__main__":
    {"errors": errors, "times": times}[sys.argv[2]](Path(sys.argv[1]))
