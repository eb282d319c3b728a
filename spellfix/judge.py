"""One block of prose, judged with all that a checker was given: models, words and dialect."""

from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from spellfix.candidates.passage import Passage
from spellfix.field import tempered
from spellfix.model import Deep, Model
from spellfix.rank.dialect import foreign_spellings
from spellfix.rank.summary import Summary
from spellfix.rank.verdicts import Doubt, Verdicts
from spellfix.text.excerpt import Excerpt
from spellfix.text.typography import plain
from spellfix.types import Dialect, Explanation, Reason

Spanned = TypeVar("Spanned", Doubt, Explanation, Reason)


class Block(NamedTuple):
    prose: Excerpt  # less its typography
    passage: Passage

    def placed(self, found: Spanned, offset: int = 0) -> Spanned:
        """With offsets into the text that has this block at `offset`."""
        start, end = self.prose.source_span(found.start, found.end)
        return replace(found, start=offset + start, end=offset + end)


@dataclass(frozen=True)
class Judge:
    model: Model
    general: Model | None  # the same without its field, if it has one
    names: frozenset[str]  # that the field's documents use
    deep: Deep | None
    dialect: Dialect | None
    is_calibrated: bool

    def read(self, text: str) -> Block:
        prose = plain(text, self.model.investigator.lexicon.knows)
        return Block(prose, self.model.investigator.read(prose.text))

    def summarise(self, text: str) -> Summary:
        return Summary.of(self.read(text).passage)

    def verdicts(self, block: Block, summary: Summary) -> Verdicts:
        verdicts = self.model.judge(block.passage, summary, self.dialect, self.deep)
        if not self.general:
            return verdicts
        unlearned = Passage(block.passage.tokens, self.general.investigator.lexicon)
        return tempered(verdicts, self.general.judge(unlearned, summary, self.dialect, self.deep))

    def doubts(
        self, block: Block, summary: Summary, min_confidence: float, offset: int = 0
    ) -> list[Doubt]:
        """In text order."""
        doubts = self.verdicts(block, summary).doubts(min_confidence)
        if self.dialect:
            taken = {edge for doubt in doubts for edge in (doubt.start, doubt.end)}
            foreign = foreign_spellings(self.dialect, block.passage)
            doubts += [doubt for doubt in foreign if taken.isdisjoint((doubt.start, doubt.end))]
        if not self.is_calibrated:
            doubts = [replace(doubt, autofix=False) for doubt in doubts]
        return [block.placed(doubt, offset) for doubt in sorted(doubts, key=lambda d: d.start)]
