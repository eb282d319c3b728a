"""Misspell one word, in the ways that people do."""

from collections import defaultdict
from collections.abc import Mapping
from random import Random
from string import ascii_lowercase

from spellfix.channel import LONGEST_GROUP, marked
from spellfix.decode.slips import KEYBOARD, NEAR_KEYS
from spellfix.train.sources import Pair

Choices = dict[str, dict[str, float]]  # intended → typed → weight

# How someone who has only heard a word might write each of its phonemes.
_BY_EAR = (
    "AA:o,a AE:a AH:u,u,a,e,i AO:o,aw,au AW:ow,ou AY:i,y,ie B:b CH:ch D:d DH:th EH:e ER:er,ur,ir "
    "EY:a,ay,ai F:f G:g HH:h IH:i,i,e IY:ee,e,y,i JH:j,g K:k,c L:l M:m N:n NG:ng OW:o,o,oa"
    " OY:oy,oi P:p R:r S:s SH:sh T:t TH:th UH:u,oo UW:oo,u V:v W:w Y:y Z:z,s ZH:sh,j"
)
_SPELLINGS = {p: ways.split(",") for p, ways in (entry.split(":") for entry in _BY_EAR.split())}


def by_intended(pairs: Mapping[Pair, float]) -> Choices:
    choices: Choices = defaultdict(dict)
    for pair, weight in pairs.items():
        choices[pair.intended][pair.typed] = weight
    return dict(choices)


def pick(choices: Mapping[str, float], random: Random) -> str:
    return random.choices(list(choices), list(choices.values()))[0]


def by_rule(word: str, rules: Choices, random: Random) -> str:
    """Make one edit, drawn from the channel's rules."""
    text = marked(word)
    sizes = range(2, LONGEST_GROUP + 1)
    spans = [
        (at, at + n) for n in sizes for at in range(len(text) - n + 1) if text[at : at + n] in rules
    ]
    if not spans:
        return word
    weights = [sum(rules[text[start:end]].values()) for start, end in spans]
    start, end = random.choices(spans, weights)[0]
    slipped = text[:start] + pick(rules[text[start:end]], random) + text[end:]
    return slipped.replace("^", "").replace("$", "")


def by_finger(word: str, random: Random) -> str:
    """Miss a key, double it, swap it with the next, or strike its neighbour too or instead."""
    at = random.randrange(len(word))
    head, key, tail = word[:at], word[at], word[at + 1 :]
    other = random.choice(NEAR_KEYS.get(key, key) if random.random() < 0.8 else ascii_lowercase)
    middles = ("", "", key + key, other, other, key + other, other + key)
    if tail and random.random() < 0.25:
        return head + tail[0] + key + tail[1:]
    return head + random.choice(middles) + tail


def by_ear(phonemes: list[str], random: Random) -> str:
    return "".join(random.choice(_SPELLINGS[phoneme]) for phoneme in phonemes)


def garbled(random: Random) -> str:
    """Return a random string, as from hands in the wrong place on the keyboard."""
    keys = random.choice((ascii_lowercase, ascii_lowercase, *KEYBOARD))
    return "".join(random.choices(keys, k=random.randint(5, 16)))


def spaced(letters: str, at: int) -> str:
    return f"{letters[:at]} {letters[at:]}".strip()


def moved_space(words: str, random: Random) -> str:
    first, second = words.split()[0], "".join(words.split()[1:])
    return spaced(first + second, len(first) + random.choice((-1, 1)))
