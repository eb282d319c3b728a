"""Unsaved text, kept where only its writer can read it, in case the editor is killed.

A draft is JSON: `{"version": 1, "path": ..., "base": ..., "text": ...}`, where `base` is the
SHA-256 of the file that was being edited, and `path` is empty for a page with no name. Its
editor holds a lock beside it while it runs.
"""

import hashlib
import json
import os
import secrets
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from spellfix.files.reading import TextFile

VERSION = 1


def drafts_folder() -> Path:
    return platformdirs.user_state_path("spellfix", appauthor=False) / "drafts"


@dataclass(frozen=True)
class Orphan:
    """A draft left by an editor that is no longer running."""

    path: Path
    text: str
    written: float
    is_outdated: bool  # The file has changed since.

    def discard(self) -> None:
        _remove(self.path)


class Draft:
    """One editor's draft of one file."""

    def __init__(self, path: str) -> None:
        self._path = drafts_folder() / f"{_key(path)}-{secrets.token_hex(4)}.json"
        self._alive = FileLock(self._path.with_suffix(".lock"))

    def keep(self, file: TextFile, text: str) -> None:
        """Keep the text, if it differs from what is saved."""
        if text == file.text:
            self.discard()
            return
        self._path.parent.mkdir(0o700, parents=True, exist_ok=True)
        if not self._alive.is_locked:
            self._alive.acquire()
        record = {"path": _real(file.path), "base": _hash(file.data), "text": text}
        partial = self._path.with_suffix(".partial")
        partial.touch(0o600)
        partial.write_text(json.dumps({"version": VERSION} | record), "ascii")
        partial.replace(self._path)

    def discard(self) -> None:
        """Delete the draft, if one was kept."""
        if self._alive.is_locked:
            self._alive.release()
            _remove(self._path)


def orphans(file: TextFile) -> list[Orphan]:
    """Return this file's orphaned drafts, newest first. An unreadable one is left alone."""
    found = []
    for path in drafts_folder().glob(f"{_key(file.path)}-*.json"):
        with suppress(Timeout, OSError, ValueError, KeyError, TypeError):
            with FileLock(path.with_suffix(".lock"), timeout=0):
                record = json.loads(path.read_bytes())
            if record["version"] == VERSION:
                is_outdated = record["base"] != _hash(file.data)
                found.append(Orphan(path, record["text"], path.stat().st_mtime, is_outdated))
    return sorted(found, key=lambda orphan: -orphan.written)


def _key(path: str) -> str:
    """Return the start of the names of a file's drafts."""
    return _hash(os.fsencode(_real(path)))[:32]


def _real(path: str) -> str:
    return path and os.path.realpath(path)


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _remove(draft: Path) -> None:
    for suffix in ".json", ".partial", ".lock":
        draft.with_suffix(suffix).unlink(missing_ok=True)
