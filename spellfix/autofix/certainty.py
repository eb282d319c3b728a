"""Whether the models are sure enough, both that a fix is needed and that it is the right one."""

from spellfix.rank.verdicts import Doubt, Standing
from spellfix.types import Kind

# A listed misspelling was wrong anyway, but a real word may have been meant. These were tuned on
# the development sentences and on files from git history.
THRESHOLDS = {Standing.MISSPELLING: 0.9, Standing.UNKNOWN: 0.95, Standing.KNOWN: 0.99}
CLOSE_RIVAL = 0.05  # A second suggestion this likely is a choice for the writer.


def is_certain(doubt: Doubt) -> bool:
    """Say whether the fix passes its threshold and has no close rival.

    A change of case alone never does. Lower case may be a style, and no data says how often.
    """
    if not (doubt.is_calibrated and doubt.suggestions) or doubt.kind is Kind.CASE:
        return False
    best, *rivals = (suggestion.probability for suggestion in doubt.suggestions)
    is_likely = doubt.confidence * best >= THRESHOLDS[doubt.standing]
    return is_likely and doubt.has_ordinary_fix and max(rivals, default=0) < CLOSE_RIVAL
