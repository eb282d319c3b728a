"""A block of prose, judged with all that a checker was given: models, words and dialect."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple, TypeVar

import numpy as np

from spellfix.candidates.passage import Passage
from spellfix.field import tempered
from spellfix.lexicon import EVERYDAY_LEVEL, Flag, Lexicon
from spellfix.model import Deep, Model
from spellfix.rank.dialect import foreign_spellings, in_dialect
from spellfix.rank.summary import Summary
from spellfix.rank.verdicts import Doubt, Verdicts
from spellfix.text.excerpt import Excerpt
from spellfix.text.typography import plain
from spellfix.types import Dialect, Explanation, Reason

Spanned = TypeVar("Spanned", Doubt, Explanation, Reason)


class Block(NamedTuple):
    """Part of one document, or many whole ones."""

    texts: list[Excerpt]  # less their typography
    passage: Passage

    def text_of(self, found: Spanned) -> int:
        return int(self.passage.starts.searchsorted(found.start, "right")) - 1

    def placed(self, found: Spanned, offset: int = 0) -> Spanned:
        """With offsets into its own text, which starts at `offset`."""
        before = int(self.passage.starts[text := self.text_of(found)])
        start, end = self.texts[text].source_span(found.start - before, found.end - before)
        return replace(found, start=offset + start, end=offset + end)


@dataclass(frozen=True)
class Judge:
    model: Model
    general: Model | None  # the same without its field, if it has one
    names: frozenset[str]  # that the field's documents use
    deep: Deep | None
    dialect: Dialect | None
    is_calibrated: bool
    can_batch: bool  # PyTorch rounds differently, depending on what else is in a batch.

    def read(self, *texts: str) -> Block:
        investigator, lexicon = self.model.investigator, self.model.investigator.lexicon
        is_unfinished = partial(_is_unfinished, lexicon)
        proses = [plain(text, lexicon.knows, lexicon.lacks_g, is_unfinished) for text in texts]
        return Block(proses, investigator.read([prose.text for prose in proses]))

    def summarise(self, text: str) -> Summary:
        return Summary.of(self.read(text).passage)

    def verdicts(self, block: Block, summary: Summary) -> Verdicts:
        verdicts = self._verdicts(self.model, block.passage, summary)
        if not self.general:
            return verdicts
        unlearned = self.general.investigator.read(block.passage.texts)
        return tempered(verdicts, self._verdicts(self.general, unlearned, summary))

    def doubts(
        self, text: str, summary: Summary, min_confidence: float, offset: int = 0
    ) -> list[Doubt]:
        """In order, for the part of a document that starts at `offset`."""
        block = self.read(text)
        return [block.placed(d, offset) for d in self._doubts(block, summary, min_confidence)]

    def doubts_in_each(self, texts: Sequence[str], min_confidence: float) -> list[list[Doubt]]:
        """For short documents, each as if it were alone."""
        if len(texts) > 1 and not self.can_batch:
            return [self.doubts_in_each([text], min_confidence)[0] for text in texts]
        block, found = self.read(*texts), [list[Doubt]() for _ in texts]
        for doubt in self._doubts(block, Summary.of(block.passage), min_confidence):
            found[block.text_of(doubt)].append(block.placed(doubt))
        return found

    def _verdicts(self, model: Model, passage: Passage, summary: Summary) -> Verdicts:
        inquiry, british = model.inquire(passage, summary, self.deep), summary.british
        if self.dialect:
            british = np.full_like(british, 1 if self.dialect is Dialect.GB else -1)
        ranking, meant = in_dialect(british, inquiry.passage, inquiry.ranking, inquiry.meant)
        return Verdicts(inquiry.passage, ranking, summary, inquiry.wrong, meant)

    def _doubts(self, block: Block, summary: Summary, min_confidence: float) -> list[Doubt]:
        doubts = self.verdicts(block, summary).doubts(min_confidence)
        if self.dialect:
            taken = {edge for doubt in doubts for edge in (doubt.start, doubt.end)}
            foreign = foreign_spellings(self.dialect, block.passage)
            doubts += [doubt for doubt in foreign if taken.isdisjoint((doubt.start, doubt.end))]
        if not self.is_calibrated:
            doubts = [replace(doubt, is_calibrated=False) for doubt in doubts]
        return sorted(doubts, key=lambda doubt: doubt.start)


def _is_unfinished(lexicon: Lexicon, word: str) -> bool:
    """Say whether a string is no everyday word itself, but is how some word starts."""
    key = word.lower()
    if not key or lexicon.entries.level[lexicon.find([key])[0]] <= EVERYDAY_LEVEL:
        return False
    return bool(lexicon.has(lexicon.table.starting_with(key), Flag.KNOWN).any())
