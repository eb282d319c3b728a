"""Possessives, and the plurals that sound just like them.

The tokenizer makes a possessive ending a token of its own, so a possessive is a pair of tokens.
"""

from spellfix.text.tokens import CONTRACTED, POSSESSIVE

ENDINGS = POSSESSIVE, "'"


def as_possessives(word: str) -> list[tuple[str, str]]:
    """Return the possessives that a word would be if it had lost an apostrophe: dog's and dogs'."""
    if len(word) < 3 or word[-1] != "s" or word[:-1] in CONTRACTED:
        return []
    owners = [word[:-1], word[:-3] + "y"] if word.endswith("ies") else [word[:-1]]
    return [*((owner, POSSESSIVE) for owner in owners), (word, "'")]
