"""Learn what the scan profile needs: how print is misread, and where marks have spaces."""

import lzma
import string
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein
from tqdm import tqdm

from spellfix import store
from spellfix.arrays import Floats
from spellfix.channel import Channel
from spellfix.decode.spacing import CLASSES, SPACE, classes
from spellfix.text.tokens import is_word
from spellfix.train.channel import Rules, learn_rules
from spellfix.train.corpus import WORKERS, text_files
from spellfix.train.sources import Pair

ALPHABET = "_abcdefghijklmnopqrstuvwxyz0123456789'^$|!.,:;()[]/?"
SAMPLE, PAGES = 500_000, 12  # characters that are read, and pages that are printed, of each file
RAREST_RULE, LONG_RULES, LOOKALIKES = 1e-4, 400, 60
# Tesseract knows English, so it seldom puts a digit in a word. Other engines often do. Each of
# these is read/printed, and is given at least the probability of a common confusion.
CLASSIC = "1/l 1/i 0/o 5/s 8/b 6/b 9/g 2/z |/l |/i !/l ]/l i/l l/i rn/m m/rn vv/w cl/d li/h ii/u"
COMMON_CONFUSION = 0.04

_MARKS = string.punctuation + "‘“”"


def build_scan(corpus: Path) -> store.Arrays:
    """Print some pages of each file, have Tesseract read them back, and learn from its errors."""
    from spellfix.train.ocr import pages, read_back

    samples = [_opening(path) for path in text_files(corpus)]
    printed = [page for paragraphs in samples for page in pages(paragraphs)[:PAGES]]
    with ThreadPoolExecutor(WORKERS) as pool:
        read = list(tqdm(pool.map(read_back, printed, range(len(printed))), "scans", len(printed)))
    pairs = zip(read, map(" ".join, printed), strict=True)
    return scan_model(pairs, (paragraph for sample in samples for paragraph in sample))


def scan_model(readings: Iterable[tuple[str, str]], paragraphs: Iterable[str]) -> store.Arrays:
    """Learn from pairs of a text as it was read and as it was printed, and from clean text."""
    misread = Counter(pair for reading in readings for pair in misread_words(*reading))
    rules = _commonest(learn_rules(misread))
    classic = [Pair(*rule.split("/")) for rule in CLASSIC.split()]
    rules |= {rule: max(rules.get(rule, 0), COMMON_CONFUSION) for rule in classic}
    lookalikes = dict.fromkeys([*classic, *_lookalikes(rules, misread)])
    return {
        **store.nest(
            channel=Channel.build({(t, i): p for (t, i), p in rules.items()}, ALPHABET).arrays
        ),
        "lookalikes": store.pack(" ".join(rule) for rule in lookalikes),
        "spaces": space_table(" ".join(paragraphs)),
    }


def misread_words(read: str, printed: str) -> Iterator[Pair]:
    """Yield the words that were misread but can still be matched, without the marks around them."""
    got, meant = (text.lower().replace("’", "'").split() for text in (read, printed))
    for op in Levenshtein.opcodes(meant, got):
        if op.tag == "replace":
            pairs = got[op.dest_start : op.dest_end], meant[op.src_start : op.src_end]
            for typed, chunk in zip(*pairs, strict=True):
                word = chunk.strip(_MARKS)
                opening, _, closing = chunk.partition(word or chunk)
                typed = typed[len(opening) : len(typed) - len(closing)]
                if is_word(word) and 0 < Levenshtein.distance(typed, word) <= 1 + len(word) // 3:
                    yield Pair(typed, word)


def space_table(text: str) -> Floats:
    """Return P(a space), by the classes of the two characters before a place and the one after."""
    found = classes(f"  {text}")
    after = np.flatnonzero(found != SPACE)
    before, after = after[:-1], after[1:]
    counts = np.zeros((2, CLASSES, CLASSES, CLASSES))
    has_space = (after - before > 1).astype(int)
    np.add.at(counts, (has_space, found[before - 1], found[before], found[after]), 1)
    nearer = (counts[1].sum(axis=0) + 1) / (counts.sum(axis=(0, 1)) + 2)
    table: Floats = (counts[1] + 10 * nearer) / (counts.sum(axis=0) + 10)
    return table.astype(np.float32)


def _commonest(rules: Rules) -> Rules:
    """Keep the rules for one printed character, and the likeliest for several."""
    likely = sorted((rule for rule in rules if rules[rule] >= RAREST_RULE), key=lambda r: -rules[r])
    long = [rule for rule in likely if len(rule.intended) > 1 and _is_bare(rule)][:LONG_RULES]
    return {rule: rules[rule] for rule in likely if len(rule.intended) == 1 or rule in long}


def _is_bare(rule: Pair) -> bool:
    """Say whether a rule has no context. The pairs are too few to learn much from that."""
    return rule.typed[:1] != rule.intended[0] and rule.typed[-1:] != rule.intended[-1]


def _lookalikes(rules: Rules, misread: Counter[Pair]) -> list[Pair]:
    """Return the replacements that would mend most words."""
    printed = " ".join(pair.intended for pair in misread.elements())
    usable = [rule for rule in rules if rule.typed and _is_bare(rule)]
    return sorted(usable, key=lambda r: -rules[r] * printed.count(r.intended))[:LOOKALIKES]


def _opening(path: Path) -> list[str]:
    with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8") as file:
        return [line.strip() for line in file.readlines(SAMPLE)]
