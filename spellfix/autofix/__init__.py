"""The rule for automatic fixes.

A change is automatic only in plainly running English prose, where nothing suggests that the word
is meant. Any other finding is still reported, and is left for a person. `is_automatic` is the whole
rule, and each of its conditions has a module here.
"""

from collections.abc import Set

from spellfix.autofix.certainty import is_certain
from spellfix.autofix.context import Context
from spellfix.autofix.mentions import is_mentioned
from spellfix.autofix.prose import is_running_english
from spellfix.autofix.quotations import is_quoted
from spellfix.autofix.verbatim import must_stay_verbatim
from spellfix.autofix.words import may_be_a_fragment, may_be_jargon, may_be_name
from spellfix.document import Document
from spellfix.lexicon import Lexicon
from spellfix.rank.findings import ProseFinding

_REASONS_TO_ASK = (
    may_be_name,
    may_be_jargon,
    may_be_a_fragment,
    is_mentioned,
    is_quoted,
    must_stay_verbatim,
)


def is_automatic(
    document: Document, lexicon: Lexicon, misspelt: Set[str], finding: ProseFinding
) -> bool:
    """Say whether a finding's first suggestion may be applied without asking."""
    if not is_certain(finding):
        return False
    context = Context(finding, document, lexicon, misspelt)
    return is_running_english(context) and not any(s(context) for s in _REASONS_TO_ASK)
