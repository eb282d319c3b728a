"""Words that are written as they were spoken: with a g dropped, or broken off."""

from spellfix.lexicon import EVERYDAY_LEVEL, Flag, Lexicon


def lacks_g(lexicon: Lexicon, word: str) -> bool:
    """Say whether a word has lost its last g, as `goin` has. "Ruin" is a word as it stands."""
    return not _is_everyday(lexicon, word) and lexicon.knows(word + "g")


def is_unfinished(lexicon: Lexicon, word: str) -> bool:
    """Say whether a string is no everyday word itself, but is how some word starts."""
    if not word or _is_everyday(lexicon, word):
        return False
    return bool(lexicon.has(lexicon.table.starting_with(word.lower()), Flag.KNOWN).any())


def _is_everyday(lexicon: Lexicon, word: str) -> bool:
    return bool(lexicon.entries.level[lexicon.find([word.lower()])[0]] <= EVERYDAY_LEVEL)
