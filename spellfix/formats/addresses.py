"""The targets of links, anchors and labels, which are left out of the prose but are not code."""

import re
from functools import cache


@cache
def address_pattern() -> re.Pattern[str]:
    """Return a pattern for a link's target, an anchor or a label.

    These are often made from the prose, and repeat its misspellings. The name of a site or of a
    repository is not, so that part of a URL does not count. Each form starts at a mark and looks
    back for any word, since trying every letter would be slow.
    """

    def after(words: str) -> str:
        return "(?:" + "|".join(rf"(?<=\b{word})" for word in words.split()) + ")"

    return re.compile(
        rf"""(?=[:=\]\[{{.<\\\#\n])(?:
          ://(?:(?:github|gitlab)\.com/[\w.-]++/)?[\w.-]++(?P<path>[^\s"'<>()]*+)
        | (?: \]\( | \]\[ | (?m:^)\[[^\[\]\n]++\]:\ ++ | \{{\ ?\#                # Markdown
            | (?=[=:]){after("href src id name slug permalink")}(?:=\\?["']|:\ )  # HTML, YAML
            | \.\.\ _ | :(?:ref|doc):` | <(?=[^<>`]++>`)                        # Sphinx
            | \\(?:label|[A-Za-z]{{0,8}}ref|includegraphics)\{{                 # LaTeX
            | << | \[\[ | \[\# | (?=:){after("xref link image include")}::?+    # AsciiDoc, Org
            | :CUSTOM_ID:\ ++ | \#\+(?i:name):\ ++                              # Org
            | (?<=[\w.)\]$]\ )<(?=[\w:.-]++>)                                   # Typst
          ) (?!\w{{2,9}}://)(?P<label>[^\s"'`<>()\]}}]++)
        | \n(?P<base64>[A-Za-z0-9+/]{{60,}}+))""",
        re.VERBOSE,
    )
