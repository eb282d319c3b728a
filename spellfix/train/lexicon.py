"""Merge word lists, web frequencies and the corpus's usage into the lexicon."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Set
from dataclasses import dataclass, field, fields
from itertools import compress
from pathlib import Path

import numpy as np

from spellfix.arrays import Ints, hashes
from spellfix.candidates.index import EditIndex
from spellfix.candidates.joins import find_joined
from spellfix.english import possessives
from spellfix.english.dialects import FOREIGN
from spellfix.english.inflection import possible_plurals
from spellfix.lexicon import (
    DICTIONARY_LEVEL,
    EVERYDAY_LEVEL,
    LONGEST_WORD,
    UNLISTED_LEVEL,
    ZIPF,
    Entries,
    Flag,
    Lexicon,
    capitals_of,
)
from spellfix.text.table import WordTable
from spellfix.text.tokens import is_word, tokenize
from spellfix.text.typography import unaccented
from spellfix.train import sources
from spellfix.train.corpus import Corpus
from spellfix.train.sources import Listing

KNOWN_LEVEL = 70  # SCOWL's larger sizes hold too many words that are likelier to be typos.
TERM_LEVEL = 65  # software terms and companies
SPECIALIST_LEVEL = 69  # scientific terms and personal names
SHORTEST_SCIENCE = 7  # letters; the shorter terms are mostly Latin, and look like slips
ATTESTED_LEVEL = 90  # in no list, but common both on the web and in the corpus
ATTESTED_ZIPF, ATTESTED_USES = 2.0, 12
USED_ZIPF = 1.5  # enough for a rare word to be suggested
SEEN_ZIPF, SEEN_USES = 1.4, 5  # enough, either of them, to be listed without being known
WIDESPREAD = 3  # sources; so many do not all make the same slip again and again
SHORTEST_WIDESPREAD = 4  # letters; the shorter strings are mostly fragments and variables
CORPUS_SHARE = 0.1  # The web's counts are thin for the words of manuals, so ours are added to them.
RARER_WITH_ISE = 0.7  # Zipf units. It is a guess that tokenise is a fifth as common as tokenize.
NEAR_MISS_ZIPF = 2.0  # An unseen term is no term if it is one edit from a word this frequent.

_IZE = re.compile(r"(?<=[a-z]{3}[^se])iz(?=(?:e[sdr]?|ers|ing|ations?|able)$)")


@dataclass
class Usage:
    """How the corpus writes a word."""

    uses: int = 0
    inside: Counter[str] = field(default_factory=Counter)  # its forms, away from sentence starts
    sources: int = 0  # those that use it more than once in lower case
    share: float = 0  # of the corpus, without the source that uses it most


def listed_words(lexicons: Path) -> dict[str, Listing]:
    """Return every form in the word lists that is one token, with and without its accents."""
    terms = sources.lines(lexicons / "software.txt") + sources.lines(lexicons / "companies.txt")
    listed = sources.scowl(lexicons)
    for term in terms:
        if term not in listed or listed[term].level > KNOWN_LEVEL:
            listed[term] = Listing(TERM_LEVEL)
    listed = {unaccented(word): listing for word, listing in listed.items()} | listed
    return {word: listing for word, listing in listed.items() if _is_one_word(word)}


def build_lexicon(
    lexicons: Path, listed: dict[str, Listing], misspelt: Set[str], corpus: Corpus
) -> Lexicon:
    usage = _usage(corpus)
    web = sources.zipf_frequencies("en")
    foreign: dict[str, float] = defaultdict(float)
    keys = set(misspelt)
    for frequencies in sources.foreign_frequencies().values():
        keys.update(list(frequencies)[: sources.FOREIGN_WORDS])
        for word, zipf in frequencies.items():
            foreign[word] = max(foreign[word], zipf)
    forms: dict[str, dict[str, Listing]] = defaultdict(dict)
    for form, listing in listed.items():
        key = form.lower()
        if listing.level <= KNOWN_LEVEL or key in web or key in usage:
            forms[key][form] = listing
    # These lists are huge and loosely kept, so only a word that is seen in use gets an entry.
    science = [t for t in sources.lines(lexicons / "science.txt.xz") if len(t) >= SHORTEST_SCIENCE]
    ordinary = {key for key, at in forms.items() if min(at.values()).level <= KNOWN_LEVEL}
    for form in science + sources.lines(lexicons / "names.txt.xz"):
        key = form.lower()
        if key not in ordinary and key not in misspelt and (key in web or key in usage):
            forms[key][form] = Listing(SPECIALIST_LEVEL)
    keys.update(forms, (key for key, zipf in web.items() if zipf >= SEEN_ZIPF))
    keys.update(key for key, used in usage.items() if used.uses >= SEEN_USES)
    keys = {key for key in keys if _is_one_word(key) and len(key.encode()) <= LONGEST_WORD}

    # Written without their apostrophes, these are frequent enough to pass for words.
    bare = {key.replace("'", "") for key in forms if "'" in key}
    known_forms, zipfs = {}, defaultdict[str, float](float)
    for key in keys:
        used, zipf = usage.get(key, Usage()), web.get(key, 0.0)
        known = {f: at for f, at in forms.get(key, {}).items() if at.level <= KNOWN_LEVEL}
        in_use = () if key in bare else _forms_in_use(key, used, zipf, is_listed=bool(known))
        attested = (form for form in in_use if form not in misspelt)
        known_forms[key] = dict.fromkeys(attested, Listing(ATTESTED_LEVEL)) | known
        zipfs[key] = math.log10(10**zipf + CORPUS_SHARE * used.share * 1e9 * bool(known_forms[key]))
    for ize, ise in _without_ise(known_forms, misspelt):
        level = known_forms[ize][ize].level
        known_forms[ize][ize] = Listing(level, dialects="cgu")
        known_forms[ise] = {ise: Listing(level, dialects="ag")}
        zipfs[ise] = max(zipfs[ise], zipfs[ize] - RARER_WITH_ISE)

    offensive, rows = _offensive(lexicons), {}
    for key, known in known_forms.items():
        used, zipf = usage.get(key, Usage()), zipfs[key]
        level = min((at.level for at in (forms.get(key) or known).values()), default=UNLISTED_LEVEL)
        flags = _flags(key, known, level, zipf >= USED_ZIPF or used.sources >= WIDESPREAD)
        if key in offensive:
            flags |= Flag.OFFENSIVE
        if key in misspelt:
            flags |= Flag.MISSPELLING
        capitalised = 100 * (used.inside.total() - used.inside[key]) / (used.inside.total() + 1)
        rows[key] = (
            flags,
            level,
            round(zipf * ZIPF),
            round(foreign.get(key, 0) * ZIPF),
            _attested(used.uses),
            0,
            round(capitalised),
            capitals_of(_proper_form(key, known, used, capitalised)),
        )
    for mark in possessives.ENDINGS:
        rows[mark] = (Flag.KNOWN | Flag.LOWER | Flag.SUGGESTED, 10, 6 * ZIPF, 0, 200, 0, 0, 0)
    ordered = [rows[key] for key in sorted(rows, key=WordTable.order)]
    columns = np.array([*ordered, (0, UNLISTED_LEVEL, 0, 0, 0, 0, 0, 0)]).T
    entries = {
        f.name: column.astype(np.uint16 if f.name in ("flags", "capitals") else np.uint8)
        for f, column in zip(fields(Entries), columns, strict=True)
    }
    unseen = [t for t in science if t.islower() and t not in misspelt and t not in forms]
    common = [key for key in ordinary if web.get(key, 0) >= NEAR_MISS_ZIPF]
    unseen_hashes = np.unique(hashes(_far_from(common, unseen))).astype(np.uint32)
    lexicon = Lexicon(WordTable.build(rows), Entries(**entries), unseen_hashes)
    lexicon.entries.apart[:-1] = [*map(_attested, _uses_apart(lexicon, corpus).tolist())]
    return lexicon


def _forms_in_use(key: str, used: Usage, zipf: float, is_listed: bool) -> Iterator[str]:
    """Yield the forms of a key that are words because people write them, whatever the lists say."""
    if not is_listed and zipf >= ATTESTED_ZIPF and used.uses >= ATTESTED_USES:
        yield from (form for form, n in used.inside.items() if n * 5 >= used.inside.total())
    is_widespread = used.sources >= WIDESPREAD and len(key) >= SHORTEST_WIDESPREAD
    if is_widespread and 2 * used.inside[key] > used.inside.total():
        yield key


def _without_ise(
    known_forms: dict[str, dict[str, Listing]], misspelt: Set[str]
) -> list[tuple[str, str]]:
    """Return each term in -ize whose British spelling no list has, together with that spelling."""
    terms = (key for key, known in known_forms.items() if key in known)
    terms = (key for key in terms if known_forms[key][key].level > EVERYDAY_LEVEL)
    pairs = ((key, _IZE.sub("is", key)) for key in terms if "g" in known_forms[key][key].dialects)
    return [(a, b) for a, b in pairs if b not in known_forms.get(b, ()) and b not in misspelt]


def _far_from(words: list[str], terms: list[str]) -> list[str]:
    """Drop each term that is one edit from a word, since it is far likelier to be a slip."""
    near, _, _ = EditIndex.build(words, np.arange(len(words))).near(terms, [1] * len(terms))
    return [*compress(terms, np.bincount(near, minlength=len(terms)) == 0)]


def _attested(uses: int) -> int:
    return round(10 * math.log2(1 + uses))


def _uses_apart(lexicon: Lexicon, corpus: Corpus) -> Ints:
    """Return how often the corpus writes each entry as two words."""
    keys, uses = [form.lower() for form in corpus.forms], np.zeros(len(lexicon.table), int)
    words = np.array([is_word(key) for key in keys])
    for part in np.array_split(corpus.stream, 1 + len(corpus.stream) // 20_000_000):
        at = np.flatnonzero(words[part[:-1]] & words[part[1:]])
        ids = find_joined(lexicon, keys, part[at], part[at + 1])
        uses += np.bincount(ids[ids >= 0], minlength=len(uses))
    return uses


def _flags(key: str, known: dict[str, Listing], level: int, is_in_use: bool) -> Flag:
    if not known:
        return Flag(0)
    flags = Flag.KNOWN
    if key in known:
        flags |= Flag.LOWER
    # Of the rarer words, offer only those that people are seen to use, and of letters only words.
    # A term with capitals, such as sideEffect, is mostly a name from code.
    is_usual = level <= (TERM_LEVEL if key in known else DICTIONARY_LEVEL)
    if (is_usual or is_in_use) and (len(key) > 1 or key in "ai"):
        flags |= Flag.SUGGESTED
    # A word's spelling is judged by its ordinary use: Gray is a name anywhere, but gray is US.
    dialects = known[key].dialects if key in known else "".join(a.dialects for a in known.values())
    for dialect, flag in FOREIGN.items():
        if dialect[0] not in dialects:
            flags |= flag
    return flags


def _proper_form(key: str, known: dict[str, Listing], used: Usage, capitalised: float) -> str:
    """Return lower case if that is allowed and at all usual, or else the corpus's favourite."""
    if not known or (key in known and capitalised < 90):
        return key
    return max(sorted(known, reverse=True), key=lambda form: used.inside[form])


def _usage(corpus: Corpus) -> dict[str, Usage]:
    continues = np.array([f == "," or (f.islower() and is_word(f)) for f in corpus.forms])
    by_source = corpus.uses_by_source()
    uses, sources_using = by_source.sum(axis=0), (by_source > 1).sum(axis=0).tolist()
    shares = ((uses - by_source.max(axis=0)) / len(corpus.stream)).tolist()
    inside = np.bincount(corpus.stream[1:][continues[corpus.stream[:-1]]], minlength=len(uses))
    usage: dict[str, Usage] = defaultdict(Usage)
    for n, form in enumerate(corpus.forms):
        used = usage[form.lower()]
        used.uses += int(uses[n])
        used.share += shares[n]
        if form.islower():
            used.sources = sources_using[n]
        if inside[n]:
            used.inside[form] = int(inside[n])
    return dict(usage)


def _offensive(lexicons: Path) -> set[str]:
    harmless = set(sources.lines(lexicons / "inoffensive.txt"))
    words = set(sources.lines(lexicons / "offensive.txt")) - harmless
    return words | {plural for word in words if len(word) > 3 for plural in possible_plurals(word)}


def _is_one_word(word: str) -> bool:
    return is_word(word) and ("'" not in word or len(tokenize(word)) == 3)
