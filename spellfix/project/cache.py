"""Findings from earlier runs, in the user's cache folder. An error in it only causes a miss."""

import json
import sqlite3
import sys
import time
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache, lru_cache
from hashlib import blake2b
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import platformdirs

from spellfix.checker import Checker
from spellfix.files.stamps import stamp
from spellfix.project.jobs import Job, Result
from spellfix.store import SHIPPED
from spellfix.types import Finding, Kind, Suggestion

LARGEST = 50_000_000  # bytes; past this, the older half goes
MOST_FINDINGS = 50_000  # in a file; any more are not worth the room
_LIBRARIES = "numpy", "pygments", "pyromark", "rapidfuzz", "tree_sitter"
_KEY, _SEAL = 20, 16  # bytes
_WRITE_EVERY = 1000  # entries


class Cache:
    """Each file's result, under the hash that `key_of` gives."""

    def __init__(self) -> None:
        self._path = platformdirs.user_cache_path("spellfix", appauthor=False) / "findings.sqlite"
        self._new: list[tuple[bytes, int, bytes]] = []
        self._used: list[tuple[int, bytes]] = []
        self._now = int(time.time())
        self._connection: sqlite3.Connection | None = None
        for _ in range(2):  # If the first try finds it damaged, the second makes a new one.
            with self._tolerating():
                self._connection = self._connection or self._open()

    def key_of(self, job: Job) -> bytes | None:
        """Return a hash of all that the findings depend on, or None if a model has no file."""
        if not (fingerprint := _fingerprint(job.checker)):
            return None
        digest, file = blake2b(digest_size=_KEY, key=fingerprint), job.file
        # The path matters because a licence, which is never fixed, may be known by that alone.
        digest.update(ascii((file.path, job.format, file.codec, job.comment_marker)).encode())
        digest.update(file.data)
        return digest.digest()

    def results(self, jobs: Mapping[bytes, Job]) -> dict[bytes, Result]:
        """Given jobs by their keys, return the results that are stored for any of them."""
        return {
            key: Result([_finding(jobs[key], *fields) for fields in rows], is_english)
            for key, (rows, is_english) in self._load(jobs).items()
        }

    def kept(self, key: bytes, result: Result) -> Iterator[Finding]:
        """Yield a result's findings, and store the result once they have all been read."""
        rows = list[object]()
        for finding in result.findings:
            if len(rows) <= MOST_FINDINGS:
                rows.append(_fields(finding))
            yield finding
        if len(rows) <= MOST_FINDINGS:
            self._store(key, [rows, result.is_english])

    def close(self) -> None:
        self._write()
        if self._connection:
            self._connection.close()

    def _load(self, keys: Iterable[bytes]) -> dict[bytes, Any]:
        query, values = "SELECT CAST(value AS BLOB) FROM findings WHERE key = ?", {}
        if connection := self._connection:
            with self._tolerating(), connection:
                connection.execute("BEGIN")  # Otherwise each query would lock the file again.
                for key in keys:
                    row = connection.execute(query, [key]).fetchone()
                    if row and row[0] and row[0][:_SEAL] == _seal(key, packed := row[0][_SEAL:]):
                        self._used.append((self._now, key))
                        values[key] = json.loads(zlib.decompress(packed))
        return values

    def _store(self, key: bytes, value: object) -> None:
        packed = zlib.compress(json.dumps(value).encode(), 1)
        self._new.append((key, self._now, _seal(key, packed) + packed))
        if len(self._new) >= _WRITE_EVERY:
            self._write()

    def _open(self) -> sqlite3.Connection:
        self._path.parent.mkdir(0o700, parents=True, exist_ok=True)
        self._path.touch(0o600)
        connection = sqlite3.connect(self._path, timeout=0.5)
        try:
            connection.executescript(
                """PRAGMA auto_vacuum = FULL; PRAGMA synchronous = OFF;
                CREATE TABLE IF NOT EXISTS findings (key BLOB PRIMARY KEY, used INT, value BLOB)"""
            )
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def _write(self) -> None:
        new, used, self._new, self._used = self._new, self._used, [], []
        if connection := self._connection:
            with self._tolerating():
                with connection:
                    connection.executemany("UPDATE findings SET used = ? WHERE key = ?", used)
                    connection.executemany("REPLACE INTO findings VALUES (?, ?, ?)", new)
                while self._path.stat().st_size > LARGEST and _drop_older_half(connection):
                    pass

    @contextmanager
    def _tolerating(self) -> Iterator[None]:
        """After an error, go on without the cache, and delete it unless it was only busy."""
        try:
            yield
        except (OSError, UnicodeError, sqlite3.Error) as error:
            if self._connection:
                self._connection.close()
            self._connection = None
            if getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
                with suppress(OSError):
                    self._path.unlink()


@lru_cache(8)
def _fingerprint(checker: Checker) -> bytes | None:
    """Return a hash of a checker's options, its models and the program itself."""
    options, masked = checker.options, checker.resources.masked_folder
    if not options.is_on_disk:
        return None
    models = stamp(*options.paths, *([masked] if masked else []))
    facts = replace(options, download=False), checker.min_confidence, models, _program()
    return blake2b(ascii(facts).encode()).digest()


@cache
def _program() -> bytes:
    """Return a hash that, unlike a version number, changes with any edit to code or data."""
    libraries = (Path(spec.origin or "") for spec in map(find_spec, _LIBRARIES) if spec)
    return blake2b(ascii((sys.version, stamp(SHIPPED.parent, *libraries))).encode()).digest()


def _drop_older_half(connection: sqlite3.Connection) -> int:
    older = "SELECT key FROM findings ORDER BY used LIMIT (SELECT (count(*) + 1) / 2 FROM findings)"
    with connection:
        return connection.execute(f"DELETE FROM findings WHERE key IN ({older})").rowcount


def _seal(key: bytes, packed: bytes) -> bytes:
    """Return an entry's checksum. SQLite does not notice a changed byte, and `fix` would use it."""
    return blake2b(packed, digest_size=_SEAL, key=key).digest()


def _fields(f: Finding) -> list[object]:
    """Return what to store of a finding: not its path, nor its text if the file has that."""
    offers = [(offer.text, offer.probability) for offer in f.suggestions]
    text = None if f.start < f.end else f.text
    return [(f.line, f.column, f.start, f.end), f.kind, f.confidence, f.autofix, offers, text]


def _finding(
    job: Job,
    place: tuple[int, int, int, int],
    kind: str,
    confidence: float,
    autofix: bool,
    offers: list[tuple[str, float]],
    text: str | None,
) -> Finding:
    text = text or job.file.content[place[2] : place[3]]
    suggestions = tuple(Suggestion(*offer) for offer in offers)
    return Finding(job.file.path, *place, text, Kind(kind), confidence, autofix, suggestions)
