"""Which of Sphinx's directives hold prose. Both reStructuredText and MyST Markdown use them."""

import re

# The argument of these is prose too.
ADMONITIONS = frozenset(
    "attention caution danger error hint important note seealso tip todo warning".split()
)
# The argument of these is a title.
TITLED = frozenset(
    "admonition card centered dropdown grid-item-card list-table rubric sidebar table topic".split()
)
# The argument of these is the language of the code in them.
LISTINGS = frozenset(["code", "code-block", "sourcecode"])
_QUOTATIONS = frozenset(["epigraph", "highlights", "pull-quote"])
_CONTAINERS = frozenset(
    "attribute autoattribute autoclass autodata autoexception autofunction automethod automodule "
    "class classmethod cmdoption compound confval container data decorator deprecated describe "
    "envvar exception figure function glossary grid grid-item group-tab hlist ifconfig image "
    "margin method module object only option property staticmethod tab tab-item tab-set tabs "
    "toggle variable versionadded versionchanged versionremoved".split()
)
_CODE = re.compile(r"code|literal|math|raw|test|python|plot|graph|mermaid|uml|production|meta")
_DOMAINS = ("c:", "cpp:", "js:", "py:", "rst:", "std:")


def holds_prose(directive: str) -> bool:
    """Say whether a directive's body is checked. A colon marks a domain, as in py:class."""
    return is_running_prose(directive) or directive in _QUOTATIONS or ":" in directive


def holds_code(directive: str) -> bool:
    return bool(_CODE.search(directive)) and not holds_prose(directive)


def is_running_prose(directive: str) -> bool:
    """Say whether a directive's body is known to be the writer's own prose."""
    known = directive in ADMONITIONS or directive in TITLED or directive in _CONTAINERS
    return known or directive.startswith(_DOMAINS)
