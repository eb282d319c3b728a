"""The path of a text, on one page. Start reading here.

    source → prose → tokens → detect → propose → rank → decide → findings
                            ↘ decode ──────────────────────────↗

`scanning.py` feeds it a document's blocks. `score` takes a block through the steps for errors that
lie apart, and `decode` mends text in which they crowd together. `report` then puts each finding
back in the source, and says whether its fix is automatic.
"""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING, Any

import numpy as np

from spellfix import autofix
from spellfix.candidates.batch import TokenBatch
from spellfix.candidates.detect import detect
from spellfix.candidates.propose import propose
from spellfix.decode.broken import beyond_one_site, find_broken
from spellfix.decode.findings import repair_explanations, repair_findings
from spellfix.decode.repair import Repair
from spellfix.document import Document
from spellfix.field import cap_confidence, to_cap
from spellfix.files.stamps import Stamp, stamp
from spellfix.options import Options
from spellfix.profiles import NOISE
from spellfix.programs import messages
from spellfix.programs.names import NameChecker
from spellfix.rank import features
from spellfix.rank.decision import Round
from spellfix.rank.findings import ProseFinding, by_text, explanations, findings, rule_findings
from spellfix.rank.scores import ScoredSites
from spellfix.rank.spellings import with_preferred
from spellfix.rank.stats import DocumentStats
from spellfix.resources import Resources
from spellfix.text.edits import overlaid
from spellfix.text.typography import unwrapped
from spellfix.types import MIN_CONFIDENCE, Explanation, Finding, Kind

if TYPE_CHECKING:
    from spellfix.decode.decoder import Decoder

_Placed = tuple[ProseFinding, Finding]


def score(
    batch: TokenBatch,
    stats: DocumentStats,
    models: Resources,
    rounds: Sequence[Round],
    is_thorough: bool,
) -> ScoredSites:
    """Find the doubtful words of a block, with P(error) for each and P(intended) for each fix.

    Each round gathers costlier features on fewer sites, and a learned decision weighs them.
    A thorough check keeps far more words in doubt, and skips no round.
    """
    detection = detect(batch, models.denoiser.vocabulary, models.detector, is_thorough)
    batch, candidates = propose(batch, detection.is_doubted, stats.terms_for(batch), models.search)
    ranking = models.ranker.rank(batch, candidates)
    sites = ScoredSites(batch, stats, detection, ranking)
    for round_ in rounds:
        is_open = features.still_open(sites, round_, is_thorough)
        if not (is_open.any() or is_thorough):
            break
        if round_ is Round.SCREEN:
            features.add_ranking(sites)
        elif round_ is Round.RERANK:
            features.add_denoiser_and_letters(sites, is_open, models.denoiser, models.letters)
        else:
            features.add_masked_model(sites, is_open, models.masked_model)
        if round_ in models.decisions:
            sites.decide(models.decisions[round_])
    sites.settle_capitals()
    return sites


class Pipeline:
    """The steps, bound to one checker's options and models. It is pickled as its options."""

    def __init__(self, options: Options, training: Round | None = None) -> None:
        """For `training` a round, stop when its features are gathered, before it decides."""
        self.options, self._noise = options, NOISE[options.profile]
        last = training or (Round.DEEP if options.masked_model else Round.RERANK)
        self._rounds = *last.earlier, last
        self._is_training = training is not None
        self._general = Resources(options, last.earlier if training else self._rounds)
        self.resources = self._general.with_field(options.field)
        self.names = NameChecker(self.resources.search)
        if options.folder:  # Have the decisions check now that their features are still ours.
            batch = self.tokenize([""])
            score(batch, DocumentStats.of(batch), self._general, self._rounds, is_thorough=True)

    @staticmethod
    def of(options: Options) -> "Pipeline":
        """Return a pipeline that equal options share, so that a worker loads the models once."""
        try:
            hash(options)
        except TypeError:
            return Pipeline(options)
        return _shared(options, stamp(*options.paths))

    def __reduce__(self) -> tuple[Any, ...]:
        return Pipeline.of, (self.options,)

    @cached_property
    def decoder(self) -> "Decoder":
        """The decoder for the profile, which most prose never needs, and so does not import."""
        from spellfix.decoders import decoder_for

        return decoder_for(self.options, self.resources)

    def tokenize(self, proses: Sequence[str], offset: int = 0) -> TokenBatch:
        proses = [*map(unwrapped, proses)] if self._noise.is_printed else proses
        return TokenBatch.of(proses, self.resources.lexicon, offset)

    def score(
        self, batch: TokenBatch, stats: DocumentStats, deep: bool = True, threshold: float = 0
    ) -> ScoredSites:
        """Score a block in the writer's dialect, and in the light of any field that was learned.

        A P(error) that is below the `threshold` need not be exact.
        """
        rounds = [round_ for round_ in self._rounds if deep or round_ is not Round.DEEP]
        # Training is as thorough as a deep check, since the decisions must serve both kinds.
        is_thorough = Round.DEEP in rounds or self._is_training
        sites = score(batch, stats, self.resources, rounds, is_thorough)
        sites.respell(self.options.dialect)
        if self.resources is not self._general and len(tokens := to_cap(sites, threshold)):
            rows = batch.paragraphs_of(tokens)
            general = batch.excerpt(rows, self._general.lexicon)
            second = score(general, stats, self._general, rounds, is_thorough)
            cap_confidence(
                sites, np.bincount(rows[second.ranking.sites], second.p_error, len(batch))
            )
        return sites

    def decode(self, batch: TokenBatch, stats: DocumentStats) -> list[Repair]:
        """Decode a whole query or scan. In prose, decode only what is too broken for `score`."""
        if self._noise.is_whole:
            return list(self.decoder.decode(batch, stats, np.arange(len(batch))))
        if len(broken := find_broken(batch, stats, self.resources.search)):
            return beyond_one_site(batch, self.decoder.decode(batch, stats, broken))
        return []

    def accept(
        self, threshold: float, batch: TokenBatch, stats: DocumentStats, deep: bool = True
    ) -> list[list[ProseFinding]]:
        """Return, for each text of the block, what is at least this likely to be an error.

        That includes what rules find with no model: phrases, ordinals and another dialect's words.
        """
        dialect = self.options.dialect
        decoded = repair_findings(batch, self.decode(batch, stats), threshold)
        if self._noise.is_whole:
            by_rule = by_text(batch, rule_findings(batch, threshold, dialect))
            return list(map(overlaid, by_rule, decoded))
        at_sites = findings(self.score(batch, stats, deep, threshold), threshold, dialect)
        return list(map(overlaid, decoded, at_sites))

    def explain(self, batch: TokenBatch, stats: DocumentStats) -> list[Explanation]:
        decoded = repair_explanations(batch, self.decode(batch, stats))
        if self._noise.is_whole:
            return decoded
        return overlaid(decoded, explanations(self.score(batch, stats), self.options.dialect))

    def report(
        self, document: Document, found: Iterable[ProseFinding], threshold: float = MIN_CONFIDENCE
    ) -> Iterator[_Placed]:
        """Place findings in the source, in order, and drop those that the source excuses.

        The misspellings in its names are added here, if they reach the threshold.
        """
        lexicon, learned = self._general.lexicon, self.resources.names
        in_names = [m for m in self.names.misspellings(document) if m.text.lower() not in learned]
        misspelt = {m.text.lower() for m in in_names if m.confidence >= MIN_CONFIDENCE}

        def is_name(word: str) -> bool:
            return word in learned or (word not in misspelt and word in document.names)

        found = messages.weighed(document, lexicon, found, threshold)
        found = with_preferred(self.options.spellings, document.prose.text, found)
        is_automatic = partial(autofix.is_automatic, document, lexicon, misspelt)
        may_fix = is_automatic if self.options.is_calibrated else lambda finding: False
        reported = [each for each in in_names if each.confidence >= threshold]
        return _merged(document.place(found, is_name, may_fix), document.place_names(reported))


def _merged(*series: Iterable[_Placed]) -> Iterator[_Placed]:
    """Merge findings in order. A name in a comment may be found twice, and is reported once."""
    done = 0
    for pair in heapq.merge(*series, key=lambda pair: pair[1].start):
        if pair[1].start >= done or pair[1].kind is not Kind.NAME:
            done = pair[1].end
            yield pair


@lru_cache(4)
def _shared(options: Options, files: Stamp) -> Pipeline:
    return Pipeline(options)
