"""Whether a finding stands in plainly running English prose."""

import re

from spellfix.autofix.context import Context
from spellfix.autofix.layout import is_laid_out_as_prose
from spellfix.english.language import votes

_MAJORITY = 3  # votes for English to each one against; tuned on translated messages
_NEAR = 60  # characters on each side, or about a sentence in all
_SHORTEST_LIST = 7  # So many words are in alphabetical order by chance once in 5,000 times.

# What may touch a word in a sentence. Anything else makes it part of a name, pattern or formula.
_OPENS = re.compile(r"(?:(?:\A|\s)[(\"“]*+|[—–…]|\w(?:--|\.{3})|[a-z]-)\Z")
_CLOSES = re.compile(r"(?:['’]s)?(?:[.,;:!?…)\"”]*+(?:\s|\Z)|[—–…]|--|\.{3}|-[a-z])")
_IDENTIFIER = re.compile(r"\w-\w++-\w|[\d_]")
_WORD = re.compile(r"[^\W\d_]++(?:['’][^\W\d_]++)*+")
_TWO_WORDS = re.compile(r"\w\s++\w")
_ITEM_OPENS, _ITEM_CLOSES = re.compile(r"[,;:]\s*+\Z"), re.compile(r"[,;.]|\s*+\Z|\n")
_SENTENCE_END = re.compile(r"[.!?][)\"”]?(?:\s|\Z)")


def is_running_english(context: Context) -> bool:
    """Say whether the word is an ordinary part of an English sentence."""
    return (
        _is_free_to_change(context)
        and _stands_apart(context)
        and _is_in_a_sentence(context)
        and (not context.document.is_plain or is_laid_out_as_prose(context))
        and _is_among_english(context)
    )


def _is_free_to_change(context: Context) -> bool:
    """Say whether the format allows a change here, and the fix leaves its markup whole."""
    finding, document = context.finding, context.document
    # A last apostrophe could close the quotes around the text, as in a docstring.
    may_close_quotes = not document.is_plain and context.fix.endswith("'")
    return document.prose.is_free(finding.start, finding.end) and not may_close_quotes


def _stands_apart(context: Context) -> bool:
    """Say whether only spaces and a sentence's punctuation touch the word."""
    before, after = context.line.within(_NEAR)
    compound = re.split(r"[^\w-]", before)[-1] + "x" + re.split(r"[^\w-]", after)[0]
    return bool(_OPENS.search(before) and _CLOSES.match(after) and not _IDENTIFIER.search(compound))


def _is_in_a_sentence(context: Context) -> bool:
    """Say whether other words run on with this one, as they do not in a list of words."""
    near = context.paragraph.within(_NEAR)
    before, after = (_WORD.findall(side.lower()) for side in near)
    # In a list, a comma stands between every two words.
    has_phrase = _TWO_WORDS.search(context.typed.join(near.within(_NEAR // 2)))
    is_item = _ITEM_OPENS.search(near.before) and _ITEM_CLOSES.match(near.after)
    longest_line = max(len(line.split()) for line in context.typed.join(near).split("\n"))
    is_long_enough = longest_line >= (2 if _SENTENCE_END.search(near.after) else 3)
    words = [*before[-_SHORTEST_LIST:], context.typed.lower(), *after[:_SHORTEST_LIST]]
    initials = [word[0] for word in words[1:-1]]  # The outer two may have been cut.
    is_sorted = len(initials) >= _SHORTEST_LIST and initials == sorted(initials)
    return bool(has_phrase) and is_long_enough and not (is_item or is_sorted)


def _is_among_english(context: Context) -> bool:
    """Say whether the document is English, and the words around this one clearly are.

    More of them must be, if the word itself is commoner in another language.
    """
    lexicon, entries = context.lexicon, context.lexicon.entries
    typed = lexicon.find([context.typed.lower()])[0]
    needed = 2 if entries.foreign[typed] > entries.frequency[typed] else 1
    english, other = votes(" ".join(context.paragraph.within(3 * _NEAR)), lexicon)
    if english < max(needed, _MAJORITY * other) or not context.document.is_english(lexicon):
        return False
    if other:  # The foreign words may all be on this line.
        english, other = votes(" ".join(context.line.within(_NEAR)), lexicon)
    return english >= _MAJORITY * other
