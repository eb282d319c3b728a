"""The patterns of `exclude`, `formats` and `overrides`, which are written as in a .gitignore file.

A walk reads real ignore files with `rignore`, but that cannot serve here. It only lists what is on
the disk, and a pattern must also be tried on one path, which an editor may not yet have saved.
`pathspec` can do that, but it cannot find git's ignore files, so it cannot serve for the walk.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

# In pathspec's regular expressions, these stand for "*" up to the next in a name, for "/**", and
# for the end of the path or of one of its folders.
_STAR_BEFORE_STAR = re.compile(r"\[\^/\]\*((?:\[\^/\]|[^/])*?)(?=\[\^/\]\*)")
_ANY_FOLDERS = "(?:/.+)?"
_END_OF_NAME = "(?:(?P<ps_d>/)|$)"


class _Rule(NamedTuple):
    """One pattern. It matches a path itself, and says nothing of what lies inside that."""

    regex: re.Pattern[str]
    is_for_folders: bool
    selects: bool  # It does not start with "!".


@cache
def matcher(*patterns: str) -> Callable[[str], bool]:
    """Return a test of a relative path. A folder's path must end in a slash.

    The last pattern that matches the path decides, or if none does, its folder. pathspec's own test
    differs from git's on folders, so a walk would not enter `docs` to find `!docs/a.md`.
    """
    rules = [rule for rule in map(_rule, reversed(patterns)) if rule]

    def matches(path: str) -> bool:
        name, is_folder = path.removesuffix("/"), path.endswith("/")
        while name:
            for regex, is_for_folders, selects in rules:
                if (is_folder or not is_for_folders) and regex.match(name):
                    return selects
            name, is_folder = name.rpartition("/")[0], True
        return False

    return matches


def _rule(pattern: str) -> _Rule | None:
    pattern = pattern.removeprefix("./")
    whole = re.sub(r"/\*\*$", "/**/*", re.sub("(?<!/)/$", "", pattern))
    regex, selects = _BoundedPattern.pattern_to_regex(whole)
    if selects is None:
        return None
    return _Rule(re.compile(regex.replace(_END_OF_NAME, "$")), pattern.endswith("/"), selects)


class _BoundedPattern(GitIgnoreSpecPattern):
    """A pattern that is matched quickly, however many wildcards it has.

    pathspec would try every way to share a name among the stars of `*a*a*a*b`, which takes
    exponential time. The first place where the text between two wildcards fits is as good as any
    later one, so an atomic group commits to it, as in the standard library's `fnmatch`.
    """

    @classmethod
    def pattern_to_regex(cls, pattern: Any) -> tuple[Any, bool | None]:
        regex, include = super().pattern_to_regex(pattern)
        if regex is None:
            return regex, include
        first, *rest = _STAR_BEFORE_STAR.sub(r"(?>[^/]*?\1)", regex).split(_ANY_FOLDERS)
        middle = [f"(?>(?:/.+?)??{names}(?=/))" for names in rest[:-1]]
        return _ANY_FOLDERS.join([first + "".join(middle), *rest[-1:]]), include
