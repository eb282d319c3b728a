"""Fixed phrases with a word in them that is often written as one that sounds like it."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from spellfix.arrays import Array


class Phrase(NamedTuple):
    """The words that may stand at each place, and what was meant at the place of the wrong one."""

    choices: list[list[str]]
    place: int
    intended: str


@cache
def by_wrong_word() -> dict[str, list[Phrase]]:
    phrases = defaultdict(list)
    for line in Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines():
        words = [] if line.startswith("#") else line.split()
        for place, (typed, _, intended) in enumerate(word.partition(">") for word in words):
            if intended:
                choices = [word.partition(">")[0].split("|") for word in words]
                phrases[typed].append(Phrase(choices, place, intended))
    return dict(phrases)


def intended_at(keys: Array, token: int) -> Iterator[str]:
    """Yield what was meant at a token, for each phrase in which it is the wrong word."""
    for choices, place, intended in by_wrong_word().get(keys[token], ()):
        found = keys[max(0, token - place) : token - place + len(choices)]
        if len(found) == len(choices) and all(map(list.__contains__, choices, found)):
            yield intended
