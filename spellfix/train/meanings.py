"""Build the meanings that the editor shows, from WordNet 3.0 and our own `meanings.txt`.

A word gets the commonest sense of each lemma and part of speech that it could be a form of, and
keeps the best two. The files are described in WordNet's manual pages wndb(5) and cntlist(5).
"""

import lzma
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from spellfix import store
from spellfix.english import meanings
from spellfix.text.typography import unaccented
from spellfix.train.lexicon import KNOWN_LEVEL

LONGEST_SENSE, LONGEST_MEANING = 72, 100  # characters; the second fits a terminal of 140 columns
# These two were set by reading the meanings of about two hundred common words.
OWN_LEMMA_WEIGHT = 4  # "building" is a noun before it is a form of "build".
SECOND_SENSE_SHARE = 0.15  # of the first one's weight

_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_SENSE_KEY_TYPES = dict(zip("12345", "nvara", strict=True))
# The regular endings of each part of speech, each with the lemma's own ending, as in morphy(7).
_ENDINGS = {
    "n": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y",
    "v": "s: ses:s xes:x zes:z ches:ch shes:sh oes:o ies:y ed:e ed: ing:e ing:",
    "a": "er: est: er:e est:e",
    "r": "",
}
_ABUSIVE_USAGES = {"obscenity", "ethnic_slur", "disparagement"}
_COARSE_GLOSS = re.compile(
    r"have sexual intercourse|subnormal intelligence"
    r"|(?:obscene|offensive|vulgar) (?:term|name|slang)"
)
_PERSONS = "18"  # the number of the lexicographer's file noun.person
_PHRASAL_VERB = re.compile(r"[a-z]+ (?:back|down|in|off|on|out|over|up)")


class Sense(NamedTuple):
    """What a lemma means as one part of speech."""

    gloss: str
    weight: float


class _Synset(NamedTuple):
    """A line of one of WordNet's data files."""

    words: list[str]
    gloss: str
    usages: list[str]  # the offsets of the nouns that name its registers
    is_person: bool


Senses = dict[tuple[str, str], Sense]  # by lemma and part of speech


def build_meanings(wordnet: Path, lexicons: Path, output: Path) -> None:
    """Write the meanings. `wordnet` is the folder that Debian's wordnet-base installs."""
    own = dict(_own_meanings(lexicons / "meanings.txt"))
    senses = _wordnet_senses(wordnet)
    for word, glosses in own.items():
        for part, gloss in reversed([pair for pair in glosses if pair[0]]):
            senses[word, part] = Sense(gloss, senses.get((word, part), Sense("", 1)).weight)
    rows = lzma.decompress((lexicons / "scowl.tsv.xz").read_bytes()).decode().splitlines()
    words = {
        word for word, level, _ in (row.split("\t") for row in rows) if int(level) <= KNOWN_LEVEL
    }
    words.update(lemma for lemma, part in senses if part == "v" and _PHRASAL_VERB.fullmatch(lemma))
    forms = _Forms(wordnet)
    found = {word: _meaning(unaccented(word), senses, forms) for word in words}
    found |= {word: "; ".join(_worded(*pair) for pair in pairs) for word, pairs in own.items()}
    known = {word: text for word, text in found.items() if text}
    store.save(output / meanings.FILE_NAME, meanings.KIND, meanings.arrays(known))


def _meaning(word: str, senses: Senses, forms: "_Forms") -> str:
    readings = [
        (lemma, part, form)
        for part in _FILES
        for lemma, form in [(word, ""), *forms.lemmas(word, part)]
        if (lemma, part) in senses
    ]
    # "Hop" has "hopped", so "hoped" is from "hope". But "worked" has no reading except "work".
    options = [
        Sense(_worded(part, gloss, form), weight * (1 if form else OWN_LEMMA_WEIGHT))
        for lemma, part, form in [r for r in readings if not forms.has_rival(word, *r)] or readings
        for gloss, weight in [senses[lemma, part]]
    ]
    if not options:
        return ""
    first, *others = sorted(options, key=lambda sense: -sense.weight)
    for second in others[:1]:
        both = f"{first.gloss}; {second.gloss}"
        if second.weight >= SECOND_SENSE_SHARE * first.weight and len(both) <= LONGEST_MEANING:
            return both
    return first.gloss


def _worded(part: str, gloss: str, form: str = "") -> str:
    if form:
        return f"({form}) {gloss}"
    return f"to {gloss}" if part == "v" and not gloss.startswith("to ") else gloss


class _Forms:
    """WordNet's inflections, which give the lemmas that a word may be a form of."""

    def __init__(self, wordnet: Path) -> None:
        self._irregular = defaultdict[tuple[str, str], list[str]](list)
        self._rivals = defaultdict[tuple[str, str], set[str]](set)  # of verbs, by lemma and form
        for part, name in _FILES.items():
            for word, *lemmas in _rows(wordnet / f"{name}.exc"):
                self._irregular[word, part] += lemmas
                for lemma in lemmas if part == "v" else ():
                    self._rivals[lemma, _form(word, part)].add(word)

    def lemmas(self, word: str, part: str) -> Iterator[tuple[str, str]]:
        """Yield each lemma with the name of the form. WordNet need not list the lemma."""
        form = _form(word, part)
        if irregular := self._irregular.get((word, part)):
            yield from ((lemma, form) for lemma in irregular if lemma != word)
            return
        for ending, own in (rule.split(":") for rule in _ENDINGS[part].split()):
            lemma = word.removesuffix(ending) + own
            if word.endswith(ending) and not word.endswith("ss") and len(lemma) > 1:
                yield lemma, form

    def has_rival(self, word: str, lemma: str, part: str, form: str) -> bool:
        """Say whether a verb has an irregular spelling of this form, other than this word."""
        return part == "v" and word not in self._rivals.get((lemma, form), {word})


def _form(word: str, part: str) -> str:
    """Name an inflection in words that need no grammar."""
    if part == "n":
        return "plural"
    if part == "v":
        return "-ing" if word.endswith("ing") else "he or she" if word.endswith("s") else "past"
    return "most" if word.endswith("st") else "more"


def _wordnet_senses(wordnet: Path) -> Senses:
    """Return each lemma's commonest sense, weighted by the uses of all its senses in SemCor."""
    uses = Counter[tuple[str, str]]()
    for key, _, count in _rows(wordnet / "cntlist.rev"):
        lemma, _, place = key.partition("%")
        uses[lemma, _SENSE_KEY_TYPES[place[0]]] += int(count)
    synsets = {part: dict(_synsets(wordnet / f"data.{name}")) for part, name in _FILES.items()}
    abusive = {at for at, synset in synsets["n"].items() if _ABUSIVE_USAGES & set(synset.words)}
    senses: Senses = {}
    for part, name in _FILES.items():
        index = {row[0]: row[-int(row[2]) :] for row in _rows(wordnet / f"index.{name}")}
        for key, offsets in index.items():
            # Senses are ordered by their use in US English, so "colour" takes the order of "color".
            synonyms = (word.lower() for word in synsets[part][offsets[0]].words)
            twins = [w for w in synonyms if len(offsets) > 1 and set(offsets) <= set(index[w])]
            counted = key if uses[key, part] else max([key, *twins], key=lambda w: uses[w, part])
            weight = uses[counted, part] + len(offsets) / 2
            for synset in (synsets[part][at] for at in index[counted] if at in offsets):
                for lemma in (word for word in synset.words if word.lower() == key):
                    # At the start of a sentence, "Best" does not mean a physiologist.
                    is_surname = synset.is_person and lemma != key
                    if synset.gloss and not is_surname and abusive.isdisjoint(synset.usages):
                        senses.setdefault(
                            (lemma.replace("_", " "), part), Sense(synset.gloss, weight)
                        )
    return senses


def _synsets(path: Path) -> Iterator[tuple[str, _Synset]]:
    for row in _rows(path):
        bar, size = row.index("|"), int(row[3], 16)
        words = [re.sub(r"\(\w+\)$", "", word) for word in row[4 : 4 + 2 * size : 2]]
        usages = [row[at + 1] for at in range(bar) if row[at] == ";u"]
        is_person = row[1] == _PERSONS and "@i" in row[:bar]
        gloss = " ".join(row[bar + 1 :])
        shown = "" if _COARSE_GLOSS.search(gloss) else _shortened(gloss)
        yield row[0], _Synset(words, shown, usages, is_person)


def _shortened(gloss: str) -> str:
    """Return the first clause of a definition, less its asides and examples."""
    clause = (
        re.split(r'[;"]', re.sub(r"\s*\([^()]*\)", "", gloss))[0].strip(" ,:").replace("`", "'")
    )
    if len(clause) <= LONGEST_SENSE:
        return clause
    return clause[:LONGEST_SENSE].rpartition(" ")[0].rstrip(",") + "…"


def _own_meanings(path: Path) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    """Yield each word with its meanings, and the part of speech of those that have one."""
    for line in path.read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            word, _, rest = line.partition(": ")
            yield word, re.findall(r"(?:^|; )(?:([nvar])\. )?([^;]+)", rest)


def _rows(path: Path) -> Iterator[list[str]]:
    """Yield the fields of each line. Those that start with a space hold the licence."""
    lines = path.read_text("utf-8").splitlines()
    return (line.split() for line in lines if not line.startswith(" "))
