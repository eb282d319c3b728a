"""The patterns of `exclude` and `formats`, which are written as in a .gitignore file.

A walk reads real ignore files with `rignore`, but that cannot serve here. It only lists what is on
the disk, and a pattern must also be tried on one path, which an editor may not yet have saved.
`pathspec` can do that, but it cannot find git's ignore files, so it cannot serve for the walk.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from pathspec import GitIgnoreSpec
from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

# In pathspec's regular expressions, these stand for "*" up to the next in a name, and for "/**".
_STAR_BEFORE_STAR = re.compile(r"\[\^/\]\*((?:\[\^/\]|[^/])*?)(?=\[\^/\]\*)")
_ANY_FOLDERS = "(?:/.+)?"


@cache
def matcher(*patterns: str) -> Callable[[str], bool]:
    """Return a test of a relative path. A folder's path must end in a slash."""
    lines = (pattern.removeprefix("./") for pattern in patterns)
    return GitIgnoreSpec.from_lines(lines, _BoundedPattern, backend="simple").match_file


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
