"""Replace some members of a ZIP archive, and keep every byte of the others.

`zipfile` would compress each member again and write its headers anew. Here the new content is
spliced in, and only the checksums, sizes and offsets that depend on it are written. The records
are those of PKWARE's APPNOTE.TXT, section 4.3.
"""

import struct
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from spellfix.errors import FormatError
from spellfix.office.archive import Archive

_LOCAL_SIZE, _ENTRY_SIZE = 30, 46  # of a member's two headers, up to its name
_HAS_DESCRIPTOR = 1 << 3  # among a member's flags: its checksum and sizes follow its content
_DESCRIPTOR, _END, _ZIP64_END, _ZIP64_LOCATOR = (
    b"PK\x07\x08",
    b"PK\x05\x06",
    b"PK\x06\x06",
    b"PK\x06\x07",
)
_IN_ZIP64 = 0xFFFFFFFF  # A number with this value is stored in a ZIP64 record instead.
_ZIP64_EXTRA = 1
_UNUSUAL = "its archive is laid out in an unusual way"


class _Number(NamedTuple):
    """Where a little-endian number is stored."""

    at: int
    size: int = 4

    def read(self, data: bytes) -> int:
        return int.from_bytes(data[self.at : self.at + self.size], "little")

    def write(self, data: bytearray, value: int) -> None:
        data[self.at : self.at + self.size] = value.to_bytes(self.size, "little")


class _Record(NamedTuple):
    """Where one record stores the facts of a member."""

    checksum: _Number
    size: _Number
    packed_size: _Number


def repacked(archive: Archive, contents: Mapping[str, bytes]) -> bytes:
    """Return the archive with new contents for these members."""
    data, patched = archive.data, bytearray(archive.data)
    new = {archive.member(name): content for name, content in contents.items()}
    entries, directory_end = _directory(archive)
    members = sorted(archive.members, key=lambda member: member.header_offset)
    limits = [*(member.header_offset for member in members[1:]), archive.directory_start]
    splices, growth = [], 0
    for member, limit in zip(members, limits, strict=True):
        entry, offset = entries[member]
        offset.write(patched, offset.read(data) + growth)
        if member in new:
            content, packed = new[member], _packed(new[member], member.compress_type)
            start, records = _local_records(data, member)
            if (end := start + member.compress_size) > limit:
                raise FormatError(_UNUSUAL)
            old_facts = member.CRC, member.file_size, member.compress_size
            new_facts = zlib.crc32(content), len(content), len(packed)
            for record in entry, *records:
                for number, was, now in zip(record, old_facts, new_facts, strict=True):
                    if number.read(data) == was:  # A header with a descriptor may hold zeros.
                        number.write(patched, now)
            splices.append((start, end, packed))
            growth += len(packed) - member.compress_size
    for offset in _end_offsets(data, directory_end):
        offset.write(patched, offset.read(data) + growth)
    parts, done = list[bytes | bytearray](), 0
    for start, end, packed in splices:
        parts += patched[done:start], packed
        done = end
    return b"".join([*parts, patched[done:]])


def _packed(content: bytes, method: int) -> bytes:
    is_stored = method == zipfile.ZIP_STORED
    return content if is_stored else zlib.compress(content, wbits=-zlib.MAX_WBITS)


def _directory(archive: Archive) -> tuple[dict[zipfile.ZipInfo, tuple[_Record, _Number]], int]:
    """Return each member's entry in the central directory, with its offset; and the last's end."""
    entries, at = {}, archive.directory_start
    for member in archive.members:
        name, extra, comment = struct.unpack_from("<HHH", archive.data, at + 28)
        size, packed_size, offset = _widened(
            archive.data, [at + 24, at + 20, at + 42], at + _ENTRY_SIZE + name, extra
        )
        entries[member] = _Record(_Number(at + 16), size, packed_size), offset
        at += _ENTRY_SIZE + name + extra + comment
    return entries, at


def _local_records(data: bytes, member: zipfile.ZipInfo) -> tuple[int, list[_Record]]:
    """Return where a member's content starts, and the records that stand before and after it."""
    at = member.header_offset
    name, extra = struct.unpack_from("<HH", data, at + 26)
    start = at + _LOCAL_SIZE + name + extra
    sizes = _widened(data, [at + 22, at + 18], start - extra, extra)
    records = [_Record(_Number(at + 14), *sizes)]
    if _Number(at + 6, 2).read(data) & _HAS_DESCRIPTOR:
        records.append(_descriptor(data, start + member.compress_size, member))
    return start, records


def _descriptor(data: bytes, start: int, member: zipfile.ZipInfo) -> _Record:
    """Find the record after a member. Its signature is optional, and its sizes have two widths."""
    facts = [member.CRC, member.file_size, member.compress_size]
    for at in start + len(_DESCRIPTOR), start:
        for width in 4, 8:
            record = _Record(_Number(at), _Number(at + 4 + width, width), _Number(at + 4, width))
            if [number.read(data) for number in record] == facts:
                return record
    raise FormatError(_UNUSUAL)


def _widened(data: bytes, places: list[int], extra: int, extra_size: int) -> Iterator[_Number]:
    """Yield where each of a header's numbers really is: in place, or next in its ZIP64 field."""
    end = extra + extra_size
    while extra < end and _Number(extra, 2).read(data) != _ZIP64_EXTRA:
        extra += 4 + _Number(extra + 2, 2).read(data)
    wide = extra + 4
    for number in map(_Number, places):
        if number.read(data) != _IN_ZIP64:
            yield number
        elif wide + 8 <= end:
            yield _Number(wide, 8)
            wide += 8
        else:
            raise FormatError(_UNUSUAL)


def _end_offsets(data: bytes, at: int) -> Iterator[_Number]:
    """Yield the offsets that the records after the central directory hold."""
    if data.startswith(_ZIP64_END, at):
        yield _Number(at + 48, 8)
        at += 12 + _Number(at + 4, 8).read(data)
    if data.startswith(_ZIP64_LOCATOR, at):
        yield _Number(at + 8, 8)
        at += 20
    if not data.startswith(_END, at):
        raise FormatError(_UNUSUAL)
    if (offset := _Number(at + 16)).read(data) != _IN_ZIP64:
        yield offset
