"""Whether the word itself may be a name, a technical term or only part of a word."""

import re

from rapidfuzz.distance import OSA

from spellfix.autofix.context import Context
from spellfix.english.inflection import without_prefix, without_suffix
from spellfix.english.typos import LONG, SHORT, is_plain_typo
from spellfix.lexicon import EVERYDAY_LEVEL, LONGEST_WORD, UNLISTED_LEVEL, Flag, Lexicon
from spellfix.rank.findings import Standing
from spellfix.text.casing import Shape, shape_of
from spellfix.types import Kind

# This was tuned on the development sentences and on files from git history.
_OFTEN = 3  # uses in the whole document; one other use nearby is also enough
_INFLECTIONS = "s", "ed", "ing", "able"
# Programs are named by a word and a tag, as are `syslogd` and `rootfs`.
_TAGGED = re.compile(r"([a-z]{4,}?)(?:d|ng|fs|db|js|py|rc|ctl|lib)s?")
_WORD_BEFORE = re.compile(r"(?<!\S)([a-z]++) \Z")
_WORD_AFTER = re.compile(r"\A ([a-z]++)(?![\w'’])")
_HELD = re.compile(r"(.)\1\1")
_STARTS_SENTENCE = re.compile(r"(?:\A\W*+|[.!?:][)\"”]?\s++\(?)\Z")
_TITLE_OR_INITIAL = re.compile(r"\b(?:[A-Z]|Mrs?|Ms|Dr|St|Prof)\.\s++\Z")
_GOES_ON_AS_NAME = re.compile(r"['’]s\b|[\s-]++(?:&|(?!I\b)[A-Z][a-z.]|et al|(?:de|van|von|bin)\b)")
_SAID_OF_SUBJECT = re.compile(r",? (?:is|was|has|had|says|said|wrote|who)\b")


def may_be_name(context: Context) -> bool:
    """Say whether the word, here or nearby, has a capital that its place does not explain."""
    if context.finding.kind is Kind.PREFERRED and context.typed.lower() == context.fix.lower():
        return False  # The project has said how this name is written.
    shape = shape_of(context.typed)
    if shape is Shape.LOWER:
        name, near = context.typed.capitalize(), "\n".join(context.prose)
        return name in near and bool(re.search(rf"[a-z,] {re.escape(name)}\b", near))
    if shape is not Shape.TITLE:
        return True
    entries = context.lexicon.entries
    typed, fix = context.lexicon.find([context.typed.lower(), context.fix.lower()])
    if entries.capitals[fix] and entries.level[fix] <= EVERYDAY_LEVEL:
        return False  # It is a word such as "February".
    before, after = context.paragraph.within(20)
    is_nonword = context.finding.kind is Kind.NONWORD
    is_swap = sorted(context.typed.lower()) == sorted(context.fix.lower())
    is_seen_as_name = is_nonword and entries.capitalised[typed]
    return bool(
        is_seen_as_name
        or entries.capitals[fix]
        or (is_nonword and context.finding.standing is Standing.UNKNOWN)
        or not _STARTS_SENTENCE.search(before)
        or _TITLE_OR_INITIAL.search(before)
        or _GOES_ON_AS_NAME.match(after)
        or (is_nonword and _SAID_OF_SUBJECT.match(after) and not is_swap)
    )


def may_be_jargon(context: Context) -> bool:
    """Say whether an unknown word is used again, is in a large dictionary, or looks meant."""
    typed, fix = context.typed.lower(), context.fix.lower()
    if context.finding.kind is not Kind.NONWORD:
        return False
    is_plain_slip = context.finding.standing is Standing.MISSPELLING and is_plain_typo(typed, fix)
    return (
        _is_drawn_out(typed, fix)
        or (typed in context.document.own_words and typed not in context.misspelt)
        or _may_be_a_word(context.lexicon, typed)
        or _inflects_another_stem(context, typed, fix)
        or (not is_plain_slip and (context.finding.uses >= _OFTEN or _is_nearby(context, typed)))
    )


def may_be_a_fragment(context: Context) -> bool:
    """Say whether a non-word has another beside it, so that a stray space may have cut one word."""
    if context.finding.kind is not Kind.NONWORD:
        return False
    before, after = context.line.within(LONGEST_WORD)
    beside = context.lexicon.find([*_WORD_BEFORE.findall(before), *_WORD_AFTER.findall(after)])
    return not context.lexicon.has(beside, Flag.KNOWN | Flag.MISSPELLING).all()


def _is_drawn_out(typed: str, fix: str) -> bool:
    """Say whether a letter is held for effect, as in `soooo`. A slip adds it only once."""
    return len(typed) > len(fix) + 1 and bool(_HELD.search(typed))


def _may_be_a_word(lexicon: Lexicon, typed: str) -> bool:
    """Say whether the largest dictionary has it, or it is a common word with a prefix or a tag."""
    level, tagged = lexicon.entries.level, _TAGGED.fullmatch(typed)
    forms = [typed, *without_prefix(typed), *(tagged.groups() if tagged else ())]
    own, *of_bases = level[lexicon.find(forms)].tolist()
    is_rare_word = len(typed) >= SHORT and own < UNLISTED_LEVEL
    return is_rare_word or any(base <= EVERYDAY_LEVEL for base in of_bases)


def _inflects_another_stem(context: Context, typed: str, fix: str) -> bool:
    """Say whether it is an ending on a stem that may be meant, and that the fix would not keep.

    The stem may be meant if it is a word, if it is used nearby, or if it is short, no listed
    misspelling, and more than one edit away from the fix.
    """
    stems = without_suffix(typed) if typed.endswith(_INFLECTIONS) else []
    if not stems or not set(stems).isdisjoint([fix, *without_suffix(fix)]):
        return False
    lexicon, ids = context.lexicon, context.lexicon.find(stems)
    if lexicon.has(ids, Flag.MISSPELLING).any():
        return False
    is_far = len(typed) <= LONG and OSA.distance(typed, fix) > 1
    is_used = any(_is_nearby(context, stem) for stem in stems)
    return bool(lexicon.has(ids, Flag.LOWER).any()) or is_used or is_far


def _is_nearby(context: Context, word: str) -> bool:
    """Say whether the source around the finding has this word, in any case."""
    text = " ".join(context.source).lower()
    return word in text and word in re.findall(r"[^\W\d_]++", text)
