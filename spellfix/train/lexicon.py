"""Merge word lists, web frequencies and the corpus's usage into the lexicon."""

import math
from collections import Counter, defaultdict
from collections.abc import Set
from dataclasses import dataclass, field, fields
from pathlib import Path

import numpy as np

from spellfix.arrays import Ints, hashes
from spellfix.candidates.joins import find_joined
from spellfix.english import possessives
from spellfix.english.dialects import FOREIGN
from spellfix.english.inflection import possible_plurals
from spellfix.lexicon import LONGEST_WORD, UNLISTED_LEVEL, ZIPF, Entries, Flag, Lexicon, capitals_of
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
SEEN_ZIPF, SEEN_USES = 1.4, 5  # enough, either of them, to be listed without being known


@dataclass
class Usage:
    """How the corpus writes a word."""

    uses: int = 0
    inside: Counter[str] = field(default_factory=Counter)  # its forms, away from sentence starts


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

    offensive = _offensive(lexicons)
    # Written without their apostrophes, these are frequent enough to pass for words.
    bare = {key.replace("'", "") for key in forms if "'" in key}
    rows = {}
    for key in keys:
        used, zipf = usage.get(key, Usage()), web.get(key, 0.0)
        attested = zipf >= ATTESTED_ZIPF and used.uses >= ATTESTED_USES and key not in bare
        known = {f: at for f, at in forms.get(key, {}).items() if at.level <= KNOWN_LEVEL}
        if not known and attested:
            usual = (f for f, n in used.inside.items() if n * 5 >= used.inside.total())
            usual = (form for form in usual if form not in misspelt)
            known = dict.fromkeys(usual, Listing(ATTESTED_LEVEL))
        level = min((at.level for at in (forms.get(key) or known).values()), default=UNLISTED_LEVEL)
        flags = _flags(key, known, level, zipf)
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
    unseen_hashes = np.unique(hashes(unseen)).astype(np.uint32)
    lexicon = Lexicon(WordTable.build(rows), Entries(**entries), unseen_hashes)
    lexicon.entries.apart[:-1] = [*map(_attested, _uses_apart(lexicon, corpus).tolist())]
    return lexicon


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


def _flags(key: str, known: dict[str, Listing], level: int, zipf: float) -> Flag:
    if not known:
        return Flag(0)
    flags = Flag.KNOWN
    if key in known:
        flags |= Flag.LOWER
    # Of the rarer words, offer only those that people are seen to use, and of letters only words.
    if (level <= 60 or zipf >= 1.5) and (len(key) > 1 or key in "ai"):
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
    uses = np.bincount(corpus.stream, minlength=len(corpus.forms))
    inside = np.bincount(corpus.stream[1:][continues[corpus.stream[:-1]]], minlength=len(uses))
    usage: dict[str, Usage] = defaultdict(Usage)
    for form, form_uses, form_inside in zip(corpus.forms, uses.tolist(), inside, strict=True):
        usage[form.lower()].uses += form_uses
        if form_inside:
            usage[form.lower()].inside[form] = int(form_inside)
    return dict(usage)


def _offensive(lexicons: Path) -> set[str]:
    harmless = set(sources.lines(lexicons / "inoffensive.txt"))
    words = set(sources.lines(lexicons / "offensive.txt")) - harmless
    return words | {plural for word in words if len(word) > 3 for plural in possible_plurals(word)}


def _is_one_word(word: str) -> bool:
    return is_word(word) and ("'" not in word or len(tokenize(word)) == 3)
