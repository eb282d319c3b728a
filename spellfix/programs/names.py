"""Find the misspelt words in names, and report each name at the one place where it can be mended.

That is where source code defines it, where prose gets it wrong, or at the start of the file that
has it for a name. `slips` says which words are misspelt.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from spellfix.candidates.search import Search
from spellfix.document import Document, Misspelling
from spellfix.programs import mentions
from spellfix.programs.slips import Suspect, Suspects, in_name, words_of
from spellfix.text.names import count_names
from spellfix.types import Kind

_OVERRIDES_BEFORE = re.compile(r"\b(?:[Oo]verride|extern)\b(?:\s*+@\w++|[^(){};=])*+\Z")
_OVERRIDES_AFTER = re.compile(r"\([^(){};]*+\)[\w\s]*?\boverride\b")
_REACH = 200  # characters on each side of a name


class NameChecker:
    """Checks the names of documents."""

    def __init__(self, search: Search) -> None:
        self._lexicon, self._suspects = search.lexicon, Suspects(search)

    def prepare(self, documents: Iterable[Document]) -> None:
        """Look up the words of many documents at once, which is far faster than one by one."""
        self._suspects.in_names({name for document in documents for name in _names(document)})

    def misspellings(self, document: Document) -> list[Misspelling]:
        """Return every suspect word in a document's names, in order, however low its confidence."""
        suspects = {
            word: suspect
            for word, suspect in self._suspects.in_names(_names(document)).items()
            if not suspect.is_foreign or document.is_english(self._lexicon)
        }
        if not suspects:
            return []
        found = [*_in_own_names(document, suspects), *mentions.slips(document, suspects)]
        return sorted(found, key=lambda each: (each.start, each.end))


def _names(document: Document) -> set[str]:
    return {document.stem, *document.definitions, *mentions.names(document)}


def _in_own_names(document: Document, suspects: Mapping[str, Suspect]) -> Iterator[Misspelling]:
    """Yield the suspect words of the file's name, and of the names that it defines."""
    places = [(word, suspect, None) for word, suspect in in_name(document.stem, suspects)] + [
        (word, suspect, start)
        for name, start in document.definitions.items()
        for word, suspect in in_name(name, suspects)
        if not _is_dictated(document.source[:], start, start + len(name))
    ]
    if not places:
        return
    uses, names = _counts(document)
    size = uses.total()
    for word, suspect, start in places:
        verdict = suspect.weighed(uses, size, names[word[0].lower()])
        found = Misspelling.of(word, start or 0, *verdict)
        yield found._replace(start=0, end=0, kind=Kind.FILENAME) if start is None else found


def _counts(document: Document) -> tuple[Counter[str], Counter[str]]:
    """Return how often the source has each word, and in how many different names."""
    uses, names = Counter[str](), Counter[str]()
    for name, count in count_names(document.source).items():
        for word in words_of(name):
            uses[word] += count
            names[word] += 1
    return uses, names


def _is_dictated(source: str, start: int, end: int) -> bool:
    """Say whether a name is not this file's to choose, since it only repeats another's."""
    name = source[start:end]
    before, after = source[max(0, start - _REACH) : start], source[end : end + _REACH]
    return bool(
        _OVERRIDES_BEFORE.search(before)
        or _OVERRIDES_AFTER.match(after)
        or before.endswith(f" {name} as ")
        or re.match(rf" *+:?= *+(?:[^\n;=]*?(?:\.|->|::))?{re.escape(name)}\b", after)
    )
