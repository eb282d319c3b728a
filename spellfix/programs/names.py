"""Find the misspelt words in names, and report each name at the one place where it can be mended.

That is where source code defines it, where a comment gets it wrong, or at the start of the file
that has it for a name. `slips` says which words are misspelt.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import PurePath

from spellfix.candidates.search import Search
from spellfix.document import Document, Misspelling
from spellfix.programs.slips import Suspects
from spellfix.text.casing import WORD_IN_NAME, match_case
from spellfix.types import Kind, Suggestion

_OVERRIDES_BEFORE = re.compile(r"\b(?:[Oo]verride|extern)\b(?:\s*+@\w++|[^(){};=])*+\Z")
_OVERRIDES_AFTER = re.compile(r"\([^(){};]*+\)[\w\s]*?\boverride\b")
_REACH = 200  # characters on each side of a name
_NAME = re.compile(r"\w++", re.ASCII)

_Verdicts = Mapping[str, tuple[float, list[Suggestion]]]  # by word, in lower case


class NameChecker:
    """Checks the names of documents."""

    def __init__(self, search: Search) -> None:
        self._lexicon, self._suspects = search.lexicon, Suspects(search)

    def prepare(self, documents: Iterable[Document]) -> None:
        """Look up the words of many documents at once, which is far faster than one by one."""
        self._suspects.among(set[str]().union(*map(_words, documents)))

    def misspellings(self, document: Document) -> list[Misspelling]:
        """Return every suspect word in a document's names, in order, however low its confidence."""
        if not (suspects := self._suspects.among(_words(document))):
            return []
        uses, names = _counts(document)
        size = uses.total()
        verdicts = {
            word: suspect.weighed(uses, size, names[word])
            for word, suspect in suspects.items()
            if not suspect.is_foreign or document.is_english(self._lexicon)
        }
        found = [*_in_definitions(document, verdicts), *_in_comments(document, verdicts)]
        return [*_in_file_name(document, verdicts), *sorted(found, key=lambda each: each.start)]


def _words(document: Document) -> set[str]:
    names = " ".join([_stem(document), *document.definitions, *document.mentions])
    return set(" ".join(WORD_IN_NAME.findall(names)).lower().split())


def _counts(document: Document) -> tuple[Counter[str], Counter[str]]:
    """Return how often the source has each word, and in how many different names."""
    uses, names = Counter[str](), Counter[str]()
    for name, count in document.vocabulary().items():
        for word in map(str.lower, WORD_IN_NAME.findall(name)):
            uses[word] += count
            names[word] += 1
    return uses, names


def _stem(document: Document) -> str:
    return PurePath(document.path or "").stem


def _in_name(name: str, start: int, verdicts: _Verdicts) -> Iterator[Misspelling]:
    for word in WORD_IN_NAME.finditer(name):
        if verdict := verdicts.get(word[0].lower()):
            confidence, offers = verdict
            cased = tuple(replace(offer, text=match_case(word[0], offer.text)) for offer in offers)
            span = start + word.start(), start + word.end()
            yield Misspelling(*span, word[0], Kind.NAME, confidence, cased)


def _in_file_name(document: Document, verdicts: _Verdicts) -> Iterator[Misspelling]:
    for found in _in_name(_stem(document), 0, verdicts):
        yield found._replace(start=0, end=0, kind=Kind.FILENAME)


def _in_definitions(document: Document, verdicts: _Verdicts) -> Iterator[Misspelling]:
    for name, start in document.definitions.items():
        found = list(_in_name(name, start, verdicts))
        if found and not _is_dictated(document.source[:], start, start + len(name)):
            yield from found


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


def _in_comments(document: Document, verdicts: _Verdicts) -> Iterator[Misspelling]:
    """Yield the slips in names that only comments have, where the file has them spelled right."""
    mended = {
        name: name[: found.start] + found.suggestions[0].text + name[found.end :]
        for name in document.mentions
        for found in _in_name(name, 0, verdicts)
    }
    if not mended:
        return
    source = document.source[:]
    edges = [0, *(edge for span in document.comments for edge in span), len(source)]
    gaps = zip(edges[::2], edges[1::2], strict=True)
    in_code = {name for gap in gaps for name in _NAME.findall(source, *gap)}
    known = in_code | document.mentions
    wrong = {name for name, fix in mended.items() if name not in in_code and fix in known}
    for span in document.comments:
        for name in _NAME.finditer(source, *span):
            if name[0] in wrong:
                yield from _in_name(name[0], name.start(), verdicts)
