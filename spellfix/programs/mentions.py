"""The slips in names that prose mentions, such as `max_size` or `maxSize`.

A name that is only mentioned may be another library's, and so right however it is spelled. It is
reported only if no code near it has it, and the text near it spells the name or the word right.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from spellfix.document import Document, Misspelling
from spellfix.english.typos import is_plain_typo
from spellfix.programs.slips import Suspect, in_name, words_of

_NEAR = 50_000  # characters on each side of a name
_WORD_SIZE = 6  # characters, on average
_LEAST_USES = 2  # of the right word; tuned on the development projects of `benchmarks/source.py`
_LEAST_MEAN_SIZE = 3  # letters in a name's words. Those in base64 have about two.
_REACH = 200  # characters
# A name in quotes is only cited, and one in a path or a URL is an address.
_NOT_BARE_BEFORE = re.compile(r"""[/\\=`"'“‘][^\s>]*+\Z""")
_NOT_BARE_AFTER = re.compile(r"[^\s<]*?[/\\@=]")


def names(document: Document) -> list[str]:
    """Return the names that a document mentions and does not define, less any encoded data."""
    return [
        name
        for name in document.mentions.keys() - document.definitions.keys()
        if sum(map(len, words := words_of(name))) >= _LEAST_MEAN_SIZE * len(words)
    ]


def slips(document: Document, suspects: Mapping[str, Suspect]) -> Iterator[Misspelling]:
    """Yield the suspect words of the names that a document mentions, at each name's first place."""
    for name in names(document):
        if not (words := [*in_name(name, suspects)]):
            continue
        starts = document.mentions[name]
        start, end = document.commentary.source_span(starts[0], starts[0] + len(name))
        if document.source[start:end] != name:  # It has markup or an escape inside it.
            continue
        before = document.source[max(0, start - _NEAR) : start]
        near = before + name + (after := document.source[end : end + _NEAR])
        places = (document.commentary.source_span(at, at + 1)[0] for at in starts)
        if _times_used(name, near) > sum(at <= start + _NEAR for at in places):
            continue
        is_bare = not (
            _NOT_BARE_BEFORE.search(before[-_REACH:]) or _NOT_BARE_AFTER.match(after[:_REACH])
        )
        lower = near.lower()
        for word, suspect in words:
            uses = Counter({c.word: lower.count(c.word) for c in suspect.candidates})
            found = Misspelling.of(word, start, *suspect.weighed(uses, len(near) // _WORD_SIZE, 1))
            fix = found.suggestions[0].text
            if fix.lower() == name.lower():  # It is one word, with a capital as in `eXtensible`.
                continue
            is_common = is_bare and uses[fix.lower()] >= _LEAST_USES
            is_plain = is_common and is_plain_typo(word[0].lower(), fix.lower())
            if is_plain or _times_used(name[: word.start()] + fix + name[word.end() :], near):
                yield found


def _times_used(name: str, text: str) -> int:
    return len(re.findall(rf"{name}(?<!\w{name})(?!\w)", text))
