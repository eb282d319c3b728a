"""Whether a word is being talked about, as in `Fix typo: recieve`, and not used."""

import re

from spellfix.autofix.context import Context
from spellfix.lexicon import ZIPF

# How many characters away each sign counts. These were tuned on changelogs and on git history.
_TALK_BEFORE, _TALK_AFTER, _TITLE_REACH, _PHRASE_REACH = 300, 120, 200, 40
_EVERYWHERE = 5.5 * ZIPF  # A word this frequent stands near most others by chance.

_LANGUAGES = *"french german spanish italian portuguese dutch latin swedish".split(), "old english"
_OF_ERRORS = "(?:mistake|errors|confused)"
# Each pattern stands under a string that all its matches contain. It is compiled and tried only
# where that string is, which is several times as fast as one pattern for them all.
_TALK_OF_SPELLING = {
    "typo": r"typo(?!graph)",
    "mis": r"mis-?(?:s?pel|typ|print)",
    "spel": r"spel(?:ling|t|led|ls?)\b|spell-?(?:check|fix)",
    "sic": r"\bsic\b",
    "errat": r"\berrat(?:um|a)\b",
    "common": rf"common(?:ly)? {_OF_ERRORS}",
    "find the": rf"find the {_OF_ERRORS}",
    "spot the": rf"spot the {_OF_ERRORS}",
    "correct": rf"(?m)auto-?correct|correct the {_OF_ERRORS}|\bincorrect ?[:|]|^incorrect$",
    "wrong": r"(?m)\bwrong ?[:|]|^wrong$",
    "bad": r"\bbad ?[:|]",
    **{sign: sign for sign in ("orthograph", "proofread", "✗", "✘", "❌")},
    **{name: rf"\bin {name}|{name} (?:word|for|term)" for name in _LANGUAGES},
}

_ARROW = r"(?:[-=]++>|<-|[→⇒⟶➜←])"
_ENDS_PHRASE = r"\s*+(?:[^\w\s-]|\Z)|\n|\s++(?:in|to|into|with|by|for|as|and|or|when|instead)\b"
# What stands before a word and what stands after it, when the word itself is the subject.
_FRAMES = [
    (re.compile(rf"(?:{before})[\s:,]*+\Z"), re.compile(after))
    for before, after in [
        (rf"{_ARROW}|\b(?:the (?:word|term|name|string)s?|called|named|renamed?|a\.?k\.?a\.?)", ""),
        (r"\b(?:thanks(?: to)?|(?:reported|patch|suggested) (?:by|from))", ""),
        ("", rf"\s*+(?:{_ARROW}|stands for)"),
        ("", r" (?:is|was)(?: not|n['’]t)? (?:a word|short for|wrong|(?:in)?correct|a mistake)"),
        (r"\b(?:fix|correct|replace?|change?|type?|enter)(?:e?[ds])?", _ENDS_PHRASE),
        (r"\b(?:writes?|wrote|written|says?|said|reads?)", _ENDS_PHRASE),
        (r"\bwords (?:such as|like)(?: \w++,?){0,4}", ""),
        (r"\bthe", r" (?:option|flag|parameter|argument|keyword|method|function|variable)\b"),
    ]
]
# These join a misspelling to its correction.
_LINK = (
    r"\W{1,6}(?:(?:is|was|(?:should|must) (?:be|read)|becomes?|now|to|into|with|by|for|as|not|never"
    r"|or|and|vs|versus|instead of|rather than|means?|meant|when \w+ mean\w?)\W{1,6}){1,2}"
)
_EMPHASIS_OPENS = re.compile(r"(?:[*_~]|<(?:em|i|b|u|s|del|ins|strong|mark)\b[^<>]*+>|\w\{)\Z")
_EMPHASIS_CLOSES = re.compile(r"[.,;:!?]?(?:[*_~}]|</)")


def is_mentioned(context: Context) -> bool:
    """Say whether anything near the word suggests that its spelling is the subject."""
    return (
        _is_near_talk_of_spelling(context)
        or _is_framed_as_a_word(context)
        or _is_singled_out(context)
        or _is_beside_its_correction(context)
    )


def _is_near_talk_of_spelling(context: Context) -> bool:
    """Say whether spelling is spoken of near the word, or in the document's title."""
    title = context.document.prose.text[:_TITLE_REACH].strip().splitlines()[:1]
    before, after = context.prose
    near = before[-_TALK_BEFORE:], after[:_TALK_AFTER], *context.source.within(_PHRASE_REACH)
    text = "\n".join([*near, *title]).lower()
    return any(re.search(talk, text) for clue, talk in _TALK_OF_SPELLING.items() if clue in text)


def _is_framed_as_a_word(context: Context) -> bool:
    before, after = map(str.lower, context.paragraph.within(_PHRASE_REACH))
    return any(closes.match(after) and opens.search(before) for opens, closes in _FRAMES)


def _is_singled_out(context: Context) -> bool:
    """Say whether the word is alone in emphasis or in brackets."""
    before, after = context.source.within(_PHRASE_REACH)
    is_emphasised = _EMPHASIS_OPENS.search(before) and _EMPHASIS_CLOSES.match(after)
    return bool(is_emphasised) or (before.endswith("(") and after.startswith(")"))


def _is_beside_its_correction(context: Context) -> bool:
    """Say whether the fix stands nearby. A very common one must be linked to the word."""
    before, after = map(str.lower, context.paragraph.within(_PHRASE_REACH))
    words = context.fix.lower().replace("’", "'").split()
    fix = r"\b{}\b".format(r"\s+".join(map(re.escape, words)).replace("'", "['’]"))
    if words[0].partition("'")[0] not in before + after:
        return False
    if context.lexicon.entries.frequency[context.lexicon.find(words)].min() < _EVERYWHERE:
        return bool(re.search(fix, f"{before} | {after}"))
    follows = re.match(rf"(?:{_LINK}|\s*+[^\w\s.]\W{{0,4}}){fix}(?:{_ENDS_PHRASE})", after)
    precedes = re.search(rf"{fix}{_LINK}\Z", before) and re.match(_ENDS_PHRASE, after)
    return bool(follows or precedes)
