"""Cut prose into words, punctuation, and things that are not to be spelled at all.

A URL, path, hash or number stays in the sentence as one placeholder token, so that the words
around it keep their context. A possessive 's is a token of its own: the language model then
learns what follows any owner, and the lexicon needs no possessives.
"""

import re
from dataclasses import dataclass

import numpy as np

from spellfix.arrays import Ints, distinct, lengths, offsets, ranges, unique
from spellfix.text.chunks import chunks_of

BOUNDARY = "<s>"
NUMBER = "<num>"
CODE = "<code>"
POSSESSIVE = "'s"
# After these, 's is "is", "has" or "us", and part of the word.
CONTRACTED = ("it", "he", "she", "that", "here", "there", "what", "who", "where", "how", "let")

APOSTROPHES = "'’ʼ´`"
LINE_BREAK = r"(?:\r\n|[\n\r\v\f\x85\u2028])"
PARAGRAPH_BREAK = rf"(?:(?>{LINE_BREAK})[ \t\xa0]*+{LINE_BREAK}|\u2029)"

# These scripts put no space before or after an English word: Thai, Lao, Tibetan, Burmese, Khmer,
# Japanese, Chinese and Korean. Their letters are replaced by a stand-in, which ends any word.
# The pattern is slow to compile, so that waits until a text has a letter that is not Latin.
_NOT_LATIN = re.compile(r"[^\0-\u02ff](?<=\w)")
_UNSPACED = (
    r"[\u0e00-\u109f\u1100-\u11ff\u1780-\u17ff\u3005-\u9fff\uac00-\ud7ff\uf900-\ufaff"
    r"\uff66-\uffdc\U00020000-\U000323af](?<=\w)"
)
_STAND_IN = "\ufffc"

_APOSTROPHE = f"[{APOSTROPHES}]"
_REST_OF_CODE = r"\w++(?:[-./\\:@=+%&?#~]++\w++)*+"

# Repeats are possessive or bounded, so that no input makes matching quadratic. No token has a space
# in it, since `tokenize` first writes tabs for those that might.
_TOKEN = re.compile(
    rf"""(?![ ])(
      [A-Za-z]++(?=[ ,\n)]|\.\s) | , | \.(?=\s)              # most tokens, quickly
    | {PARAGRAPH_BREAK.replace(" ", "")}
    | (?=\S)(?:
      {_STAND_IN}++
    | (?:[a-z][a-z+]{{1,15}}://|www\.|mailto:)
        (?:[.,;:!?)\]'’”]*+[^\s<>".,;:!?)\]'’”])++            # a URL, less the punctuation after it
    | (?<![\w`])`{{1,2}}[^`\s'][^` \n\r\u2029]{{0,120}}+`{{1,2}}(?!\w) # `code`
    | [0-9a-fA-F]{{8}}(?:-[0-9a-fA-F]{{4,12}}){{4}}\b       # a UUID
    | \d++(?:[.,:/]\d++)++\w*+                              # 1,000.50  12:30pm
    | (?<![\w.\-/)])
        (?:[~.]{{0,2}}/\.?|[\\@#$%&.]|--(?=[a-z])|-(?=[a-z]{{1,2}}\b))
        {_REST_OF_CODE}                                     # /path @name --option .ext
    | (?=(?:\w++[-/]){{0,12}}+\w++(?:[.\\@=+%]\w|::\w|:\\|\(\)|=(?!\S))
        |[\w-]{{1,60}}+/[\w-]{{1,60}}+/\w)
        {_REST_OF_CODE}(?:\(\)|=++)?                        # a.txt  me@host  call()  a/b/c
    | (?i:(?:{"|".join(CONTRACTED)}){_APOSTROPHE}s)\b
    | (?<=\w){_APOSTROPHE}[sS]\b                            # a possessive
    | [\w\u0300-\u036f]++(?:{_APOSTROPHE}(?![sS]\b)\w++)*+  # a word, or a code such as x86_64
    | \.{{2,}}+ | -{{2,}}+ | [!?]++ | \S
    ))""",
    re.VERBOSE,
)

# Only two kinds of token may have a space inside: code in backticks, and a blank line.
_MAY_HOLD_SPACES = re.compile(
    rf"""[`\n\r\v\f\x85\u2028]
    (?: (?<=`)[^`\n\r\u2029]{{1,121}}+(?=`) | (?<!`)[ \t\xa0]++(?={LINE_BREAK}) )""",
    re.VERBOSE,
)

_LATIN_WORD = re.compile(r"[a-zA-ZÀ-ÖØ-öø-ɏḀ-ỿ][a-zA-ZÀ-ÖØ-öø-ɏḀ-ỿ'\u0300-\u036f]*+")
_DOTTED_ABBREVIATION = re.compile(r"(?:[A-Za-z]\.){1,3}[A-Za-z]")
_PLAIN_FORMS = str.maketrans(dict.fromkeys(APOSTROPHES + "‘", "'") | dict.fromkeys("“”„«»", '"'))
_MARKS = {"..": "…", "--": "—", "–": "—", "!!": "!", "!?": "?", "??": "?", "?!": "?"}


def is_word(form: str) -> bool:
    """Say whether a token's form is one that has a spelling."""
    return _LATIN_WORD.fullmatch(form) is not None


def form_of(token: str) -> str:
    """Return a token as the models see it: in plain typography, or else as a placeholder."""
    if token.isascii() and token.isalpha():
        return token
    if not token.strip():
        return BOUNDARY
    plain = token.translate(_PLAIN_FORMS)
    if is_word(plain) or plain.lower() == POSSESSIVE or _DOTTED_ABBREVIATION.fullmatch(plain):
        return plain
    if plain.lstrip("$#")[:1].isdigit():
        return NUMBER
    if plain[:2] in _MARKS and not plain.strip(".-–!?"):
        return _MARKS[plain[:2]]
    return plain if len(plain) == 1 and not plain.isalnum() and plain != _STAND_IN else CODE


@dataclass(frozen=True)
class Tokens:
    """The tokens of a text, with a `BOUNDARY` at both ends and between paragraphs."""

    text: str
    forms: list[str]  # the distinct ones, in their typed case
    form: Ints  # [token] index into `forms`
    start: Ints  # [token]
    end: Ints  # [token]

    def __len__(self) -> int:
        return len(self.form)

    def __getitem__(self, rows: Ints) -> "Tokens":
        """Return some of the tokens, which keep their places in the text."""
        used, form = unique(self.form[rows])
        forms = [self.forms[each] for each in used.tolist()]
        return Tokens(self.text, forms, form, self.start[rows], self.end[rows])


def tokenize(text: str) -> Tokens:
    """Split a text at its spaces, and then cut each distinct chunk into tokens, only once."""
    is_latin = text.isascii() or not _NOT_LATIN.search(text)
    spaced = text if is_latin else re.sub(_UNSPACED, _STAND_IN, text)
    spaced = _MAY_HOLD_SPACES.sub(lambda match: match[0].replace(" ", "\t"), spaced)
    chunks, chunk = chunks_of(spaced)
    pieces = _TOKEN.split(" ".join(chunks))  # gap, token, gap, ..., token, gap
    typed, typed_of = distinct(pieces[1::2])
    forms, form = distinct([BOUNDARY, *map(form_of, typed)])
    start, end = lengths(pieces[:-1]).cumsum().reshape(-1, 2).T

    # Each use of a chunk gets a copy of its tokens, shifted to its own place.
    sizes = lengths(chunks) + 1
    first = start.searchsorted(places := offsets(sizes))
    use, token = ranges(first[chunk], (first[1:] - first[:-1])[chunk])
    shift = (offsets(sizes[chunk])[:-1] - places[chunk])[use]
    columns = np.zeros((3, len(token) + 2), np.int64)
    for column, values in zip(columns, (form[1:][typed_of], start, end), strict=True):
        column[1:-1] = values[token]
    columns[1:, 1:-1] += shift
    columns[1:, -1] = len(text)
    return Tokens(text, forms, *columns)
