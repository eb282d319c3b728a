"""Tokenize text in any script, and join tokens into text again.

The spelling checker's tokenizer knows only the Latin alphabet, and reads any other word as code.
So each such word is hidden from it behind a placeholder, and put back afterwards. Numbers, URLs,
punctuation and English come out exactly as the checker reads them.

The `regex` package gives the Unicode properties that `re` lacks. It is slow to import, so this
module is imported only when needed.
"""

import unicodedata

import numpy as np
import regex

from spellfix.arrays import Ints, distinct
from spellfix.text.tokens import tokenize
from spellfix.text.typography import plain

_PLACEHOLDER = "\ufffc"
_ASCII = bytes(range(128))

# Letters of the scripts that have no spaces between words. Unicode's line breaking algorithm (UAX
# 14) has classes for them: ideographs and kana, South East Asian scripts, and Brahmic ones such as
# Javanese. Tibetan separates only syllables.
_UNSPACED = (
    r"[[\p{L}\p{Nl}]&&[\p{lb=ID}\p{lb=CJ}\p{lb=NS}\p{lb=SA}\p{lb=AK}\p{lb=AS}\p{Script=Tibetan}]]"
)
# What the checker reads as part of a word: its letters, ligatures, and a letter-like apostrophe.
_LATIN = r"[a-zA-ZÀ-ÖØ-öø-ɏḀ-ỿ\ufb00-\ufb06ʼ]"
_SPACED = rf"[\p{{L}}--{_UNSPACED}]"
_IN_WORD = rf"(?:[{_SPACED}\p{{M}}]|[\p{{Cf}}'’]++(?={_SPACED}))"

_HAS_OTHER_SCRIPT = regex.compile(rf"(?V1)[[\p{{L}}\p{{Nl}}{_PLACEHOLDER}]--{_LATIN}]")
_WORD = regex.compile(rf"(?V1)({_UNSPACED}\p{{M}}*+|{_SPACED}{_IN_WORD}*+|{_PLACEHOLDER})")
# Soft hyphens and direction marks are dropped. Joiners stay: they are part of a Persian spelling.
_INVISIBLE = regex.compile(r"(?V1)[\p{Cf}--[\u200c\u200d]]")
_APOSTROPHES = str.maketrans("’ʼ", "''")

_NEEDS_NO_SPACE = rf"[{_UNSPACED}[\p{{P}}&&[\p{{ea=W}}\p{{ea=F}}\p{{Script=Tibetan}}]]]"
_NEEDLESS_SPACE = regex.compile(
    rf"(?V1) (?=[\p{{Terminal_Punctuation}}…)\]%\-{_NEEDS_NO_SPACE}]|'s\b)"
    rf"|(?<=[(\[$\-]|{_NEEDS_NO_SPACE}\p{{M}}*) "
)


def tokenize_any_script(text: str) -> tuple[list[str], Ints]:
    """Return the distinct forms, and each token's index among them, as `tokenize` does.

    In a script with no spaces, each character is a token, together with its combining marks.
    """
    hidden: list[str] = []
    lines = unicodedata.normalize("NFC", text).split("\n")
    tokens = tokenize(plain("\n".join(_hide_words(line, hidden) for line in lines), bool).text)
    if not hidden:
        return tokens.forms, tokens.form
    # A placeholder inside `code` is part of a larger token, so they are matched by offset.
    characters = np.frombuffer(tokens.text.encode("utf-32-le", "surrogatepass"), "<u4")
    offsets = np.flatnonzero(characters == ord(_PLACEHOLDER))
    is_hidden = np.isin(tokens.start, offsets) & (tokens.end > tokens.start)
    spellings, spelling_of = distinct(hidden)
    ids = tokens.form.copy()
    ids[is_hidden] = len(tokens.forms) + spelling_of[offsets.searchsorted(tokens.start[is_hidden])]
    # Only the forms that occur may reach a vocabulary, and the placeholder no longer does.
    used, ids = np.unique(ids, return_inverse=True)
    forms = tokens.forms + [_INVISIBLE.sub("", word).translate(_APOSTROPHES) for word in spellings]
    return [forms[n] for n in used.tolist()], ids


def continue_text(text: str, tokens: list[str]) -> str:
    """Return the text followed by these tokens, with spaces only where a writer would put them."""
    start, space, last_word = text.rpartition(" ")
    return start + space + _NEEDLESS_SPACE.sub("", " ".join([last_word, *tokens]))


def _hide_words(line: str, hidden: list[str]) -> str:
    """Replace each word that the checker cannot read with a placeholder, and add it to `hidden`."""
    # Most English lines have only a few characters beyond ASCII, so only those are searched.
    beyond_ascii = line.encode(errors="ignore").translate(None, _ASCII).decode()
    if not (beyond_ascii and _HAS_OTHER_SCRIPT.search(beyond_ascii)):
        return line
    pieces = _WORD.split(line)  # gap, word, gap, ..., word, gap
    for n in range(1, len(pieces), 2):
        if _HAS_OTHER_SCRIPT.search(pieces[n]):
            hidden.append(pieces[n])
            pieces[n] = f" {_PLACEHOLDER} "
    return "".join(pieces)
