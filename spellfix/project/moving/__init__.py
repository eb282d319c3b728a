"""Make settings from the configurations of codespell, typos and cspell. None of them is executed.

Each tool has a module with `PLACES`, the names of its configuration files, and `carry`, which
translates one of them into a `Draft`. `hooks.py` finds the options that CI gives those tools.
"""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from spellfix.project.moving import cspell, hooks
from spellfix.project.moving.draft import Draft, Source
from spellfix.project.moving.hooks import TOOLS
from spellfix.project.walk import Walk, is_a_tools_own, is_vendored


def draft_for(root: Path, named: Iterable[tuple[str, Path]] = ()) -> Draft:
    """Carry over every configuration in a project, and some files that are `named` with a tool."""
    draft = Draft(root)
    for tool, path in named:
        Source(draft, path, root).read(TOOLS[tool].carry)
    for path in hooks.files_in(root):
        Source(draft, path, root).read(hooks.carry)
    for folder in _folders(draft):
        for module in TOOLS.values():
            for path in filter(os.path.isfile, (folder / name for name in module.PLACES)):
                Source(draft, path, folder).read(module.carry)
    return draft


def _folders(draft: Draft) -> Iterator[Path]:
    """Yield the project's folders, each before those inside it, less any that are skipped."""

    def is_unwanted(path: Path) -> bool:
        return is_a_tools_own(path) or is_vendored(path) or draft.excludes(path)

    seen = {draft.root}
    yield draft.root
    for file in Walk(draft.root, is_unwanted, lambda path, why: None):
        if isinstance(file, Path):
            for folder in reversed(file.relative_to(draft.root).parents):
                if (folder := draft.root / folder) not in seen and folder.name not in cspell.NESTS:
                    seen.add(folder)
                    yield folder
