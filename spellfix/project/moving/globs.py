"""Other tools' ways to name files, translated into .gitignore patterns."""

import re

_LONGEST, _MOST_STEPS = 5_000, 2_000  # characters in a pattern, and steps to write out its choices
_BRACES = re.compile(r"\{([^{},]*+,[^{}]*+)\}")
_GROUP = re.compile(r"(?<!\\)\((?:\?:)?+([^()]*+)\)")
_PLAIN_REGEX = re.compile(r"(\^?)((?:\\[-./_]|\.[*+]?|[\w/@~ -])++)(\$?)")
_WILDCARDS = {".*": "*", ".+": "*", ".": "?"}
_UNTRANSLATABLE = "a .gitignore pattern cannot say that"


def rebased(pattern: str, folder: str) -> str:
    """Return a pattern of some folder as it is written in a folder above that one."""
    sign, rest = "!" * pattern.startswith("!"), re.sub(r"^\./", "/", pattern.removeprefix("!"))
    if folder == ".":
        return sign + rest
    is_anchored = "/" in rest.rstrip("/")
    return f"{sign}/{literal(folder)}/{rest.lstrip('/') if is_anchored else '**/' + rest}"


def literal(name: str) -> str:
    return re.sub(r"[][*?\\]", r"\\\g<0>", name)


def from_fnmatch(glob: str) -> str:
    """Translate a glob that codespell tries on names, and on paths as ./a/b. Its * matches /."""
    if "/" not in glob.rstrip("/"):
        return "\\" * glob.startswith(("!", "#")) + glob
    glob = re.sub(r"\*+", "*", re.sub(r"^\./", "/", glob))
    glob = re.sub(r"(?<![^/])\*(?=[^/])", "**/*", glob)  # a star that starts a name
    glob = re.sub(r"(?<=[^*])\*/(?=.)", "*/**/", glob)  # one that ends a folder's name
    return re.sub(r"^\*/", "**/", glob)


def from_braces(glob: str) -> list[str]:
    """Write out the choices in a glob such as *.{js,ts}. Other extensions raise `ValueError`."""
    if re.search(r"[?*+@!]\(|\(.*\|", glob[:_LONGEST]):
        raise ValueError(_UNTRANSLATABLE)
    return _expanded(glob, _BRACES, ",")


def from_regex(regex: str) -> list[str]:
    """Translate a regular expression of pre-commit. Raises `ValueError` unless it is plain."""
    if (regex := regex.strip()).startswith("(?x)"):
        regex = re.sub(r"#.*|\s", "", regex.removeprefix("(?x)"))
    patterns = []
    for choice in _expanded(f"({regex})", _GROUP, "|"):
        if not (match := _PLAIN_REGEX.fullmatch(choice)):
            raise ValueError(_UNTRANSLATABLE)
        body = re.sub(r"\\(.)|\.[*+]?", lambda part: part[1] or _WILDCARDS[part[0]], match[2])
        patterns.append(
            from_fnmatch(("./" if match[1] else "*") + body + ("" if match[3] else "*"))
        )
    return patterns


def _expanded(pattern: str, group: re.Pattern[str], separator: str) -> list[str]:
    """Return a pattern for each way to choose within its groups, innermost first."""
    done, pending = dict[str, None](), [pattern]
    for _ in range(_MOST_STEPS if len(pattern) <= _LONGEST else 0):
        if match := group.search(each := pending.pop()):
            choices = reversed(match[1].split(separator))
            pending += (each[: match.start()] + choice + each[match.end() :] for choice in choices)
        else:
            done[each] = None
        if not pending:
            return list(done)
    raise ValueError("it is too long, or has too many choices")
