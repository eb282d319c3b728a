"""Say what each part of the evidence adds, by fitting a decision without it.

    python benchmarks/parts.py ../shared DOCUMENTS

DOCUMENTS is as for `python -m spellfix.train`. Each decision is fitted on one pass over the sites
that the survey leaves open. It is scored on the development errors, and by its log loss on a third
of the synthetic sources, which are kept from it.
"""

import re
import sys
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from scoring import Sets

from spellfix import Checker
from spellfix.arrays import Floats
from spellfix.rank.decision import Decision, Evidence
from spellfix.rank.stats import DocumentStats
from spellfix.store import SHIPPED
from spellfix.train.build import misspellings
from spellfix.train.corpus import read_corpus
from spellfix.train.decision import fit_decision
from spellfix.train.examples import Examples
from spellfix.train.rounds import STUDY, SYNTHETIC_WEIGHT, examples_for
from spellfix.train.sources import Folders
from spellfix.train.technical import technical_sources

_NGRAMS = r"score$|^lead|^gain|^(intended |typed )?fit|^(far )?rival|nearby (mend|doubt)"
PARTS = {  # patterns for the features' names
    "nothing": "^$",
    "the cloze model": "cloze|blended",
    "n-grams": rf"^(?!cloze)(blended|.*({_NGRAMS}))",
    "both": f"cloze|blended|{_NGRAMS}",
    "the document": "uses|^document",
    "neighbours and surroundings": "^(before|after) (?!prefix|suffix)|^nearby|^tokens",
    "the letter model": "^letters",
    "prefixes, suffixes and compounds": "fix|compound",
    "likeness of word and candidate": "distance|^same|longer|inflection|first length",
}


@dataclass
class Blinded:
    """A decision that sees zero for some features."""

    of_sites: Floats
    of_candidates: Floats
    decision: Decision | None = None

    def shown(self, evidence: Evidence) -> Evidence:
        site, candidate = evidence.site * self.of_sites, evidence.candidate * self.of_candidates
        return replace(evidence, site=site, candidate=candidate)

    def judge(self, evidence: Evidence) -> tuple[Floats, Floats]:
        return self.decision.judge(self.shown(evidence))


def ablate(sets: Sets, examples: Examples, unseen: Examples) -> None:
    checker = Checker()
    model = checker.judge.model
    passage = model.resources.read(["teh"])
    inquiry = model.inquire(passage, DocumentStats.of(passage))
    for part, pattern in PARTS.items():
        shown = (
            np.array([not re.search(pattern, name) for name in features])
            for features in (inquiry.of_sites, inquiry.of_candidates)
        )
        model.study = blinded = Blinded(*shown)
        evidence = blinded.shown(examples.evidence)
        blinded.decision = fit_decision(replace(examples, evidence=evidence), STUDY.params)
        recall, precision = np.transpose(sets.curve(sets.findings(checker)))
        best = max(2 * recall * precision / (recall + precision))
        area = -np.diff(recall, append=0) @ precision / 100
        wrong, _ = blinded.judge(unseen.evidence)
        losses = -np.log(np.where(unseen.wrong, wrong, 1 - wrong))
        loss = losses[unseen.weight == SYNTHETIC_WEIGHT].mean()
        print(f"without {part}: F1 {best:.1f}, area {area:.1f}, loss {loss:.4f}", flush=True)


def main(shared: Path, documents: Path) -> None:
    lexicons = Path(__file__).parents[1] / "lexicons"
    folders = Folders(shared / "corpus", shared / "errors/train", lexicons, documents, SHIPPED)
    misspelt = misspellings(folders)
    clean = read_corpus(folders.corpus, misspelt).held_out + technical_sources(documents, misspelt)
    seen, unseen = [source for at, source in enumerate(clean) if at % 3], clean[::3]
    once = STUDY._replace(passes=1)
    ablate(Sets(shared), *(examples_for(once, folders, part) for part in (seen, unseen)))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
