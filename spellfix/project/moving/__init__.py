"""Make settings from the configurations of codespell, typos and cspell. None of them is executed.

Each tool has a module with `PLACES`, the names of its configuration files, and `carry`, which
translates one of them into a `Migration`. `hooks.py` finds the options that CI gives those tools.
"""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from spellfix.project.moving import cspell, hooks
from spellfix.project.moving.hooks import TOOLS
from spellfix.project.moving.migration import Config, Migration
from spellfix.project.walk import Walk, is_a_tools_own, is_vendored


def migrate(root: Path, named: Iterable[tuple[str, Path]] = ()) -> Migration:
    """Carry over every configuration in a project, and some files that are `named` with a tool."""
    migration = Migration(root)
    for tool, path in named:
        Config(migration, path, root).read(TOOLS[tool].carry)
    for path in hooks.files_in(root):
        Config(migration, path, root).read(hooks.carry)
    for folder in _folders(migration):
        for module in TOOLS.values():
            for path in filter(os.path.isfile, (folder / name for name in module.PLACES)):
                Config(migration, path, folder).read(module.carry)
    return migration


def _folders(migration: Migration) -> Iterator[Path]:
    """Yield the project's folders, each before those inside it, less any that are skipped."""

    def is_unwanted(path: Path) -> bool:
        return is_a_tools_own(path) or is_vendored(path) or migration.excludes(path)

    seen = {migration.root}
    yield migration.root
    for file in Walk(migration.root, is_unwanted, lambda path, why: None):
        if isinstance(file, Path):
            for folder in reversed(file.relative_to(migration.root).parents):
                if (
                    folder := migration.root / folder
                ) not in seen and folder.name not in cspell.NESTS:
                    seen.add(folder)
                    yield folder
