"""Poor grammar and punctuation, which come with poor spelling but are no errors of spelling.

Without them every sentence would be flawless once its slips were mended, and the decision would
trust the language models over the letters further than a learner's essay allows.
"""

import re
from collections.abc import Callable
from random import Random

ROUGH_FROM = 0.01  # Writers who misspell less than this are taken to write good English.
_DISPENSABLE = {"a", "an", "the", "to", "of", "is", "are", "that", "for", "in", ","}
_ENDINGS = ("ing", ""), ("ed", ""), ("ed", "e"), ("s", ""), ("ly", ""), ("", "s"), ("", "ing")
_PIECE = re.compile(r" [a-z]+(?=[ ,.])|,(?= )|\. [A-Z](?=[a-z])")


def roughen(text: str, error_rate: float, knows: Callable[[str], bool], random: Random) -> str:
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
