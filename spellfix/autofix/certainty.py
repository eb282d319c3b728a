"""Whether the models are sure enough, both that a fix is needed and that it is the right one."""

from spellfix.rank.findings import ProseFinding, Standing
from spellfix.types import Kind

# A listed misspelling was wrong anyway, but a real word may have been meant. These were tuned on
# the development sentences and on files from git history.
THRESHOLDS = {Standing.MISSPELLING: 0.9, Standing.UNKNOWN: 0.95, Standing.KNOWN: 0.99}
CLOSE_RIVAL = 0.05  # If a second suggestion is this likely, the writer must choose.


def is_certain(finding: ProseFinding) -> bool:
    """Say whether the fix passes its threshold and has no close rival.

    A change of case alone is never certain, since lower case may be the writer's style.
    """
    if not finding.suggestions or finding.kind is Kind.CASE:
        return False
    best, *rivals = (suggestion.probability for suggestion in finding.suggestions)
    is_likely = finding.confidence * best >= THRESHOLDS[finding.standing]
    return is_likely and finding.has_ordinary_fix and max(rivals, default=0) < CLOSE_RIVAL
