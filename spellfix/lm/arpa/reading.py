"""Read an ARPA file, a block of lines at a time, and name the line of any fault in it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import BinaryIO, NamedTuple

import numpy as np

from spellfix.arrays import Bools, Columns, Floats, Ints, lengths, sort_with_order
from spellfix.errors import ModelError
from spellfix.lm.arpa import END, LN_10, TOKENIZER_COMMENT
from spellfix.lm.keys import SortedKeys
from spellfix.lm.ngram import NgramModel
from spellfix.lm.protocol import IMPOSSIBLE
from spellfix.lm.scanner import Scanner, numbers
from spellfix.lm.space import Space
from spellfix.lm.vocabulary import UNKNOWN, Tokenizer, Vocabulary
from spellfix.store import Arrays
from spellfix.text.fields import Fields
from spellfix.text.tokens import BOUNDARY

LONGEST_WORD = 1000  # bytes
# A block of so many bytes is parsed within the cache. The histories of several blocks are looked up
# together, since a sorted search is quicker the closer its keys lie.
_BLOCK, _BLOCKS_SEARCHED = 1 << 20, 24
_END_OF_FILE = b"\\"  # It reads as a heading, and so ends any section.
_SIZE = re.compile(rb"ngram +(\d+) *= *(\d+)")
_TOKENIZERS = {TOKENIZER_COMMENT.format(each).encode(): each for each in Tokenizer}


def read_arpa(name: str, file: BinaryIO) -> NgramModel:
    return _Reader(name, file).model()


@dataclass(frozen=True)
class _Lines(Columns):
    """The lines of a block that are not blank."""

    number: Ints  # in the file
    first: Ints  # the index of its first field
    count: Ints  # of its fields


@dataclass(frozen=True)
class _Ngrams(Columns):
    """Some n-grams of one order, with natural logarithms.

    An n-gram's key is at first a row of its words' places among the 1-grams. `_Reader._keyed` then
    folds that into the one number by which the trie knows it.
    """

    line_number: Ints
    key: Ints
    prob: Floats
    backoff: Floats


class _Words(NamedTuple):
    """A file's words. The scanner, `opener` and `closer` give places among the file's 1-grams."""

    vocabulary: Vocabulary
    ids: Ints  # [place] in the vocabulary
    scanner: Scanner
    opener: int
    closer: int


class _Reader:
    """A parser for one ARPA file, which keeps its place in the file and the orders read so far."""

    def __init__(self, name: str, file: BinaryIO) -> None:
        self._name, self._file = name, file
        self._number = 0  # of the last line that was read
        self._heading = b""  # that line, if it was a heading
        self._unread = b""  # the part of a block that follows a heading
        self._tokenizer: Tokenizer | None = None
        self._places: dict[bytes, int] = {}  # each word's place among the 1-grams
        self._indexes: list[SortedKeys] = []  # of the orders that were read, from 2 up

    def model(self) -> NgramModel:
        sizes = self._header()
        unigrams = _Ngrams.concatenate([self._unigrams(*part) for part in self._section(1, sizes)])
        words = self._words()
        # Both marks stand for the boundary, so they are given the same numbers.
        unigrams.prob[words.opener] = unigrams.prob[words.closer]
        unigrams.backoff[words.closer] = unigrams.backoff[words.opener]
        prob = np.full(len(words.vocabulary), IMPOSSIBLE, np.float32)
        backoff = np.zeros(len(words.vocabulary), np.float32)
        prob[words.ids], backoff[words.ids] = unigrams.prob, unigrams.backoff
        orders: list[Arrays] = [{"prob": prob}]
        for n in range(2, len(sizes) + 1):
            parts = (self._ngrams(n, words, *part) for part in self._section(n, sizes))
            ngrams = _Ngrams.concatenate([self._keyed(batch, words) for batch in _batches(parts)])
            index, order = self._index(ngrams)
            orders.append(index.arrays | {"prob": ngrams.prob.take(order), "backoff": backoff})
            self._indexes.append(index)
            backoff = ngrams.backoff.take(order)
        self._expect("\\end\\")
        return NgramModel.of_orders(words.vocabulary, orders, "unknown (from ARPA)")

    def _header(self) -> list[int]:
        """Return how many n-grams each order is said to have."""
        for line in self._file:
            self._number += 1
            if (line := line.strip().removeprefix(b"\xef\xbb\xbf")) == b"\\data\\":
                break
            self._tokenizer = _TOKENIZERS.get(line, self._tokenizer)
        else:
            raise ModelError(f"{self._name}: neither a spellfix model nor an ARPA file")
        sizes: list[int] = []
        while True:
            self._number, line = self._number + 1, (self._file.readline() or _END_OF_FILE).strip()
            if line.startswith(b"\\") and sizes:
                self._heading = line
                return sizes
            if line:
                match = _SIZE.fullmatch(line)
                if not match or int(match[1]) != len(sizes) + 1:
                    raise self._error(f"expected `ngram {len(sizes) + 1}=COUNT`")
                sizes.append(int(match[2]))

    def _section(self, n: int, sizes: list[int]) -> Iterator[tuple[Fields, _Lines]]:
        """Yield the lines of one order in blocks, and stop after the next heading."""
        self._expect(f"\\{n}-grams:")
        self._heading, found = b"", 0
        while not self._heading:
            fields, lines = self._block()
            found += len(lines)
            yield fields, lines
        if found != sizes[n - 1]:
            raise self._error(f"found {found:,} {n}-grams, but the header says {sizes[n - 1]:,}")

    def _block(self) -> tuple[Fields, _Lines]:
        """Read some lines, but none beyond a heading."""
        data = self._unread or self._file.read(_BLOCK) + self._file.readline() or _END_OF_FILE
        data, self._unread = data if data.endswith(b"\n") else data + b"\n", b""
        fields, lines, count = _split(data, self._number + 1)
        headings = (fields.take(lines.first).byte(0) == ord("\\")).nonzero()[0]
        if len(headings):
            start = fields.starts[lines.first[headings[0]]]
            heading, _, self._unread = data[start:].partition(b"\n")
            self._heading, count = heading.strip(), int(lines.number[headings[0]]) - self._number
            data, lines = data[:start], lines[np.arange(headings[0])]
        if (at := data.find(0)) >= 0:
            raise self._error("a zero byte", self._number + 1 + data.count(b"\n", 0, at))
        self._number += count
        return fields, lines

    def _unigrams(self, fields: Fields, lines: _Lines) -> _Ngrams:
        logarithms, first_place = self._logarithms(1, fields, lines), len(self._places)
        words = fields.take(lines.first + 1).strings()
        for word, number in zip(words, lines.number.tolist(), strict=True):
            if word in self._places:
                raise self._error("this word is listed twice", number)
            if len(word) > LONGEST_WORD:
                raise self._error(f"this word has over {LONGEST_WORD:,} bytes", number)
            try:
                word.decode()
            except UnicodeDecodeError as error:
                raise self._error("not UTF-8", number) from error
            self._places[word] = len(self._places)
        return _Ngrams(lines.number, np.arange(first_place, len(self._places)), *logarithms)

    def _words(self) -> _Words:
        places = self._places
        if missing := [mark for mark in (BOUNDARY, END) if mark.encode() not in places]:
            raise self._error(f"the 1-grams lack {missing[0]}")
        renamed = {END: BOUNDARY} | ({} if UNKNOWN.encode() in places else {"<UNK>": UNKNOWN})
        words = [renamed.get(word, word) for word in map(bytes.decode, places)]
        vocabulary = Vocabulary.build(words, self._tokenizer)

        def find(others: list[bytes]) -> Ints:
            return np.array([places.get(word, -1) for word in others], int)

        scanner = Scanner(b"".join(places), lengths(places), find)
        opener, closer = places[BOUNDARY.encode()], places[END.encode()]
        return _Words(vocabulary, vocabulary.find(words), scanner, opener, closer)

    def _ngrams(self, n: int, words: _Words, fields: Fields, lines: _Lines) -> _Ngrams:
        prob, backoff = self._logarithms(n, fields, lines)
        columns = lines.first + np.arange(1, n + 1)[:, None]
        places = words.scanner.ids(fields.take(columns.ravel())).reshape(n, -1)  # [position, line]
        self._refuse(places.min(axis=0) < 0, lines.number, "a word here is not among the 1-grams")
        backoff[places[-1] == words.closer] = 0
        # Some tools let n-grams run across sentences. Those would never be used.
        within = ((places[1:] != words.opener) & (places[:-1] != words.closer)).all(axis=0)
        kept = places.compress(within, axis=1).T
        return _Ngrams(lines.number[within], kept, prob[within], backoff[within])

    def _keyed(self, ngrams: _Ngrams, words: _Words) -> _Ngrams:
        """Replace each n-gram's words with its key in the trie."""
        first, second, *others = map(words.ids.take, ngrams.key.T)
        keys = first * len(words.vocabulary) + second
        for index, word in zip(self._indexes, others, strict=True):
            rows = index.find(keys)
            self._refuse(rows < 0, ngrams.line_number, "this n-gram's history is not listed")
            keys = rows * len(words.vocabulary) + word
        return replace(ngrams, key=keys)

    def _logarithms(self, n: int, fields: Fields, lines: _Lines) -> tuple[Floats, Floats]:
        """Return the natural logarithms of the probabilities and of the backoff weights."""
        expected = f"expected a log probability, {n} word(s), and perhaps a weight"
        self._refuse((lines.count <= n) | (lines.count > n + 2), lines.number, expected)
        prob, backoff = numbers(fields.take(lines.first)), np.zeros(len(lines))
        has_weight = lines.count == n + 2
        backoff[has_weight] = numbers(fields.take(lines.first[has_weight] + n + 1))
        is_in_range = (prob <= 1e-4) & (backoff < 100)  # NaN is not.
        self._refuse(~is_in_range, lines.number, expected)
        return _natural(prob), _natural(backoff)

    def _index(self, ngrams: _Ngrams) -> tuple[SortedKeys, Ints]:
        """Return the index of one order, and the n-gram that each of its rows holds."""
        keys, order = sort_with_order(ngrams.key)
        if len(twice := (keys[1:] == keys[:-1]).nonzero()[0]):
            later = ngrams.line_number[order[twice[0] : twice[0] + 2]].max()
            raise self._error("this n-gram is listed twice", later)
        return SortedKeys.build([keys], Space()), order

    def _expect(self, heading: str) -> None:
        if self._heading != heading.encode():
            raise self._error(f"expected {heading}")

    def _refuse(self, is_wrong: Bools, line_numbers: Ints, problem: str) -> None:
        if is_wrong.any():
            raise self._error(problem, line_numbers[is_wrong.argmax()])

    def _error(self, problem: str, line_number: int | None = None) -> ModelError:
        place = f"{self._name}:{line_number or self._number}"
        return ModelError(f"{place}: not a valid ARPA file: {problem}")


def _batches(parts: Iterator[_Ngrams]) -> Iterator[_Ngrams]:
    while batch := list(islice(parts, _BLOCKS_SEARCHED)):
        yield _Ngrams.concatenate(batch)


def _split(data: bytes, first_number: int) -> tuple[Fields, _Lines, int]:
    """Return the fields, the lines that have any, and the number of lines in all."""
    codes = np.frombuffer(data, np.uint8)
    spaces = ((codes == ord(" ")) | (codes - ord("\t") <= ord("\r") - ord("\t"))).nonzero()[0]
    spans = Fields.ending_at(data, spaces)
    is_field = spans.sizes > 0
    ends = is_field.cumsum().compress(codes.take(spaces) == ord("\n"))  # [line] fields so far
    counts = np.diff(ends, prepend=0)
    line_numbers = np.arange(first_number, first_number + len(ends), dtype=np.uint32)
    lines = _Lines(line_numbers, ends - counts, counts)
    return spans.take(is_field.nonzero()[0]), lines[counts > 0], len(ends)


def _natural(log10: Floats) -> Floats:
    return np.maximum(log10 * LN_10, IMPOSSIBLE).astype(np.float32)
