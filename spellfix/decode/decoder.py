"""Find the likeliest intended text, by the noisy channel over a lattice of words.

    P(intended | typed)  ∝  P(intended) · P(letters as typed | words) · P(spaces as typed | words)

The spaces are lifted out of the text, and each span that could be a word is an edge of the lattice.
A first reading, with no context, shows how noisy each part of the text is and which spans are worth
respelling. The n-gram model then reads the lattice, and the denoiser weighs in on what is left.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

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
LEAST_EDGE, LEAST_WORD, LEAST_ARC = 1e-6, 1e-8, 1e-4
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
            decoding = Decoding(line, edges, posteriors, spacing.p_space)
            yield from repairs(decoding, batch.tokens.text)

    def _propose(self, maker: EdgeMaker, usual: Floats) -> tuple[Edges, Spacing]:
        """Read the letters as they are, to learn the rates of error and find what to respell."""
        line, edges = maker.line, maker.as_spelled()
        right_or_wrong = replace(edges, bias=edges.bias + edges.doubt)
        starts = None
        for _ in range(2):
            spacing = Spacing.of(line, usual, self.noise, starts)
            posteriors = self._posteriors(right_or_wrong.spaced(spacing), order=1)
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
        order = 1 + min(self.lm.reach, CONTEXT)
        posteriors = self._posteriors(edges, order)
        kept = edges.is_typed | (posteriors >= LEAST_EDGE)
        edges, posteriors = edges[kept], posteriors[kept]
        weight = self.noise.cloze_weight
        if weight and (lifts := cloze_lifts(self.denoiser, batch, line, edges, posteriors)).any():
            posteriors = self._posteriors(replace(edges, bias=edges.bias + weight * lifts), order)
        return edges, posteriors

    def _posteriors(self, edges: Edges, order: int) -> Floats:
        """Return the probability of each edge, with up to `order` words seen at a time."""
        noise, is_word = self.noise, np.isfinite(edges.alone)
        floor = edges.alone + np.log(noise.without_context)
        context_weight = np.where(is_word & ~edges.is_own, noise.context_weight, 1)
        own = edges.bias + (1 - context_weight) * np.where(is_word, edges.alone, 0)

        def read(lattice: Lattice) -> Floats:
            edge = lattice.edge
            in_context = self._log_probs(lattice.words) + edges.share[edge]
            language = context_weight[edge] * np.logaddexp(in_context, floor[edge]) + own[edge]
            return lattice.posteriors(noise.language_weight * language + edges.channel[edge])

        lattice = Lattice.of(edges.start, edges.end, edges.word, edges.is_typed)
        for history in range(order - 1):
            lattice = lattice.pruned(read(lattice), LEAST_ARC if history else LEAST_WORD)
            lattice = lattice.extended(self.lm.vocabulary.boundary)
        return np.bincount(lattice.edge, read(lattice), len(edges))

    def _log_probs(self, phrases: Ints) -> Floats:
        """Score each phrase's last word. A query may end wherever a sentence could."""
        scores, vocabulary = self.lm.log_probs(phrases)[:, -1], self.lm.vocabulary
        if self.noise.is_fragment:
            rows = np.flatnonzero(phrases[:, -1] == vocabulary.boundary)
            ended = phrases[rows].repeat(2, axis=0)
            ended[:, -1] = np.tile(vocabulary.encode([".", "?"]), len(rows))
            marks = self.lm.log_probs(ended)[:, -1].reshape(-1, 2)
            scores[rows] = np.logaddexp.reduce(np.column_stack([scores[rows], marks]), axis=1)
        return scores

    def _with_names(self, edges: Edges) -> Edges:
        """Where capitals say nothing, any unknown word may be a name, and any name a word."""
        vocabulary = self.lm.vocabulary
        unknown = edges[~vocabulary.knows(edges.word)]
        other = vocabulary.name + vocabulary.unknown - unknown.word
        return Edges.concatenate([edges, replace(unknown, word=other)])
