"""Make text stray from the corpus's English without misspelling. None of it is labelled."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from random import Random

from spellfix.text.edits import Edit, apply
from spellfix.train.slips import by_ear

ROUGH_FROM = 0.01  # Writers who misspell less than this are taken to write good English.
LEFT_OPEN = 0.06  # of the compounds that a careful writer uses more than once
IN_DIALECT = 0.25  # of the passages in quotation marks, in a careful writer's text
_SPEECH = re.compile(r'["“][^"“”]{12,}[,.?!]["”]')
_WORD = re.compile(r"\b[A-Za-z][a-z]+\b")
_DISPENSABLE = {"a", "an", "the", "to", "of", "is", "are", "that", "for", "in", ","}
_ENDINGS = ("ing", ""), ("ed", ""), ("ed", "e"), ("s", ""), ("ly", ""), ("", "s"), ("", "ing")
_PIECE = re.compile(r" [a-z]+(?=[ ,.])|,(?= )|\. [A-Z](?=[a-z])")


def roughen(text: str, error_rate: float, knows: Callable[[str], bool], random: Random) -> str:
    """Add a poor speller's grammar and punctuation.

    Without them every sentence would be flawless once its slips were mended, and the decision would
    trust the language models over the letters further than a learner's essay allows.
    """
    rate = error_rate * random.choice((0, 0.5, 2)) * (error_rate >= ROUGH_FROM)

    def changed(match: re.Match[str]) -> str:
        piece, word = match[0], match[0].strip()
        if random.random() > rate * (1 if word.isalpha() else 4):
            return piece
        if word in _DISPENSABLE:
            return ""
        if not word.isalpha():
            return piece.lower()[random.randrange(2) :]
        forms = [word.removesuffix(old) + new for old, new in _ENDINGS if word.endswith(old)]
        forms = [form for form in forms if min(len(form), len(word)) > 3 and knows(form)]
        return " " + random.choice(forms or [word])

    return _PIECE.sub(changed, text) if rate else text


def in_dialect(
    text: str, error_rate: float, pronunciations: Mapping[str, list[str]], random: Random
) -> str:
    """Have a careful writer spell some speech as it sounds, with letters and syllables dropped."""

    def spoken(match: re.Match[str]) -> str:
        word, at = match[0], random.randrange(len(match[0]))
        if word not in pronunciations or random.random() > 0.15:
            return word
        if word[at] in "aeiouhr" and len(word) > 4:
            return f"{word[:at]}'{word[at + 1 :]}"
        return by_ear(pronunciations[word], random)

    def passage(match: re.Match[str]) -> str:
        return _WORD.sub(spoken, match[0]) if random.random() < IN_DIALECT else match[0]

    return _SPEECH.sub(passage, text) if error_rate < ROUGH_FROM else text


def restyle(
    text: str, error_rate: float, compounds: Mapping[str, Sequence[int]], random: Random
) -> str:
    """Have a careful writer leave a few compounds open, again and again, as a style."""
    starts = defaultdict(list)
    for match in _WORD.finditer(text if error_rate < ROUGH_FROM else ""):
        starts[match[0].lower()].append(match.start())
    spaces = []
    for word, places in starts.items():
        if word in compounds and len(places) > 1 and random.random() < LEFT_OPEN:
            seam = random.choice(compounds[word])
            count = random.choice((len(places), random.randint(2, len(places))))
            spaces += [start + seam for start in random.sample(places, count)]
    return apply(text, [Edit(at, at, " ") for at in sorted(spaces)])
