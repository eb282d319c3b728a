"""Possessives, and the plurals that sound just like them.

The tokenizer makes a possessive ending a token of its own, so a possessive is a pair of tokens.
"""

from spellfix.english.inflection import possible_singulars
from spellfix.text.tokens import CONTRACTED, POSSESSIVE

ENDINGS = POSSESSIVE, "'"


def as_possessives(word: str) -> list[tuple[str, str]]:
    """Return the possessives that a word would be if it had lost an apostrophe: dog's and dogs'."""
    owners = possible_singulars(word)
    if not owners or owners[0] in CONTRACTED:
        return []
    return [*((owner, POSSESSIVE) for owner in owners), (word, "'")]
