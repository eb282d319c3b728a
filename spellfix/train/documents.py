"""Put paragraphs together as documents of every length and layout that people check."""

import math
import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from random import Random
from typing import TypeVar

from spellfix.train.sources import Labelled

T = TypeVar("T")

_SENTENCE_END = re.compile(r"(?<=[a-z]{3}[.!?]) (?=[A-Z])")
_NOUN_PHRASE = re.compile(
    r"(?:(?<= (?:of|in|to|by) )(?:the|an?)|(?<= )(?:its|their|your)) [^.,;:?!()]{3,60}(?=[.,;:])"
)
FOREIGN_SHARE, CAPTION_SHARE = 0.02, 0.12  # of paragraphs
REVIEWED = 0.5  # Text with code in it has mostly been reviewed, and has this share of the errors.
# From each size in characters, the fewest and the most errors to a word.
RATES = {50_000: (0.00005, 0.07), 400: (0.0005, 0.07), 0: (0.01, 0.14)}


class ForeignText:
    """Makes foreign sentences. An English model cannot tell that their words are in no order."""

    def __init__(self, frequencies: Mapping[str, Mapping[str, float]]) -> None:
        # Rare words are drawn more often than in real text, since they are taken for typos.
        self._languages = [
            (list(words), list(accumulate(10 ** (0.8 * zipf) for zipf in words.values())))
            for words in frequencies.values()
        ]

    def sentence(self, random: Random) -> str:
        words, totals = random.choice(self._languages)
        drawn = random.choices(words, cum_weights=totals, k=random.randint(4, 24))
        return (
            " ".join(w + "," * (random.random() < 0.07) for w in drawn).capitalize().strip(",")
            + "."
        )


def runs(items: Sequence[T], sizes: Sequence[int], random: Random) -> Iterator[Sequence[T]]:
    """Yield consecutive runs from a sentence to a chapter long, in characters."""
    start = 0
    while start < len(items):
        room = random.choices((60, 300, 2000, 15_000, 120_000), (200, 80, 30, 8, 2))[0]
        end = start
        while end < len(items) and room > 0:
            room, end = room - sizes[end], end + 1
        yield items[start:end]
        start = end


def clean_documents(paragraphs: list[str], foreign: ForeignText, random: Random) -> Iterator[str]:
    """Yield documents with no errors. Every other hundred paragraphs is cut into sentences."""
    pieces = [
        piece
        for at, paragraph in enumerate(paragraphs)
        for piece in (_SENTENCE_END.split(paragraph) if at // 100 % 2 else [paragraph])
    ]
    for run in runs(pieces, [len(piece) for piece in pieces], random):
        varied = [_vary(piece, foreign, random) for piece in run]
        layout = random.choices(("spaced", "wrapped", "lines"), (6, 3, 1))[0]
        if layout == "wrapped":
            varied = [
                textwrap.fill(p, 72, break_long_words=False, break_on_hyphens=False) for p in varied
            ]
        yield ("\n" if layout == "lines" else "\n\n").join(varied)


def error_rate(text: str, random: Random) -> float:
    """Draw a rate between an editor's and a beginner's.

    Short texts that are checked have more errors. The longest may be books, which have very few.
    """
    lowest, highest = next(rates for size, rates in RATES.items() if len(text) >= size)
    rate = math.exp(random.uniform(math.log(lowest), math.log(highest)))
    return rate * (REVIEWED if "`" in text else 1)


def labelled_documents(sentences: list[Labelled], random: Random) -> Iterator[Labelled]:
    for run in runs(sentences, [len(sentence.text) for sentence in sentences], random):
        yield Labelled.joined(run, "\n\n")


def _vary(paragraph: str, foreign: ForeignText, random: Random) -> str:
    """Now and then make a heading, a caption or a quotation, which the corpus lacks."""
    if random.random() < FOREIGN_SHARE:
        return random.choice(("{1}", "{1}", '"{1}"', '{0} "{1}"')).format(
            paragraph, foreign.sentence(random)
        )
    if random.random() < CAPTION_SHARE and (phrases := _NOUN_PHRASE.findall(paragraph)):
        lead = random.choice(("", "", " ".join(paragraph.split()[:4]).rstrip(",.:;") + ": "))
        caption = lead + random.choice(phrases) + random.choice(("", "."))
        paragraph += "\n\n" + random.choice((caption, caption[0].upper() + caption[1:]))
    heading = " ".join(paragraph.split()[: random.randint(2, 7)]).rstrip(".,")
    is_capital_needless = paragraph[:2] not in ("I ", "I'", "I’") and paragraph[1:2].islower()
    ways = [
        (paragraph, 88),
        (paragraph.rstrip("."), 5),
        (paragraph[0].lower() + paragraph[1:].rstrip("."), 3 * is_capital_needless),
        (" ".join(word[0].upper() + word[1:] for word in heading.split()), 3),
        (paragraph[:200].rpartition(" ")[0].upper(), 1),
    ]
    varied, _ = random.choices(ways, [weight for _, weight in ways])[0]
    return varied.strip() or paragraph
