"""The channel for spaces: how likely what was typed at a place is, inside a word or between two.

Two words need a space between them. Beside a mark, a table that was counted in the corpus says how
often there is one, given the two characters before the place and the one after it.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from spellfix.arrays import Bools, Floats, Ints, unique
from spellfix.candidates.batch import TokenBatch
from spellfix.decode.line import Gap, Line, Sort
from spellfix.profiles import Noise, Rate

# Each of these has a class of its own. A straight quote has none: it may open or close.
MARKS = ".,;:!?()[]-%$“”"
OTHER, SPACE, LOWER, UPPER, DIGIT = range(len(MARKS), len(MARKS) + 5)
CLASSES = DIGIT + 1

# These are rough estimates for printed pages, which Tesseract's output is too tidy to measure.
BESIDE_MARKS = 0.05  # A space beside a mark is lost or added at least this often.
AT_LINE_END = 0.2  # the share of hyphens that end a line
HYPHENATED, HYPHENATED_AND_JOINED = -4.0, -10.0  # ln P(`govern- ment`), and of `govern-ment`
STRAY_MARK = 0.3  # Among fragments, a mark is this often a misread letter or part of a formula.
LONGEST_FRAGMENT = 8  # letters
FIRST_GUESS = 0.1, 0.02  # the rates of lost and stray spaces; lower ones would hide a burst
_IMPOSSIBLE = 1e-30


def classes(text: str) -> Ints:
    """Return the class of each character, and of two spaces after the end."""
    codes = np.frombuffer(f"{text}  ".encode("utf-32-le", "surrogatepass"), np.uint32)
    characters, character = unique(codes)
    return np.array([_class_of(chr(code)) for code in characters.tolist()], np.uint8)[character]


def _class_of(character: str) -> int:
    if character.isalpha():
        return UPPER if character.isupper() else LOWER
    if character in MARKS:
        return MARKS.index(character)
    return SPACE if character.isspace() else DIGIT if character.isdigit() else OTHER


def usual_spaces(line: Line, batch: TokenBatch, text_classes: Ints, table: Floats) -> Floats:
    """Return, for each place beside a mark, P(a space) by the table. Elsewhere it is NaN."""
    before, has_gap = np.roll(line.end, 1) - 1, line.gap != Gap.NONE
    far, left = text_classes[before - 1], text_classes[before]
    right, beyond = text_classes[line.start], text_classes[line.start + 1]
    usual = table[far, left, right]
    is_listed = (np.minimum(left, right) < OTHER) & (left != OTHER) & (right != OTHER)
    is_listed &= (far != DIGIT) | (right != DIGIT)  # "2015. 58%" is as right as "3.14".
    is_listed &= ~(has_gap & (right < OTHER) & (beyond > SPACE))  # The mark starts a token: ".NET"
    is_listed &= ~((right == MARKS.index(".")) & (beyond == right))  # An ellipsis has many styles.
    is_conjunction = (batch.where("and") | batch.where("or"))[line.token]
    is_listed &= ~(is_conjunction & (left == MARKS.index("-")))  # "pre- and post-war"

    # A space is put in only beside words, and not among single letters and fragments.
    size = batch.tokens.end - batch.tokens.start
    is_odd = np.where(size == 1, ~batch.where("a"), batch.unknown & (size < LONGEST_FRAGMENT))
    is_fragment = batch.is_word & is_odd & batch.is_lower
    first = np.where(left < OTHER, line.token - 2, line.token - 1).clip(0)
    is_doubtful = is_fragment[first] | is_fragment.take(first + 2, mode="clip")
    # A question mark that ends no sentence stands for a character that could not be read.
    is_doubtful |= (left == MARKS.index("?")) & ((far != LOWER) | (right != UPPER))
    is_doubtful &= ~has_gap & line.starts_token
    return np.where(is_listed, usual * (1 - STRAY_MARK * is_doubtful), np.nan)


@dataclass(frozen=True)
class Spacing:
    """For each place, ln P(what was typed there), less the same if the text is right as typed."""

    inside: Floats  # if a word runs through it
    between: Floats  # if a token starts there
    p_space: Floats  # that a space was meant, if a token starts there

    @classmethod
    def of(cls, line: Line, usual: Floats, noise: Noise, starts: Floats | None) -> Self:
        """Price the spaces. `starts` has P(a token starts) at each place, if a reading was made."""
        has_gap, left = line.gap != Gap.NONE, np.roll(line.sort, 1)
        in_words = np.isin([left, line.sort], (Sort.LETTER, Sort.DIGIT)).all(axis=0)
        lost, stray = (np.full(len(line), rate) for rate in FIRST_GUESS)
        if starts is not None:
            lost = _local(noise.lost_spaces, line, starts * in_words, ~has_gap)
            stray = _local(noise.stray_spaces, line, (1 - starts).clip(0) * in_words, has_gap)

        after_hyphen = noise.is_printed & np.roll(line.breaks_word, 1)
        is_by_mark = ~np.isnan(usual) & ((line.gap != Gap.WIDE) | after_hyphen)
        is_by_mark &= np.maximum(left, line.sort) != Sort.BOUNDARY
        least = BESIDE_MARKS * is_by_mark
        lost, stray = np.maximum(lost, least), np.maximum(stray, least) * (line.gap != Gap.WIDE)
        stray = np.where(after_hyphen, AT_LINE_END, stray)

        prior = np.where(is_by_mark, usual, in_words | has_gap)
        if_none, if_space = np.where(has_gap, stray, 1 - stray), np.where(has_gap, 1 - lost, lost)
        between = prior * if_space + (1 - prior) * if_none
        hyphenated = np.where(has_gap, HYPHENATED, HYPHENATED_AND_JOINED)
        inside = np.where(after_hyphen, hyphenated, np.log(if_none + _IMPOSSIBLE))
        as_typed = np.where(line.starts_token, np.log(between), inside * ~after_hyphen)
        return cls(inside - as_typed, np.log(between) - as_typed, prior * if_space / between)

    def of_spans(self, start: Ints, end: Ints) -> Floats:
        """Return the ln P of the gaps before and in each span, if it is one token."""
        sums = np.r_[0, self.inside.cumsum()]
        total: Floats = self.between[start] + sums[end] - sums[start + 1]
        return total


def _local(rate: Rate, line: Line, chances: Floats, is_error: Bools) -> Floats:
    """Return the rate of an error at each place, in the light of those nearby."""
    places = np.arange(len(line))
    near = (line.around(counts, places, places + 1) for counts in (chances * is_error, chances))
    return rate.updated(*near)
