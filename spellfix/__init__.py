"""An English spelling corrector that reads the sentence.

>>> import spellfix
>>> spellfix.correct("The children left there coats on teh bus.")
'The children left their coats on the bus.'
"""

from functools import cache
from typing import TYPE_CHECKING

from spellfix.errors import FormatError, ModelError, SpellfixError
from spellfix.types import TEXT, Explanation, Finding, Kind, Reason, Suggestion

if TYPE_CHECKING:
    from spellfix.checker import Checker
else:

    def __getattr__(name):
        """numpy is loaded late, since the command must first tell it how many threads to use."""
        if name != "Checker":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from spellfix.checker import Checker

        return Checker


__all__ = [
    "Checker",
    "Explanation",
    "Finding",
    "FormatError",
    "Kind",
    "ModelError",
    "Reason",
    "SpellfixError",
    "Suggestion",
    "check",
    "correct",
    "suggest",
]


@cache
def _default() -> "Checker":
    from spellfix.checker import Checker

    return Checker()


def check(text: str, *, format: str = TEXT, min_confidence: float | None = None) -> list[Finding]:
    """The errors in a text, in order."""
    return _default().check(text, format=format, min_confidence=min_confidence)


def correct(
    text: str, *, format: str = TEXT, min_confidence: float | None = None, safe: bool = False
) -> str:
    """The text with each fix that is more likely right than wrong; with `safe`, only sure ones."""
    return _default().correct(text, format=format, min_confidence=min_confidence, safe=safe)


def suggest(word: str, left: str = "", right: str = "") -> list[Suggestion]:
    """What may have been meant by `word` between `left` and `right`, best first."""
    return _default().suggest(word, left, right)
