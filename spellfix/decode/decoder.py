"""Find the likeliest intended text, by the noisy channel over a lattice of words.

    P(intended | typed)  ∝  P(intended) · P(letters as typed | words) · P(spaces as typed | words)

The spaces are lifted out of the text, and each span that could be a word is an edge of the lattice.
A first reading, with no context, shows how noisy each part of the text is and which spans are worth
respelling. The n-gram model then reads the lattice, and the denoiser weighs in on what is left.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from spellfix.arrays import Floats, Ints
from spellfix.candidates.batch import TokenBatch
from spellfix.decode.cloze import cloze_lifts
from spellfix.decode.edges import EdgeMaker, Edges
from spellfix.decode.lattice import Lattice
from spellfix.decode.line import CONTEXT, Line
from spellfix.decode.readings import Decoding, repairs
from spellfix.decode.repair import Repair
from spellfix.decode.respellings import Respeller
from spellfix.decode.spacing import Spacing, classes, usual_spaces
from spellfix.decode.words import WordModel
from spellfix.lm import LanguageModel
from spellfix.networks.denoiser import Denoiser
from spellfix.profiles import Noise
from spellfix.rank.stats import DocumentStats

# The least probability at which an edge is kept, a word is given context, and an arc is given
# more. Lower ones gained nothing on corrupted text from the corpus.
LEAST_EDGE, LEAST_WORD, LEAST_ARC = 1e-6, 1e-6, 1e-4
MADE_UP = -3.0  # ln of how much less likely an obscure word is, if spaces must change to make it


@dataclass(frozen=True)
class Decoder:
    """The models and the noise of one profile."""

    noise: Noise
    lm: LanguageModel
    denoiser: Denoiser
    words: WordModel
    respeller: Respeller
    spaces: Floats | None  # the table for `usual_spaces`, if spaces beside marks are in doubt

    @cached_property
    def end_marks(self) -> Ints:
        """The ids of the marks that would end the text, if it is of a kind that leaves them out."""
        return self.lm.vocabulary.encode([".", "?"] if self.noise.is_fragment else [])

    def decode(self, batch: TokenBatch, stats: DocumentStats, opened: Ints) -> Iterator[Repair]:
        """Decode these tokens of a batch. The others are only context."""
        text_classes = None if self.spaces is None else classes(batch.tokens.text)
        for line in Line.all_of(batch, opened):
            usual = np.full(len(line), np.nan)
            if self.spaces is not None and text_classes is not None:
                usual = usual_spaces(line, batch, text_classes, self.spaces)
            maker = EdgeMaker(line, batch, stats, self.words, self.noise)
            edges, spacing = self._propose(maker, usual)
            edges, posteriors = self._weigh(edges, line, batch)
            decoding = Decoding(line, edges, posteriors, spacing.p_space, self.noise.coverage)
            yield from repairs(decoding, batch.tokens.text)

    def _propose(self, maker: EdgeMaker, usual: Floats) -> tuple[Edges, Spacing]:
        """Read the letters as they are, to learn the rates of error and find what to respell."""
        line, edges = maker.line, maker.as_spelled()
        lattice = Lattice.of(edges.start, edges.end, edges.word, edges.is_typed)
        weights = self._weights(edges, lattice) + self.noise.language_weight * edges.doubt
        starts = None
        for _ in range(2):
            spacing = Spacing.of(line, usual, self.noise, starts)
            posteriors = lattice.posteriors(weights + spacing.of_spans(edges.start, edges.end))
            starts = np.bincount(edges.start, posteriors, len(line))
        kept = edges.is_typed | (posteriors >= LEAST_EDGE)
        edges = replace(edges, bias=edges.bias + MADE_UP * (~edges.is_typed & edges.is_obscure))
        edges, posteriors = edges[kept], posteriors[kept]
        respelled = maker.respelled(edges, posteriors, self.respeller)
        swallowing = maker.with_letter_for_space(edges)
        return Edges.concatenate([edges, respelled, swallowing]).spaced(spacing), spacing

    def _weigh(self, edges: Edges, line: Line, batch: TokenBatch) -> tuple[Edges, Floats]:
        """Return the edges that are still likely in their context, with their probabilities."""
        if not self.noise.has_case:
            edges = self._with_names(edges)
        lattice = Lattice.of(edges.start, edges.end, edges.word, edges.is_typed)
        for history in range(min(self.lm.reach, CONTEXT)):
            arcs = lattice.posteriors(self._weights(edges, lattice))
            lattice = lattice.pruned(arcs, LEAST_ARC if history else LEAST_WORD)
            lattice = lattice.extended(self.lm.vocabulary.boundary)
        weights = self._weights(edges, lattice)
        posteriors = np.bincount(lattice.edge, lattice.posteriors(weights), len(edges))
        kept = edges.is_typed | (posteriors >= LEAST_EDGE)
        if weight := self.noise.language_weight * self.noise.cloze_weight:
            lifts = np.zeros(len(edges))
            lifts[kept] = cloze_lifts(self.denoiser, batch, line, edges[kept], posteriors[kept])
            if lifts.any():
                arcs = lattice.posteriors(weights + weight * lifts[lattice.edge])
                posteriors = np.bincount(lattice.edge, arcs, len(edges))
        return edges[kept], posteriors[kept]

    def _weights(self, edges: Edges, lattice: Lattice) -> Floats:
        """Return each arc's weighted ln P(word | history) + ln P(typed | word)."""
        noise, edge, is_word = self.noise, lattice.edge, np.isfinite(edges.alone)
        context_weight = np.where(is_word & ~edges.is_own, noise.context_weight, 1)
        own = edges.bias + (1 - context_weight) * np.where(is_word, edges.alone, 0)
        in_context = self._log_probs(lattice.words) + edges.share[edge]
        in_context = np.logaddexp(in_context, edges.alone[edge] + np.log(noise.without_context))
        language = context_weight[edge] * in_context + own[edge]
        weights: Floats = noise.language_weight * language + edges.channel[edge]
        return weights

    def _log_probs(self, phrases: Ints) -> Floats:
        """Score each phrase's last word. A query may end wherever a sentence could."""
        ends = np.flatnonzero(phrases[:, -1] == self.lm.vocabulary.boundary)
        ended = phrases[ends].repeat(len(self.end_marks), axis=0)
        ended[:, -1] = np.tile(self.end_marks, len(ends))
        scores = self.lm.log_probs(np.concatenate([phrases, ended]))[:, -1]
        np.logaddexp.at(scores, ends.repeat(len(self.end_marks)), scores[len(phrases) :])
        return scores[: len(phrases)]

    def _with_names(self, edges: Edges) -> Edges:
        """Read each unknown word as a name too, and the reverse, since capitals say nothing."""
        vocabulary = self.lm.vocabulary
        unknown = edges[~vocabulary.knows(edges.word)]
        other = vocabulary.name + vocabulary.unknown - unknown.word
        return Edges.concatenate([edges, replace(unknown, word=other)])
