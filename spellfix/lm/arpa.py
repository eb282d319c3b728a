"""ARPA files, the text format of KenLM and SRILM. Their logarithms are to base 10.

They have `<s>` and `</s>` where we have one boundary, which takes its probability from the second
and its backoff weight from the first. The format has no field for the tokenizer, so we name it in a
comment before the header, where KenLM allows one.
"""

import math
import re
from array import array
from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np

from spellfix.arrays import Floats, Ints, sort_with_order
from spellfix.errors import ModelError
from spellfix.lm.keys import SortedKeys
from spellfix.lm.ngram import NgramModel
from spellfix.lm.protocol import IMPOSSIBLE
from spellfix.lm.space import Space
from spellfix.lm.vocabulary import UNKNOWN, Tokenizer, Vocabulary
from spellfix.text.tokens import BOUNDARY

END = "</s>"
LN_10 = math.log(10)
LONGEST_WORD = 1000  # bytes
_SIZE = re.compile(rb"ngram +(\d+) *= *(\d+)")
_TOKENIZER_COMMENT = "# spellfix tokenizer: {}"
_TOKENIZERS = {_TOKENIZER_COMMENT.format(each).encode(): each for each in Tokenizer}


def arpa_text(model: NgramModel) -> Iterator[str]:
    """Yield the file in parts. A unigram model gets an empty list of bigrams, for KenLM."""
    vocabulary, sizes = model.vocabulary, [size for size, _ in model.sizes()]
    sizes = [sizes[0] + 1, *(sizes[1:] or [0])]
    firsts = np.array(vocabulary.words(np.arange(len(vocabulary))), object)
    others = np.where(np.arange(len(firsts)) == vocabulary.boundary, END, firsts)
    yield _TOKENIZER_COMMENT.format(vocabulary.tokenizer) + "\n"
    yield "\\data\\\n" + "".join(f"ngram {n}={size}\n" for n, size in enumerate(sizes, 1))
    for n in range(1, len(sizes) + 1):
        yield f"\n\\{n}-grams:\n"
        row = "%.7g\t" + " ".join(["%s"] * n) + ("\t%.7g\n" if n < len(sizes) else "\n")
        for words, prob, backoff in model.ngrams(n) if n <= model.reach + 1 else ():
            prob, backoff = (np.maximum(ln.astype(float) / LN_10, -99) for ln in (prob, backoff))
            if n == 1 and (is_boundary := words[:, 0] == vocabulary.boundary).any():
                yield row % (prob[is_boundary][0], END, 0)
                prob[is_boundary] = -99
            columns = [prob, firsts[words[:, 0]], *others[words[:, 1:].T], backoff]
            rows = zip(*(c.tolist() for c in columns[: n + 1 + (n < len(sizes))]), strict=True)
            yield "".join(map(row.__mod__, rows))
    yield "\n\\end\\\n"


def read_arpa(name: str, lines: Iterable[bytes]) -> NgramModel:
    return _Reader(name, lines).model()


class _Reader:
    """A parser for one ARPA file, which keeps the line number for its error messages."""

    def __init__(self, name: str, lines: Iterable[bytes]) -> None:
        self._name, self._number, self._line = name, 0, b""
        self._lines = enumerate(chain(lines, [b"\\"]), 1)  # The end of the file ends any section.
        self._ids: dict[bytes, int] = {}
        self._tokenizer: Tokenizer | None = None

    def model(self) -> NgramModel:
        sizes = self._header()
        _, prob, backoff, _ = self._section(1, sizes[0])
        vocabulary, new_id = self._vocabulary()
        opener, closer = self._ids[BOUNDARY.encode()], self._ids[END.encode()]
        prob[opener], backoff[closer] = prob[closer], backoff[opener]
        unigrams = np.full(len(vocabulary), IMPOSSIBLE, np.float32)
        weights = np.zeros(len(vocabulary), np.float32)
        unigrams[new_id], weights[new_id] = prob, backoff
        orders, indexes = [{"prob": unigrams}], list[SortedKeys]()
        for n, size in enumerate(sizes[1:], 2):
            words, prob, backoff, numbers = self._section(n, size)
            # Some tools let n-grams run across sentences. Those would never be used.
            within = ~((words[:, 1:] == opener).any(axis=1) | (words[:, :-1] == closer).any(axis=1))
            backoff[words[:, -1] == closer] = 0
            keys = self._keys(new_id[words[within]], indexes, len(vocabulary), numbers[within])
            keys, order = sort_with_order(keys)
            if (twice := np.flatnonzero(np.diff(keys) == 0)).size:
                self._number = numbers[within][order[twice[0] : twice[0] + 2]].max()
                raise self._error("this n-gram is listed twice")
            indexes.append(SortedKeys.build([keys], Space()))
            orders.append(indexes[-1].arrays | {"prob": prob[within][order], "backoff": weights})
            weights = backoff[within][order]
        self._expect(b"\\end\\")
        return NgramModel.of_orders(vocabulary, orders, "unknown (from ARPA)")

    def _header(self) -> list[int]:
        for line in self._read():
            if (line := line.strip().removeprefix(b"\xef\xbb\xbf")) == b"\\data\\":
                break
            self._tokenizer = _TOKENIZERS.get(line, self._tokenizer)
        else:
            raise ModelError(f"{self._name}: neither a spellfix model nor an ARPA file")
        sizes: list[int] = []
        for line in self._read():
            if line.startswith(b"\\") and sizes:
                break
            if line.strip():
                match = _SIZE.fullmatch(line.strip())
                if not match or int(match[1]) != len(sizes) + 1:
                    raise self._error(f"expected `ngram {len(sizes) + 1}=COUNT`")
                sizes.append(int(match[2]))
        return sizes

    def _section(self, n: int, size: int) -> tuple[Ints, Floats, Floats, Ints]:
        """Return the n-grams' words, probabilities, backoff weights and line numbers."""
        self._expect(b"\\%d-grams:" % n)
        ids, words, numbers = self._ids, array("i"), array("q")
        probs, backoffs = array("f"), array("f")
        for line in self._read():
            fields = line.split()
            if not fields:
                continue
            if fields[0].startswith(b"\\"):
                break
            try:
                if not n + 1 <= len(fields) <= n + 2:
                    raise ValueError
                prob, backoff = float(fields[0]), float(fields[-1]) if len(fields) > n + 1 else 0
                if not (prob <= 1e-4 and backoff < 100):  # This also refuses NaN.
                    raise ValueError
                if n == 1 and ids.setdefault(fields[1], len(ids)) != len(numbers):
                    raise self._error("this word is listed twice")
                if n == 1 and (len(fields[1]) > LONGEST_WORD or "\0" in fields[1].decode()):
                    raise ValueError
                words.extend(map(ids.__getitem__, fields[1 : n + 1]))
            except UnicodeDecodeError as error:
                raise self._error("not UTF-8") from error
            except ValueError as error:
                raise self._error(
                    f"expected a log probability, {n} word(s), and perhaps a weight"
                ) from error
            except KeyError as error:
                raise self._error("a word here is not among the 1-grams") from error
            probs.append(max(prob * LN_10, IMPOSSIBLE))
            backoffs.append(max(backoff * LN_10, IMPOSSIBLE))
            numbers.append(self._number)
        if len(numbers) != size:
            raise self._error(f"found {len(numbers):,} {n}-grams, but the header says {size:,}")
        return (
            np.array(words).reshape(-1, n),
            np.array(probs),
            np.array(backoffs),
            np.array(numbers),
        )

    def _vocabulary(self) -> tuple[Vocabulary, Ints]:
        """Return the vocabulary, and the id in it of each word, in the file's order."""
        if missing := [mark for mark in (BOUNDARY, END) if mark.encode() not in self._ids]:
            raise self._error(f"the 1-grams lack {missing[0]}")
        renamed = {END: BOUNDARY} | ({} if UNKNOWN.encode() in self._ids else {"<UNK>": UNKNOWN})
        words = [renamed.get(word, word) for word in map(bytes.decode, self._ids)]
        vocabulary = Vocabulary.build(words, self._tokenizer)
        return vocabulary, vocabulary.find(words)

    def _keys(self, words: Ints, indexes: list[SortedKeys], size: int, numbers: Ints) -> Ints:
        keys: Ints = words[:, 0] * size + words[:, 1]
        for index, column in zip(indexes, words.T[2:], strict=True):
            rows = index.find(keys)
            if (rows < 0).any():
                self._number = numbers[rows < 0][0]
                raise self._error("this n-gram's history is not listed")
            keys = rows * size + column
        return keys

    def _read(self) -> Iterator[bytes]:
        for number, line in self._lines:
            self._number, self._line = number, line
            yield line

    def _expect(self, heading: bytes) -> None:
        if self._line.strip() != heading:
            raise self._error(f"expected {heading.decode()}")

    def _error(self, problem: str) -> ModelError:
        return ModelError(f"{self._name}:{self._number}: not a valid ARPA file: {problem}")
