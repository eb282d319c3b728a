"""Where a project ends. Its files may be a stranger's, so they may name nothing beyond that."""

import os
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from spellfix.errors import SettingsError


def ancestry(folder: Path) -> Iterator[Path]:
    """Yield a folder and those above it, as far as the top of its repository."""
    for ancestor in chain([folder], folder.parents):
        yield ancestor
        if is_repository(ancestor):
            return


def is_repository(folder: Path) -> bool:
    return os.path.lexists(f"{folder}/.git")


def repository_of(folder: Path) -> Path | None:
    return next(filter(is_repository, ancestry(folder)), None)


def confined(path: Path, folder: Path, option: str = "") -> Path:
    """Return a path that `folder` gives, unless it leads out of its repository or into `.git`.

    Without a repository, it must stay in the folder. `option` is how a user may name it instead.
    """
    if "\0" in str(path):
        raise SettingsError(f"{path}: not a valid path")
    top = os.path.realpath(repository_of(folder) or folder)
    real = Path(os.path.realpath(path))
    if real.is_relative_to(top) and ".git" not in map(str.lower, real.relative_to(top).parts):
        return path
    advice = f"; if you mean to use it, give it with {option} instead" if option else ""
    raise SettingsError(f"{path}: leads outside the project's files in {top}{advice}")
