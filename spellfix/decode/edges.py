"""The edges of the lattice: each way to read a span of a line as one token."""

from dataclasses import dataclass, replace
from itertools import chain
from typing import Self

import numpy as np

from spellfix.arrays import (
    Array,
    Bools,
    Floats,
    Ints,
    best_first,
    distinct,
    hashes,
    lengths,
    offsets,
)
from spellfix.candidates.batch import TokenBatch
from spellfix.decode import spans
from spellfix.decode.line import Line, Sort
from spellfix.decode.respellings import Respeller, Suspect
from spellfix.decode.spacing import Spacing
from spellfix.decode.words import UNLISTED_DOUBT, WordModel, Words
from spellfix.profiles import Noise
from spellfix.rank.stats import DocumentStats

LEAST_SUSPECT = 3e-3  # An unknown span that is this likely to be a token is respelled.
MOST_SUSPECTS = 2  # at a place
# These were tuned on corrupted text from the corpus. They are natural logarithms.
REUSE, MOST_REUSES = 2.5, 4  # An unknown word gains this each time its uses in a document double.
EASY_FROM, EASY = -8.0, 0.7  # A commoner word is typed wrong less often, by this slope.
LETTER_FOR_SPACE = -4.0  # `bedxlinen`, against only losing the space
REAL_WORD = -1.0  # The models overrate their case against a known word.

SECOND_ERROR = 0.08  # the factor by which one wrong word in a query makes another less likely

_ENDS_SENTENCE, _QUOTES = [*".!?:\n"], [*"\"'“”‘’()"]


@dataclass(frozen=True)
class Edges(Words):
    """Each row reads the characters from one place of a line to another as one token."""

    start: Ints
    end: Ints
    text: Array
    bias: Floats  # what its capitals, and its other uses in the document, add to ln P(text)
    channel: Floats  # ln P(typed | text)
    is_typed: Bools  # It is a token, just as it was typed.

    def spaced(self, spacing: Spacing) -> Self:
        """Return the edges with the cost of their spaces added."""
        return replace(self, channel=self.channel + spacing.of_spans(self.start, self.end))


class EdgeMaker:
    """Makes the edges of one line."""

    def __init__(
        self, line: Line, batch: TokenBatch, stats: DocumentStats, words: WordModel, noise: Noise
    ) -> None:
        self.line, self._stats, self._words, self._noise = line, stats, words, noise
        self._document, text = batch.document[line.token], batch.tokens.text
        rows = zip(line.start.tolist(), line.end.tolist(), line.sort.tolist(), strict=True)
        parts = [text[low:high] if sort != Sort.BOUNDARY else "\n" for low, high, sort in rows]
        self._letters, self._offsets = "".join(parts), offsets(lengths(parts))
        last = np.array([part[-1] for part in parts])
        before = np.maximum.accumulate(np.where(np.isin(last, _QUOTES), 0, np.arange(len(line))))
        self._starts_sentence = np.roll(np.isin(last, _ENDS_SENTENCE)[before], 1)  # [place]

    def as_spelled(self) -> Edges:
        """Return the edges that change no letter: the typed tokens first, then the other spans."""
        typed, others = self.line.tokens, spans.spans(self.line, self._noise.is_printed)
        texts = self._typed(*typed) + [t.replace("-", "") or t for t in self._typed(*others)]
        start, end = np.concatenate([typed, others], axis=1)
        edges = self._edges(start, end, texts, np.arange(len(start)) < len(typed[0]))
        if not (self._noise.prefers_words and (self.line.sort == Sort.DIGIT).any()):
            return edges
        start, end = spans.codes(self.line)
        codes = self._edges(start, end, self._typed(start, end), np.zeros(len(start), bool))
        return Edges.concatenate([edges, codes[codes.is_own]])

    def respelled(self, edges: Edges, posteriors: Floats, respeller: Respeller) -> Edges:
        """Return an edge for each word that a typed token, or another likely span, may be for."""
        line, noise = self.line, self._noise
        is_likely = (posteriors >= LEAST_SUSPECT) & (edges.doubt > 0)
        is_likely |= (posteriors > 0.5) & ~edges.is_typed & noise.prefers_words  # `milkbrother`
        order, rank = best_first(edges.start, posteriors * is_likely)
        is_likely[order[rank >= MOST_SUSPECTS]] = False
        suspects = edges[(edges.is_typed | is_likely) & (line.sort[edges.start] < Sort.FIXED)]
        start, end, texts = suspects.start, suspects.end, suspects.text.tolist()
        if noise.is_printed:
            shapes = spans.shapes(line)
            start, end = np.concatenate([(start, end), shapes], axis=1)
            texts += self._typed(*shapes)

        is_searched = (np.arange(len(start)) < len(suspects)).tolist()
        asked = map(Suspect, texts, self._starts_sentence[start].tolist(), is_searched)
        words = respeller.respell([*asked])
        span = np.repeat(np.arange(len(start)), [*map(len, words)])
        costs = np.fromiter(chain.from_iterable(map(dict.values, words)), float, len(span))
        intended = [*chain.from_iterable(words)]
        found = self._edges(start[span], end[span], intended, np.zeros(len(span), bool))
        is_known = np.append(suspects.is_known, np.zeros(len(start) - len(suspects), bool))
        log_wrong = np.log(self._p_wrong(edges, posteriors, start, end)) + REAL_WORD * is_known
        channel = log_wrong[span] - costs
        if not noise.is_printed:
            channel -= EASY * (found.alone - EASY_FROM).clip(0)
        return replace(found, channel=channel)

    def with_letter_for_space(self, edges: Edges) -> Edges:
        """Return the listed words that end inside a token, each with the next letter swallowed."""
        line = self.line
        is_inner = (line.sort == Sort.LETTER) & ~line.starts_token & ~np.roll(line.starts_token, -1)
        words = edges[edges.is_own & is_inner.take(edges.end, mode="clip")]
        return replace(words, end=words.end + 1, channel=words.channel + LETTER_FOR_SPACE)

    def _p_wrong(self, edges: Edges, posteriors: Floats, start: Ints, end: Ints) -> Floats:
        """Return P(a word is wrong) for each span, given the unknown words around it."""
        line, rate = self.line, self._noise.wrong_words
        words = posteriors * (line.sort[edges.start] == Sort.LETTER)
        wrong, words = (
            line.around(np.bincount(edges.start, counts, len(line)), start, end)
            for counts in (words * ~edges.is_known, words)
        )
        if self._noise.is_fragment:
            p_wrong: Floats = rate.updated(0, words) * SECOND_ERROR ** wrong.clip(0, 1)
            return p_wrong
        return rate.updated(wrong, words)

    def _typed(self, start: Ints, end: Ints) -> list[str]:
        slices = map(slice, self._offsets[start].tolist(), self._offsets[end].tolist())
        return list(map(self._letters.__getitem__, slices))

    def _edges(self, start: Ints, end: Ints, texts: list[str], is_typed: Bools) -> Edges:
        strings, string = distinct(texts)
        words = self._words.score(strings, np.bincount(string, is_typed, len(strings)) > 0)[string]
        text = np.array(strings, object)[string]
        is_title = np.fromiter(map(str.istitle, strings), bool, len(strings))[string]
        bias = words.case * ~(self._starts_sentence[start] & is_title) * self._noise.has_case
        rows = np.flatnonzero(is_typed & (words.doubt == UNLISTED_DOUBT))
        keys = hashes(list(map(str.lower, text[rows])))
        uses = self._stats.uses(keys, self._document[start[rows]])
        bias[rows] += REUSE * np.log2(uses.clip(1, MOST_REUSES))
        own = {"start": start, "end": end, "text": text, "is_typed": is_typed}
        return Edges(**vars(words), **own, bias=bias, channel=np.zeros(len(start)))
