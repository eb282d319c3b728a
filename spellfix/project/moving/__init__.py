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
from spellfix.project.walk import Skip, Walk, is_a_tools_own, is_vendored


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
    """Yield the project's folders, each before those inside it, less any that are skipped.

    The walk goes on only as they are read, so it obeys the exclusions that were carried so far.
    """

    def reason_to_skip(path: Path, is_folder: bool) -> Skip | None:
        is_foreign = is_a_tools_own(path, is_folder) or (is_folder and is_vendored(path))
        return Skip.EXCLUDED if is_foreign or migration.excludes(path) else None

    root, seen = migration.root, {migration.root}
    yield root
    for file in Walk(root, reason_to_skip):
        if isinstance(file, Path):
            for folder in (root / each for each in reversed(file.relative_to(root).parents)):
                if folder not in seen and folder.name not in cspell.NESTS:
                    seen.add(folder)
                    yield folder
