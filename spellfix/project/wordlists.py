"""Word lists: a word on each line. The personal lists of Aspell and Hunspell are read too."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import platformdirs

from spellfix.errors import SettingsError
from spellfix.files.reading import TextFile, read_bytes
from spellfix.project.updating import update
from spellfix.text.edits import Edit
from spellfix.text.positions import without_lone_cr

PROJECT_LIST = "spellfix-words.txt"
LONGEST_ENTRY = 200  # characters without a space; indexing takes time by the square of this

_LINE = re.compile(r"(?!\Z).*+\n?")
_ASPELL_HEADER = re.compile(rb"personal_ws-\S++[ \t]++\S++[ \t]++\d++(?:[ \t]++([!-~]++))?")
# What is left of a line as its entry, in each kind of list. Hunspell's ends before its "/FLAGS",
# and has "\/" for a slash. A line with only a number is a count, and a "*" forbids a word.
_ASPELL = re.compile(r"(?!personal_ws-|#).*+")
_HUNSPELL = re.compile(r"(?!\*|\d++$)(?:\\/|[^/#\t])*+")
_PLAIN = re.compile(r"(?!\*|\d++$)[^#\t]*+")


def personal_list() -> Path:
    return platformdirs.user_config_path("spellfix", appauthor=False) / "words.txt"


def read_words(path: Path) -> list[str]:
    if not path.is_file():
        raise SettingsError(f"{path}: no such word list")
    words = [word for word, _ in _entries(_decoded(path, read_bytes(str(path))))]
    check_lengths(path, words)
    return words


def check_lengths(path: Path, entries: Iterable[str]) -> None:
    for word in (word for entry in entries for word in entry.split()):
        if len(word) > LONGEST_ENTRY:
            raise SettingsError(
                f"{path}: the word {word:.20}... is over the limit of {LONGEST_ENTRY} characters"
            )


def add_words(path: Path, words: Iterable[str]) -> list[str]:
    """Append the words that the list lacks, and return those."""
    wanted, added = [*dict.fromkeys(map(_one_word, words))], list[str]()
    check_lengths(path, wanted)

    def edits(file: TextFile) -> list[Edit]:
        text, present = file.text, {word for word, _ in _entries(file)}
        added.extend(word for word in wanted if word not in present)
        newline = "\r\n" if "\r\n" in text else "\n"
        opening = newline if added and text and not text.endswith(("\n", "\r")) else ""
        slash = r"\/" if _syntax(file) is _HUNSPELL else "/"
        lines = "".join(word.replace("/", slash) + newline for word in added)
        return [Edit(len(text), len(text), opening + lines)]

    _update(path, edits)
    return added


def remove_words(path: Path, words: Iterable[str]) -> list[str]:
    """Remove the words that the list has, and return those."""
    unwanted, removed = {unicodedata.normalize("NFC", word) for word in words}, list[str]()

    def edits(file: TextFile) -> list[Edit]:
        found = [(word, span) for word, span in _entries(file) if word in unwanted]
        removed.extend(dict.fromkeys(word for word, _ in found))
        return [Edit(*span, "") for _, span in found]

    if path.exists():
        _update(path, edits)
    return removed


def _decoded(path: Path, data: bytes) -> TextFile:
    """Decode a list in the encoding that its Aspell header declares, if it has one."""
    header = _ASPELL_HEADER.match(data)
    if not (header and header[1]):
        return TextFile.decode(str(path), data)
    try:
        return TextFile.decode(str(path), data, (header[1].decode(), b""))
    except (LookupError, UnicodeError) as error:
        raise SettingsError(f"{path}: unknown encoding {header[1].decode():.40}") from error


def _syntax(file: TextFile) -> re.Pattern[str]:
    """Return the pattern of an entry. Hunspell's list is known by its name or its first line."""
    name = Path(file.path).name
    if file.text.startswith("personal_ws-"):
        return _ASPELL
    is_named_so = name.startswith(".hunspell_") or name.endswith(".dic")
    return _HUNSPELL if is_named_so or re.match(r"\d++\s", file.text) else _PLAIN


def _entries(file: TextFile) -> Iterator[tuple[str, tuple[int, int]]]:
    """Yield each word, with the span of its line."""
    syntax = _syntax(file)
    for line in _LINE.finditer(without_lone_cr(file.text)):
        if (entry := syntax.match(line[0].strip())) and (word := entry[0].strip()):
            yield unicodedata.normalize("NFC", word.replace(r"\/", "/")), line.span()


def _one_word(word: str) -> str:
    word = unicodedata.normalize("NFC", word.strip())
    if not (word and word.isprintable() and " " not in word and _PLAIN.fullmatch(word)):
        raise SettingsError(f"{word!r} is not a word")
    return word


def _update(path: Path, edits: Callable[[TextFile], list[Edit]]) -> None:
    def changed(data: bytes) -> bytes:
        file = _decoded(path, data)
        return file.edited(edits(file))

    update(path, changed)
