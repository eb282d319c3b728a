"""Model files: named arrays behind a versioned header, memory-mapped and never pickled.

    "SPELLFIX"  header size (u64)  header (JSON)  arrays, 64-byte aligned  checksum (u64)

Numbers are little-endian. The checksum is the sum of all earlier 64-bit words. It is no defence
against tampering, but it catches damage, and it is quick enough to verify at every start.
"""

import json
import math
import mmap
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

import numpy as np

from spellfix.arrays import Array
from spellfix.errors import ModelError
from spellfix.files.writing import replacing

MAGIC = b"SPELLFIX"
VERSION = 1
ALIGNMENT = 64
SHIPPED = Path(__file__).parent / "data"
_PART = 1 << 20  # numbers

Arrays = Mapping[str, Array]


def save(
    path: Path,
    kind: str,
    arrays: Arrays,
    mode: int = 0o666,
    between_parts: Callable[[], object] = lambda: None,
) -> None:
    """Write a model file, so that a kill at any moment leaves the old one or the new one."""
    total = 0
    with replacing(path, mode) as file:
        for data in _parts(kind, arrays):
            file.write(data)
            total += int.from_bytes(_checksum(data), "little")
            between_parts()
        file.write((total % 2**64).to_bytes(8, "little"))


def load(path: Path, kind: str) -> Arrays:
    """Map the arrays of a model file, read-only."""
    try:
        with path.open("rb") as file:
            content = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        if content[:8] != MAGIC or content[-8:] != _checksum(content[:-8]):
            raise ValueError("wrong checksum")
        body = 16 + int.from_bytes(content[8:16], "little")
        header = json.loads(bytes(content[16:body]))
        if header["version"] > VERSION:
            raise ModelError(f"{path}: this model file needs a newer spellfix")
        if header["kind"] != kind:
            raise ModelError(f"{path}: this model file holds {header['kind']}, not {kind}")
        return {
            name: np.frombuffer(
                content, at["dtype"], math.prod(at["shape"]), body + at["offset"]
            ).reshape(at["shape"])
            for name, at in header["arrays"].items()
        }
    except OSError as error:
        raise ModelError(f"{path}: cannot open this model file: {error.strerror}") from error
    except (ValueError, KeyError, TypeError) as error:
        raise ModelError(f"{path}: this model file is damaged; reinstall or rebuild it") from error


def checksum(path: Path) -> int:
    """Return the checksum that a model file ends with, which tells one build from another."""
    with path.open("rb") as file:
        file.seek(-8, os.SEEK_END)
        return int.from_bytes(file.read(), "little")


def nest(**parts: Arrays) -> Arrays:
    """Put several objects' arrays in one mapping, each under its own prefix."""
    return {f"{key}.{name}": array for key, held in parts.items() for name, array in held.items()}


def part(arrays: Arrays, key: str) -> Arrays:
    """Return one of the parts that `nest` joined."""
    prefix = key + "."
    return {name[len(prefix) :]: a for name, a in arrays.items() if name.startswith(prefix)}


def pack(lines: Iterable[str]) -> Array:
    """Return strings, none of which has a line end in it, as an array that can be stored."""
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


def unpack(array: Array) -> list[str]:
    return bytes(array).decode().split("\n") if len(array) else []


def _parts(kind: str, arrays: Arrays) -> Iterator[bytes]:
    layout, offset = {}, 0
    for name, array in arrays.items():
        dtype = array.dtype.newbyteorder("<")
        layout[name] = {"dtype": dtype.str, "shape": array.shape, "offset": offset}
        offset += array.nbytes + -array.nbytes % ALIGNMENT
    header = json.dumps({"version": VERSION, "kind": kind, "arrays": layout}).encode()
    header += b" " * (-(16 + len(header)) % ALIGNMENT)
    yield MAGIC + len(header).to_bytes(8, "little") + header
    for array in arrays.values():
        for start in range(0, array.size, _PART):
            data = array.reshape(-1)[start : start + _PART].astype(array.dtype.newbyteorder("<"))
            yield data.tobytes() + bytes(-data.nbytes % ALIGNMENT)


def _checksum(content: bytes | memoryview) -> bytes:
    return int(np.frombuffer(content, "<u8").sum()).to_bytes(8, "little")
