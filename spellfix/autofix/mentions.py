"""Whether a word is being talked about, as in `Fix typo: recieve`, and not used."""

import re

from spellfix.autofix.context import Context
from spellfix.lexicon import ZIPF

_TALK_BEFORE, _TALK_AFTER, _FIX_REACH, _TITLE_REACH = 300, 120, 40, 200  # characters
_EVERYWHERE = 5.5 * ZIPF  # A word this frequent stands near most others by chance.

_TALK_OF_SPELLING = re.compile(
    r"typo(?!graphy)|mis-?s?pel|spelling|spel(?:t|led)\b|spell-?(?:check|fix)|(?:code|[ahic])spell"
    r"|\bspells?\b|mis-?typ|misprint|\berrat(?:um|a)\b|\bsic\b|orthograph|auto-?correct"
    r"|common(?:ly)? (?:mistakes|errors|confused)|\b(?:wrong|incorrect|bad) ?[:|]|[✗✘❌]"
)
_ARROW = r"(?:[-=]++>|<-|[→⇒⟶➜←])"
_INTRODUCED = re.compile(
    rf"(?:{_ARROW}|\b(?:the (?:word|term|name|string)s?|called|named|renamed?|a\.?k\.?a\.?"
    r"|thanks(?: to)?|(?:reported|patch|suggested) (?:by|from)))[\s:,]*+\Z"
)
_DISCUSSED = re.compile(
    rf"\s*+(?:{_ARROW}|(?:is|was)(?: not|n['’]t)? (?:a word|short for)|stands for)"
)
# These join a misspelling to its correction.
_LINK = (
    r"\W{1,6}(?:(?:is|was|(?:should|must) (?:be|read)|becomes?|now|to|into|with|by|for|as|not|never"
    r"|or|and|vs|versus|instead of|rather than|means?|meant|when \w+ mean\w?)\W{1,6}){1,2}"
)
_EMPHASIS_OPENS = re.compile(r"(?:[*_~]|<(?:em|i|b|u|s|del|ins|strong|mark)\b[^<>]*+>|\w\{)\Z")
_EMPHASIS_CLOSES = re.compile(r"[.,;:!?]?(?:[*_~}]|</)")


def is_mentioned(context: Context) -> bool:
    """Say whether anything near the word suggests that its spelling is the subject."""
    before, after = (side.lower() for side in context.paragraph.within(_FIX_REACH))
    return bool(
        _is_near_talk_of_spelling(context)
        or _INTRODUCED.search(before)
        or _DISCUSSED.match(after)
        or _is_singled_out(context)
        or _is_beside_its_correction(context, before, after)
    )


def _is_near_talk_of_spelling(context: Context) -> bool:
    """Look around the word, and at the document's first line, which names a lesson's subject."""
    title = context.document.prose.text[:_TITLE_REACH].strip().splitlines()[:1]
    before, after = context.prose
    near = before[-_TALK_BEFORE:], after[:_TALK_AFTER], *context.source.within(_FIX_REACH), *title
    return any(_TALK_OF_SPELLING.search(text.lower()) for text in near)


def _is_singled_out(context: Context) -> bool:
    """Say whether the word is alone in emphasis or in brackets."""
    before, after = context.source.within(_FIX_REACH)
    is_emphasised = _EMPHASIS_OPENS.search(before) and _EMPHASIS_CLOSES.match(after)
    return bool(is_emphasised) or (before.endswith("(") and after.startswith(")"))


def _is_beside_its_correction(context: Context, before: str, after: str) -> bool:
    """Say whether the fix stands nearby. A very common one must be linked to the word."""
    words = context.fix.lower().replace("’", "'").split()
    frequency = context.lexicon.entries.frequency[context.lexicon.find(words)].min()
    fix = r"\b{}\b".format(r"\s+".join(map(re.escape, words)).replace("'", "['’]"))
    if frequency < _EVERYWHERE:
        return bool(re.search(fix, f"{before} | {after}"))
    ends_phrase = r"(?:\s*+(?:[^\w\s]|\Z)|\s++(?:in|throughout|everywhere)\b|\n)"
    follows = re.match(rf"(?:{_LINK}|\s*+[^\w\s.]\W{{0,4}}){fix}{ends_phrase}", after)
    precedes = re.search(rf"{fix}{_LINK}\Z", before) and re.match(ends_phrase, after)
    return bool(follows or precedes)
