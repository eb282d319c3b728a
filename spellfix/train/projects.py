"""Put the errors from a project's history back among its documents, at about their true rate."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

from spellfix.train.corpus import read_text
from spellfix.train.examples import TrainingDocument
from spellfix.train.sources import Labelled

# Only the held-out projects can show what is right, while all of them show errors, so their text
# counts for more. This was tuned on the files from git history.
HELD_OUT_WEIGHT = 2.0
WRAPPED = 0.4  # the share of documents whose lines are broken, as they are in a source file
_COMMON = 50  # A word in more documents than this says little of where a paragraph is from.
_WORD = re.compile(r"\w{4,}")
_LINE = re.compile(r"((?:`[^`\n]*+`|[^`\n]){60,}?) ")


def project_name(path: Path) -> str:
    return path.name.removesuffix(".xz").removesuffix(".txt").replace("+", "/")


def project_documents(
    path: Path, errors: Sequence[Labelled], is_held_out: bool, labelled_share: float, random: Random
) -> Iterator[TrainingDocument]:
    """Yield a project's documents, each with those paragraphs of `errors` that are most like it.

    The models have seen the text of a project that is not held out, so it says nothing of how they
    fare on new text. It then only adds to the statistics of its document.
    """
    documents = [text.strip().replace("\n", "\n\n") for text in read_text(path).split("\n\n")]
    homes = _homes(documents, errors)
    for number, text in enumerate(documents):
        labelled = Labelled.joined([*homes[number], *[Labelled(text)] * is_held_out], "\n\n")
        if random.random() < WRAPPED:
            labelled = replace(labelled, text=_LINE.sub("\\1\n", labelled.text))
        if labelled.text:
            weight, context = (HELD_OUT_WEIGHT, "") if is_held_out else (1, text)
            yield TrainingDocument(labelled, weight, labelled_share, context=context)


def _homes(documents: list[str], paragraphs: Sequence[Labelled]) -> dict[int, list[Labelled]]:
    """Give each paragraph to the document that shares the most rare words with it, for its size."""
    having, sizes = defaultdict(list), []
    for number, text in enumerate(documents):
        sizes.append(1 + len(words := set(_WORD.findall(text))))
        for word in words:
            having[word].append(number)
    homes = defaultdict(list)
    for paragraph in paragraphs:
        likeness = defaultdict(float, {len(paragraph.text) % len(documents): 0.0})
        for word in dict.fromkeys(_WORD.findall(paragraph.text)):
            for number in having[word] if len(having[word]) <= _COMMON else ():
                likeness[number] += (
                    math.log(len(documents) / len(having[word])) / sizes[number] ** 0.25
                )
        homes[max(likeness, key=likeness.__getitem__)].append(paragraph)
    return homes
