"""An English spelling corrector that reads the sentence.

>>> import spellfix
>>> spellfix.correct("The children left there coats on teh bus.")
'The children left their coats on the bus.'
"""

from functools import cache
from typing import TYPE_CHECKING

from spellfix.errors import FormatError, ModelError, SpellfixError
from spellfix.profiles import Profile
from spellfix.types import TEXT, Explanation, Finding, Kind, Reason, Suggestion

if TYPE_CHECKING:
    from spellfix.checker import Checker
else:

    def __getattr__(name):
        """Import `Checker` late, since the command must first set how many threads numpy uses."""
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
    "Profile",
    "Reason",
    "SpellfixError",
    "Suggestion",
    "check",
    "correct",
    "suggest",
]


@cache
def _default(profile: str) -> "Checker":
    from spellfix.checker import Checker

    return Checker(profile=profile)


def check(
    text: str,
    *,
    format: str = TEXT,
    min_confidence: float | None = None,
    profile: str = Profile.PROSE,
) -> list[Finding]:
    """Return the errors in a text, in order."""
    return _default(profile).check(text, format=format, min_confidence=min_confidence)


def correct(
    text: str,
    *,
    format: str = TEXT,
    min_confidence: float | None = None,
    safe: bool = False,
    profile: str = Profile.PROSE,
) -> str:
    """Return the text with each fix that is more likely right than wrong.

    With `safe`, only the fixes marked `autofix` are made.
    """
    return _default(profile).correct(text, format=format, min_confidence=min_confidence, safe=safe)


def suggest(
    word: str, left: str = "", right: str = "", *, count: int = 5, profile: str = Profile.PROSE
) -> list[Suggestion]:
    """Return what may have been meant by `word` between `left` and `right`, best first."""
    return _default(profile).suggest(word, left, right, count=count)
