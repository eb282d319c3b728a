"""Whether a text must keep its exact wording: a licence, signed text or a patch."""

import re
from pathlib import PurePath

from spellfix.autofix.context import Context

_TITLE_REACH = 300  # characters

_LICENCE_NAME = re.compile(
    r"(?i)(?:^|[-_.])(?:(?:un)?licen[cs]es?|copying\d?|copyright|notices?|patents|eula"
    r"|[al]?gpl|ofl)(?:[-_.]|v?\d|$)"
)
_LICENCE_FOLDERS = {"licenses", "licences"}
_LICENCE_TITLE = re.compile(
    r"(?im)\A\W*+(?:[\w.()-]++[ \t]++){0,6}licen[cs]e(?:[ ,]++(?:agreement|version|v?[\d(]).*+)?"
    r"\s*$|^\W*+permission (?:is hereby|to use)|^format: .*copyright-format"
)
# Each pattern stands under a string that all its matches contain, and is tried only where that is.
_LEGAL_PHRASES = {
    "licen": "licensed|licenced|licensee|licensor|(?:this|the|public) licen",
    "warrant": "warrant(?:y|ies)",
    "liab": " liab(?:le|ility)",
    "hereby": " hereby",
    "copyright": "copyright (?:notice|holder|owner)",
    "reserved": "all rights reserved",
    "redistribution": "redistribution",
    "software": "free software[;:]",
    "merchant": "merchant[ai]b",
    "permission": "permission (?:is granted|to use|to copy)",
    "domain": "the public domain",
    "conditions": "terms and conditions",
    "derivative": "derivative works",
}
_SIGNATURE = re.compile(
    r"\n(?:[^\w\n]{0,8}BEGIN (?:PGP SIGNED MESSAGE|(?:PGP|SSH) SIGNATURE)"
    r"|(?i:(?:DKIM|ARC-Message)-Signature:|Content-MD5:|Content-Type:\s*+multipart/signed)"
    r"|# SIG # Begin signature|untrusted comment: )"
)
_HUNK = re.compile(
    r"\n(?:@@++ -\d[-+\d, ]*+@@|\*{15}\n++\*\*\* \d|\d[\d,]*+[acd]\d[\d,]*+\n++[<>] )"
)


def must_stay_verbatim(context: Context) -> bool:
    """Say whether a change would alter legal terms, break a signature or spoil a patch."""
    document = context.document
    is_patch = document.is_plain and document.lines_starting(_HUNK)
    return bool(is_patch or document.lines_starting(_SIGNATURE)) or _is_in_a_licence(context)


def _is_in_a_licence(context: Context) -> bool:
    """Say whether the file is named or titled as a licence, or the passage is in legal wording."""
    path = PurePath(context.document.path or "")
    if _LICENCE_NAME.search(path.name) or path.parent.name.lower() in _LICENCE_FOLDERS:
        return True
    title = context.document.source[:_TITLE_REACH].replace("\r", "\n")
    if context.document.is_plain and _LICENCE_TITLE.search(title):
        return True
    # In source code, a paragraph of the source takes in the whole of a comment.
    paragraph = context.source.paragraph()
    earlier = context.source.before.removesuffix(paragraph.before).rstrip().rstrip("=-\n")
    is_under_title = _LICENCE_TITLE.match(earlier.rpartition("\n")[2])
    is_between = all(map(_is_legal, context.source))
    return bool(is_under_title) or is_between or _is_legal(context.typed.join(paragraph))


def _is_legal(text: str) -> bool:
    """Say whether a text has a legal phrase, which may run over the lines of a comment."""
    text = text.lower()
    if not (patterns := [each for clue, each in _LEGAL_PHRASES.items() if clue in text]):
        return False
    words = " ".join([word for word in text.split() if word.strip("#*/;-")])
    return any(re.search(pattern, words) for pattern in patterns)
