"""Text as a model reads it: a stream of tokens, with a boundary around each line."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import numpy as np

from spellfix.arrays import Ints, distinct
from spellfix.errors import ModelError
from spellfix.lm.scanner import Scanner
from spellfix.lm.space import Column, Space
from spellfix.lm.vocabulary import NAME, Tokenizer, Vocabulary
from spellfix.text.fields import Fields
from spellfix.text.tokens import BOUNDARY, tokenize
from spellfix.text.typography import plain

Text = str | Iterable[str]  # Each string is one or more whole lines.

LONGEST_TOKEN = 100  # characters; a longer one is an unknown word
MOST_TOKENS = 2**31 - 1
# A batch has about so many characters. Scanned text takes less memory for each, and a model scores
# a larger batch at a higher rate.
_BATCH, _SCANNED_BATCH = 500_000, 3_000_000
_SPACES = bytes(10 if byte in b"\r\n" else max(byte, 32) for byte in range(256))


def tokenizer_for(pretokenized: bool | None, own: Tokenizer = Tokenizer.WORDS) -> Tokenizer:
    """Return a model's own tokenizer, unless `pretokenized` is given and contradicts it."""
    if pretokenized is None or pretokenized == (own is Tokenizer.SPACES):
        return own
    return Tokenizer.SPACES if pretokenized else Tokenizer.WORDS


def batches(text: Text, tokenizer: Tokenizer = Tokenizer.WORDS) -> Iterator[tuple[list[str], Ints]]:
    """Yield distinct forms, and a stream of indexes into them with a boundary after each line."""
    for lines in _joined(text, _BATCH):
        forms, stream = _tokenize(lines, tokenizer)
        yield forms, _without_empty_lines(stream, 0)[1:]


def encoded(text: Text, vocabulary: Vocabulary, pretokenized: bool | None = None) -> Iterator[Ints]:
    """Yield streams of a model's ids, each with a boundary at both ends."""
    tokenizer = tokenizer_for(pretokenized, vocabulary.tokenizer)
    if tokenizer is not Tokenizer.SPACES:
        for forms, stream in batches(text, tokenizer):
            yield np.concatenate([[vocabulary.boundary], vocabulary.encode(forms)[stream]])
        return
    for lines in _joined(text, _SCANNED_BATCH):
        data = _with_boundaries(lines)
        fields = Fields.ending_at(data, (np.frombuffer(data, np.uint8) == ord(" ")).nonzero()[0])
        ids = _scanner(vocabulary).ids(fields.take(fields.sizes.nonzero()[0]))
        yield _without_empty_lines(ids, vocabulary.boundary)


def first_tokens(text: Text, vocabulary: Vocabulary, most: int) -> Ints:
    """Return the start of a text as one stream. The rest of the text is not read."""
    stream = np.array([vocabulary.boundary])
    for part in encoded(text, vocabulary):
        if len(stream := np.concatenate([stream, part[1:]])) >= most:
            break
    return stream[:most]


@lru_cache(2)
def _scanner(vocabulary: Vocabulary) -> Scanner:
    def encode(words: list[bytes]) -> Ints:
        return vocabulary.encode([word.decode(errors="replace") for word in words])

    letters, counts = (vocabulary.table.arrays[name] for name in ("letters", "counts"))
    return Scanner(letters.tobytes(), np.arange(len(counts)).repeat(counts), encode)


def _tokenize(lines: str, tokenizer: Tokenizer) -> tuple[list[str], Ints]:
    if tokenizer is Tokenizer.SPACES:
        words, stream = distinct(_with_boundaries(lines).split())
        return [word.decode(errors="replace") for word in words], stream
    paragraphs = lines.replace("\r", "\n").replace("\n", "\n\n")
    if tokenizer is Tokenizer.WORDS and not paragraphs.isascii():
        from spellfix.lm.scripts import tokenize_any_script

        return tokenize_any_script(paragraphs)
    tokens = tokenize(plain(paragraphs, bool).text)
    return tokens.forms, tokens.form


def _with_boundaries(lines: str) -> bytes:
    """Return the lines with a boundary around each, and only spaces between their tokens."""
    data, boundary = lines.encode(errors="replace").translate(_SPACES), BOUNDARY.encode()
    return (b"\n%s\n" % data).replace(b"</s>", boundary).replace(b"\n", b" %s " % boundary)


def _without_empty_lines(stream: Ints, boundary: int) -> Ints:
    is_word = stream != boundary
    kept: Ints = stream[np.concatenate([[True], is_word[1:] | is_word[:-1]])]
    return kept


@dataclass(frozen=True)
class Corpus:
    """A training text as one stream of ids, with the vocabulary that was built from it."""

    vocabulary: Vocabulary
    stream: Ints

    @classmethod
    def read(cls, text: Text, most_words: int | None, tokenizer: Tokenizer, space: Space) -> Self:
        """Read a text. Its tokens are put in lower case, unless it is cut only at spaces."""
        ids, column = {BOUNDARY: 0}, Column(space, np.int32)
        column.append(np.zeros(1))
        for forms, stream in batches(text, tokenizer):
            column.append(np.array([ids.setdefault(form, len(ids)) for form in forms])[stream])
            if column.size > MOST_TOKENS:
                raise ModelError(f"the text has more than {MOST_TOKENS:,} tokens")
        if column.size == 1:
            raise ModelError("there is no text to train on")
        stream, forms, uses = column.array(), list(ids), np.zeros(len(ids), np.int64)
        del ids
        for span in space.spans(len(stream)):
            uses += np.bincount(stream[span], minlength=len(uses))
        if tokenizer is Tokenizer.SPACES:
            words = _commonest(forms, uses, most_words)
        else:
            words = [*_commonest([form.lower() for form in forms], uses, most_words), NAME]
        vocabulary = Vocabulary.build(words, tokenizer)
        parts = range(0, len(forms), 10_000)
        new_ids = np.concatenate([vocabulary.encode(forms[at : at + 10_000]) for at in parts])
        for span in space.spans(len(stream)):
            stream[span] = new_ids[stream[span]]
        return cls(vocabulary, stream)


def _commonest(keys: Sequence[str], uses: Ints, most: int | None) -> list[str]:
    if most is not None:
        words, word_of = distinct(keys[1:])
        order = np.argsort(-np.bincount(word_of, uses[1:]), kind="stable")
        keys = [words[row] for row in order[:most].tolist()]
    return [key for key in keys if len(key) <= LONGEST_TOKEN]


def _joined(texts: Text, batch: int) -> Iterator[str]:
    """Yield batches of whole lines, each of about this many characters."""
    held, size = list[str](), 0
    for text in [texts] if isinstance(texts, str) else texts:
        start = 0
        while start < len(text) and size + len(text) - start > batch:
            end = text.find("\n", start + max(0, batch - size)) + 1 or len(text)
            yield "\n".join([*held, text[start:end]])
            held, size, start = [], 0, end
        held.append(text[start:])
        size += len(text) - start + 1
    if held:
        yield "\n".join(held)
