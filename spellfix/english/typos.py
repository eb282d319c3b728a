"""Tell a plain typo from a listed misspelling that might be somebody's word."""

from rapidfuzz.distance import OSA

from spellfix.english.sounds import sound_keys

# The longer a word, the less it is like another by chance. These numbers of letters were tuned on
# the development sentences and on files from git history.
SHORT, LONG = 6, 8


def is_plain_typo(typed: str, fix: str) -> bool:
    """Say whether a string is too like its fix to be another word. Both are in lower case."""
    is_one_edit = len(typed) >= LONG and OSA.distance(typed, fix) == 1
    if is_one_edit or sorted(typed) == sorted(fix):
        return True
    return len(typed) >= SHORT and len(set(sound_keys([typed, fix]))) == 1
