"""The parts of a MIME message, and their transfer encodings, with offsets into the source.

The standard parser gives no offsets, so only the values of headers are left to it.
"""

import binascii
import re
from collections.abc import Iterator
from dataclasses import dataclass
from email.message import Message

from spellfix.errors import FormatError
from spellfix.formats.markup import escaper
from spellfix.text.mapped import Piece
from spellfix.text.typography import unaccented

DEEPEST = 20  # multiparts, one inside another
_LONGEST_VALUE = 2000  # characters; the standard parser is quadratic in a header's length

_ENVELOPE = re.compile(r"\ufeff?(?:From [^\n]*+\n(?=[!-9;-~]++:))?")
_HEADER = re.compile(r"([!-9;-~]++):[ \t]*+([^\n]*+(?:\n[ \t]++\S[^\n]*+)*+)(?:\n|\Z)")
_BYTES = r"(?:=[0-9A-Fa-f]{2})++"
_SOFT_BREAK = r"=[ \t]*+(?:\r?\n|\Z)"
# A soft line break may stand between the bytes of one character.
_QUOTED = re.compile(rf"{_BYTES}(?:{_SOFT_BREAK}(?==[89ABab])){_BYTES}|{_BYTES}|{_SOFT_BREAK}")
_QUOTED_IN_HEADER = re.compile(rf"{_BYTES}|_")


@dataclass(frozen=True)
class Part:
    """A message, or one part of it."""

    headers: dict[str, tuple[int, int]]  # the span of each value, by its name in lower case
    start: int  # of its body
    end: int
    content_type: str
    charset: str
    encoding: str
    boundary: str | None
    is_attached: bool
    deletes_spaces: bool  # A space at the end of a line only marks where it was wrapped.


def part_at(source: str, start: int, end: int) -> Part:
    """Read the headers of the message or part that has this span."""
    envelope = _ENVELOPE.match(source, start, end)
    at, message = envelope.end() if envelope else start, Message()
    headers: dict[str, tuple[int, int]] = {}
    while header := _HEADER.match(source, at, end):
        headers.setdefault(header[1].lower(), header.span(2))
        at = header.end()
    for name in "content-type", "content-transfer-encoding", "content-disposition":
        if name in headers:
            message[name] = " ".join(source[slice(*headers[name])][:_LONGEST_VALUE].split())
    try:
        return Part(
            headers,
            at,
            end,
            message.get_content_type(),
            message.get_content_charset("utf-8"),
            str(message.get("content-transfer-encoding", "")).lower(),
            message.get_boundary(),
            message.get_content_disposition() == "attachment",
            str(message.get_param("delsp")).lower() == "yes",
        )
    except (TypeError, ValueError) as error:
        raise FormatError("a Content-Type header of this mail is malformed") from error


def leaves(source: str, part: Part, depth: int = 0) -> Iterator[Part]:
    """Yield the parts that hold no others. A mail within a mail counts as one part."""
    if not (part.content_type.startswith("multipart/") and part.boundary):
        yield part
        return
    if depth == DEEPEST:
        raise FormatError(f"the parts of this mail are nested more than {DEEPEST} deep")
    line = re.compile(rf"(?m)^--{re.escape(part.boundary)}(--)?[ \t]*+(?:\r?\n|\Z)")
    edges = list(line.finditer(source, part.start, part.end))
    if not edges:
        raise FormatError("this mail has no line with the boundary that its Content-Type names")
    for edge, end in zip(edges, [*(e.start() for e in edges[1:]), part.end], strict=True):
        if edge[1]:
            return
        inner = part_at(source, edge.end(), end)
        if part.content_type != "multipart/digest" or "content-type" in inner.headers:
            yield from leaves(source, inner, depth + 1)


def unencoded(source: str, start: int, end: int) -> Piece:
    """Return a piece with no transfer encoding. A fix adds no new character beyond ASCII."""
    return Piece(start, end, None, escaper(source[start:end], _in_ascii))


def quoted_printable(
    source: str, start: int, end: int, charset: str, *, in_header: bool = False
) -> Iterator[Piece]:
    """Decode quoted-printable text, or its form for headers, where "_" is a space."""

    def escape(text: str) -> str:
        fitting = "".join(c if _encoded(c, charset) else _in_ascii(c) for c in text)
        return "".join(map(written, fitting))

    def written(character: str) -> str:
        is_plain = character.isalnum() or not (in_header or character == "=")
        if is_plain and character.isascii():
            return character
        return "".join(f"={byte:02X}" for byte in _encoded(character, charset))

    for match in (_QUOTED_IN_HEADER if in_header else _QUOTED).finditer(source, start, end):
        digits = "".join(re.findall("=([0-9A-Fa-f]{2})", match[0]))
        meaning = " " if match[0] == "_" else _decoded(bytes.fromhex(digits), charset)
        yield from (
            Piece(start, match.start(), None, escape),
            Piece(*match.span(), meaning, escape),
        )
        start = match.end()
    yield Piece(start, end, None, escape)


def from_base64(text: str, charset: str) -> str:
    """Decode as much as is whole. Any character that is not of the alphabet is ignored."""
    digits = re.sub(r"[^A-Za-z0-9+/]++", "", text)
    whole = digits[:-1] if len(digits) % 4 == 1 else digits
    return _decoded(binascii.a2b_base64(whole + "=="), charset)


def _decoded(data: bytes, charset: str) -> str:
    try:
        return data.decode(_codec(charset), "replace")
    except (LookupError, ValueError):
        raise FormatError(f"this mail is in an unknown character set, {charset[:40]!r}") from None


def _encoded(character: str, charset: str) -> bytes:
    """Return a character's bytes, or none if the character set lacks it."""
    try:
        return character.encode(charset)
    except (LookupError, ValueError):
        return b""


def _codec(charset: str) -> str:
    """Return the codec for a charset. Mail programs say ASCII or Latin-1 for Windows-1252."""
    return "cp1252" if charset.lower() in ("us-ascii", "iso-8859-1") else charset


def _in_ascii(character: str) -> str:
    return unaccented(character).replace("’", "'")
