"""Tell whether files have changed, without reading them."""

import os
from contextlib import suppress
from pathlib import Path

Stamp = tuple[tuple[str, int, int], ...]


def stamp(*paths: Path) -> Stamp:
    """Return the name, size and time of each file at or under these paths, but for bytecode."""
    found, pending = [], [os.fspath(path) for path in paths]
    while pending:
        with suppress(OSError):
            if not os.path.isdir(path := pending.pop()):
                status = os.stat(path)
                found.append((path, status.st_size, status.st_mtime_ns))
            elif not path.endswith("__pycache__"):
                pending += [entry.path for entry in os.scandir(path)]
    return tuple(sorted(found))
