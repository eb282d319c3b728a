"""Change a file so that a kill or a full disk, at any moment, leaves the old one or the new one."""

import os
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from spellfix.errors import ChangedError, FileError

BACKUP_ENDING = ".spellfix-backup"
_PART = 1 << 20  # bytes
_COPYFILE_ACL, _COPYFILE_XATTR = 1 << 0, 1 << 2  # from macOS's <copyfile.h>


def overwrite(path: str | Path, old: bytes, new: bytes) -> None:
    """Put `new` in a file that still holds `old`. Links, mode, owner and attributes survive."""
    try:
        real = Path(path).resolve()
        status = real.stat()
        if not stat.S_ISREG(status.st_mode):
            raise FileError(f"{path}: left alone: it is not a regular file")
        # The superuser may write anything, but a file that nobody may write is meant to stay.
        if not status.st_mode & 0o222 or not os.access(real, os.W_OK):
            raise FileError(f"{path}: left alone: it is read-only")
        shared = status.st_nlink > 1
        with _twin(real, old if shared else new) as twin:
            if not _holds(real, old):
                raise ChangedError(f"{path}: left alone: it changed after it was read")
            if shared:
                _write_in_place(real, twin, old, new)
            else:
                twin.replace(real)
    except OSError as error:
        raise FileError(f"{path}: left alone: {error.strerror}") from error


def create(path: str, content: bytes) -> None:
    """Make a new file, with the usual mode. If that fails, there is none."""
    real = Path(path).resolve()
    try:
        real.touch(exist_ok=False)
    except OSError as error:
        raise FileError(f"{path}: {error.strerror}") from error
    try:
        overwrite(path, b"", content)
    except FileError:
        if not real.stat().st_size:
            real.unlink()
        raise


@contextmanager
def replacing(path: Path, mode: int = 0o666) -> Iterator[BinaryIO]:
    """Open a new file, such as a model, that takes the place of any old one once it is whole."""
    real = path.resolve()
    partial = real.with_name(f".spellfix-{os.urandom(4).hex()}.tmp")
    try:
        if path.exists() and not path.is_file():
            with path.open("wb") as device:
                yield device
            return
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(real)
    except OSError as error:
        raise FileError(f"{path}: {error.strerror}") from error
    finally:
        with suppress(OSError):
            partial.unlink()


def _holds(path: Path, content: bytes) -> bool:
    """Compare a file with some bytes, without reading all of it into memory."""
    with path.open("rb") as file:
        starts = range(0, len(content) + 1, _PART)
        return all(file.read(_PART) == content[at : at + _PART] for at in starts)


@contextmanager
def _twin(real: Path, content: bytes) -> Iterator[Path]:
    """Write a temporary file beside the real one, with its metadata, and flush it to the disk."""
    descriptor, name = tempfile.mkstemp(".tmp", ".spellfix-", real.parent)
    twin = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            ours, theirs = twin.stat(), real.stat()
            if (ours.st_uid, ours.st_gid) != (theirs.st_uid, theirs.st_gid):
                os.fchown(descriptor, theirs.st_uid, theirs.st_gid)
            if sys.platform == "darwin":
                _copy_macos_attributes(real, twin)
            shutil.copystat(real, twin)
            os.utime(twin)
            os.fsync(descriptor)
        yield twin
    finally:
        twin.unlink(missing_ok=True)


def _copy_macos_attributes(source: Path, target: Path) -> None:
    """Copy extended attributes and the access list, which `copystat` does only on Linux."""
    import ctypes

    system = ctypes.CDLL(None, use_errno=True)
    flags = _COPYFILE_ACL | _COPYFILE_XATTR
    if system.copyfile(os.fsencode(source), os.fsencode(target), None, flags) < 0:
        raise OSError(number := ctypes.get_errno(), os.strerror(number))


def _write_in_place(real: Path, copy: Path, old: bytes, new: bytes) -> None:
    """Overwrite a file that has other hard links, keeping a backup until that is done."""
    backup = real.with_name(real.name + BACKUP_ENDING)
    if os.path.lexists(backup):
        raise FileError(f"{real}: left alone: an interrupted write left {backup.name} beside it")
    copy.replace(backup)
    try:
        _write(real, new)
    except BaseException:
        try:
            _write(real, old)
        except OSError as error:
            raise FileError(
                f"{real}: {error.strerror}; its old text is in {backup.name}"
            ) from error
        backup.unlink()
        raise
    backup.unlink()


def _write(path: Path, content: bytes) -> None:
    with path.open("r+b") as file:
        file.write(content)
        file.truncate()
        file.flush()
        os.fsync(file.fileno())
