"""E-mail: its subject and its writer's own words, in plain text or HTML.

Quoted and forwarded mail, the writer's signature, attachments and the other headers are left out.
"""

import re
from collections.abc import Iterable, Iterator

from spellfix.formats import html, mime
from spellfix.formats.markup import Inline, as_break, as_nothing, as_rigid, between, paired
from spellfix.text.mapped import MappedText, Piece, paragraph_break, rigid

_ENCODED_WORD = re.compile(r"=\?([^?*\s]++)[^?\s]*+\?([BbQq])\?([^?\s]*+)\?=")
_REPLY = re.compile(r"(?i)(?:\[[^\[\]]*+\]\s*+)?(?:re|fwd?|aw|sv)(?:\[\d++\])?:")

_LINE = r"(?m:^)[ \t]*+"
# All that follows one of these is someone else's mail, or a patch.
_ENDS_OWN_WORDS = (
    rf"{_LINE}(?i:-{{2,}}+ ?(?:original|forwarded) message|begin forwarded message)",
    rf"{_LINE}\*?From:.*+\s++\*?(?:Sent|Date|To|Subject):",
    r"(?m:^)(?:diff --git |--- \S.*+\n\+\+\+ )",
)
_WRAPPED = r"(?:.{0,200}+\n)??.{0,200}?"  # one line, or two
_NOT_OWN_WORDS = (
    *(rf"{line}(?s:.*+)" for line in _ENDS_OWN_WORDS),
    rf"{_LINE}[A-Z]{{0,3}}>.*+",
    rf"{_LINE}On\b(?=.{{0,40}}?\d){_WRAPPED}\bwrote:",  # who is quoted, and when
    rf"{_LINE}.{{0,200}}?\b(?:wrote|writes):\s*+(?=>|\Z)",
    # A signature lasts until any quoted mail. With no space, its first line may be only a rule.
    r"(?m:^)-- ++\r?\n(?:[^>\n].*+|\n)*+",
    r"(?m:^)--\r?\n(?:(?!>).*+\n?){0,8}+\s*+(?=>|\Z)",
    between(r"(?m:^)-----BEGIN PGP (?!SIGNED)", r"-----END PGP .*+"),
    r"(?m:^)-----BEGIN PGP SIGNED MESSAGE-----.*+(?:\nHash:.*+)?",
    r"\[cid:[^\s\[\]]++\]|(?m:^)[\w-]{1,40}-by:.*+",  # an image, or a commit's trailer
)
_QUOTED = Inline(*((pattern, as_break) for pattern in _NOT_OWN_WORDS))
# In plain text no markup tells code from prose, so any line that may be code is rigid.
_CODE = Inline(
    (between(r"(?m:^)```", "\n```"), as_rigid),
    (r"(?m:^(?: {4}|\t|[$%#] |[\w.-]++ ?= ?\S).*+|^.*(?:[{}]|\);)\r?$)", as_rigid),
)
_WRAPPING = Inline((r" \r?\n(?!\r?\n|>)", as_nothing))

_TAG = re.compile(r"(?i)<(/?)(blockquote|div|pre)\b[^<>]*+>")
# How Gmail, Thunderbird, Yahoo, Proton and Outlook mark quoted mail and signatures.
_QUOTING_TAG = re.compile(
    r"(?i)^<blockquote|gmail_(?:attr|signature)|moz-(?:cite-prefix|signature|forward)"
    r"""|yahoo_quoted|protonmail_(?:quote|signature)|id=["']?(?:x_)?signature"""
)


def prose(source: str) -> Iterator[Piece]:
    message = mime.part_at(source, 0, len(source))
    if span := message.headers.get("subject"):
        yield from _subject(source, *span)
        yield paragraph_break(span[1])
    for part in mime.leaves(source, message):
        if part.content_type in ("text/plain", "text/html") and not part.is_attached:
            yield from _body(source, part)
            yield paragraph_break(part.end)


def _subject(source: str, start: int, end: int) -> Iterable[Piece]:
    """Read a subject. A reply's is rigid, since mail programs group a thread by it."""
    pieces = list(_decoded_header(source, start, end))
    text = MappedText(source, pieces).text
    is_reply = _REPLY.match(text)
    encodings = {word[2].upper() for word in _ENCODED_WORD.finditer(source, start, end)}
    if "B" in encodings or (encodings and is_reply):
        return [_unplaced(start, text)]
    return rigid(pieces) if is_reply else pieces


def _decoded_header(source: str, start: int, end: int) -> Iterator[Piece]:
    """Decode a header's value. The space between two encoded words is no part of it."""
    for word in _ENCODED_WORD.finditer(source, start, end):
        if source[start : word.start()].strip():
            yield mime.unencoded(source, start, word.start())
        if word[2] in "Qq":
            yield from mime.quoted_printable(source, *word.span(3), word[1], in_header=True)
        else:
            yield Piece(*word.span(), mime.from_base64(word[3], word[1]), None)
        start = word.end()
    yield mime.unencoded(source, start, end)


def _body(source: str, part: mime.Part) -> Iterable[Piece]:
    if part.encoding == "base64":
        text = mime.from_base64(source[part.start : part.end], part.charset)
        first_line = part.end - len(source[part.start : part.end].lstrip())
        return [_unplaced(first_line, MappedText(text, _own_words(text, part)).text)]
    if part.encoding == "quoted-printable":
        body = MappedText(source, mime.quoted_printable(source, part.start, part.end, part.charset))
    else:
        body = MappedText(source, [mime.unencoded(source, part.start, part.end)])
    return body.through(_own_words(body.text, part))


def _own_words(text: str, part: mime.Part) -> Iterable[Piece]:
    if part.content_type == "text/html":
        page = MappedText(text, _without_quotes(text))
        return _QUOTED.within(text, page.through(html.prose(page.text)))
    pieces = _CODE.within(text, _QUOTED(text))
    return _WRAPPING.within(text, pieces) if part.deletes_spaces else pieces


def _without_quotes(page: str) -> Iterator[Piece]:
    ends, done = paired(_TAG, page), 0
    for tag in _TAG.finditer(page):
        if tag.start() >= done and _QUOTING_TAG.search(tag[0]):
            end = ends.get(tag.start(), len(page))
            yield from (Piece(done, tag.start()), Piece(tag.start(), end, "<hr>", None))
            done = end
    yield Piece(done, len(page))


def _unplaced(at: int, text: str) -> Piece:
    """Return a piece whose words have no span to replace, and are all reported at one offset."""
    return Piece(at, at, text, None)
