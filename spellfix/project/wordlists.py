"""Word lists: a word to a line, as are the personal lists of Aspell and Hunspell."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from pathlib import Path

import platformdirs

from spellfix.errors import FileError, SettingsError
from spellfix.files.reading import TextFile
from spellfix.files.writing import overwrite
from spellfix.text.edits import Edit
from spellfix.text.positions import without_lone_cr

PROJECT_LIST = "spellfix-words.txt"

# A line's word, less Hunspell's "/FLAGS". It has none if it is a comment, a count, Aspell's
# header, or a word that Hunspell forbids with a "*".
_ENTRY = re.compile(r"[ \t]*+(?![#*]|personal_ws-|\d++\s)(?P<word>[^\r\n/#\t]*+).*+\n?|.*+\n?")


def personal_list() -> Path:
    return platformdirs.user_config_path("spellfix", appauthor=False) / "words.txt"


def read_words(path: Path) -> list[str]:
    if not path.is_file():
        raise SettingsError(f"{path}: no such word list")
    return [word for word, _ in _entries(TextFile.read(str(path)).text)]


def add_words(path: Path, words: Iterable[str]) -> list[str]:
    """Append the words that the list lacks, and return those."""
    wanted, added = [*dict.fromkeys(map(_one_word, words))], list[str]()

    def edits(text: str) -> list[Edit]:
        present = {word for word, _ in _entries(text)}
        added.extend(word for word in wanted if word not in present)
        newline = "\r\n" if "\r\n" in text else "\n"
        opening = newline if added and text and not text.endswith(("\n", "\r")) else ""
        return [Edit(len(text), len(text), opening + "".join(word + newline for word in added))]

    _update(path, edits)
    return added


def remove_words(path: Path, words: Iterable[str]) -> list[str]:
    """Remove the words that the list has, and return those."""
    unwanted, removed = {unicodedata.normalize("NFC", word) for word in words}, list[str]()

    def edits(text: str) -> list[Edit]:
        found = [(word, span) for word, span in _entries(text) if word in unwanted]
        removed.extend(dict.fromkeys(word for word, _ in found))
        return [Edit(*span, "") for _, span in found]

    if path.exists():
        _update(path, edits)
    return removed


def _entries(text: str) -> list[tuple[str, tuple[int, int]]]:
    """Each word, with the span of its line."""
    lines = _ENTRY.finditer(without_lone_cr(text))
    words = ((unicodedata.normalize("NFC", m["word"] or "").strip(), m.span()) for m in lines)
    return [(word, span) for word, span in words if word]


def _one_word(word: str) -> str:
    word = unicodedata.normalize("NFC", word.strip())
    if not word.isprintable() or " " in word or [w for w, _ in _entries(word + "\n")] != [word]:
        raise SettingsError(f"{word!r} is not a word")
    return word


def _update(path: Path, edits: Callable[[str], list[Edit]]) -> None:
    """Under a lock, so that two programs at once lose nothing. Readers need none."""
    from filelock import FileLock

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        locks = platformdirs.user_cache_path("spellfix", appauthor=False, ensure_exists=True)
        with FileLock(locks / "words.lock"):
            if not path.exists():
                path.touch()
            file = TextFile.read(str(path))
            if (data := file.edited(edits(file.text))) != file.data:
                overwrite(path, file.data, data)
    except OSError as error:
        raise FileError(f"{error.filename or path}: {error.strerror}") from error
