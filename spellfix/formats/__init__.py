"""Which parts of a file are prose. A format is a module with a function `prose(source)`.

To add one, write that function, and give its file names in `FORMATS`.
"""

import fnmatch
import re
from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module

from spellfix.errors import FormatError
from spellfix.text.lazy import Text
from spellfix.text.mapped import MappedText, Piece
from spellfix.text.positions import without_lone_cr
from spellfix.types import TEXT as TEXT

Reader = Callable[[str], Iterable[Piece]]
Format = str | Reader  # a format's name, or a reader that was made for one source

UNKNOWN = "unknown"  # All of the file is read as plain text, and none of it is fixed automatically.

FORMATS = {
    "markdown": "*.md *.markdown *.mdown *.mkd *.qmd *.rmd",
    "mdx": "*.mdx",
    "rst": "*.rst *.rest *.rst.txt",
    "html": "*.html *.htm *.xhtml",
    "latex": "*.tex *.ltx",
    "asciidoc": "*.adoc *.asciidoc",
    "org": "*.org",
    "typst": "*.typ",
    "subtitles": "*.srt *.vtt",
    "mail": "*.eml",
    "notebook": "*.ipynb",
    "commit": "commit_editmsg merge_msg squash_msg tag_editmsg",
    TEXT: "*.txt *.text readme news changes changelog contributing install todo faq",
    # Documents whose markup has no reader here.
    UNKNOWN: "*.creole *.dita *.docbook *.fountain *.gmi *.mbox *.mediawiki *.norg *.pod *.rdoc "
    "*.sbv *.texi *.texinfo *.textile *.tid *.wiki",
}
# Not prose, whatever their ending says.
_SOURCE_CODE = {"cmake": "cmakelists.txt", "ini": "*requirements*.txt constraints*.txt robots.txt"}


def format_of(name: str, text: str = "") -> str | None:
    """The format of a file with this name and text, or None if it is of no known format."""
    for format_, pattern in _patterns():
        if pattern.match(name.lower()):
            return format_
    from spellfix.formats.languages import COMMON_LANGUAGES, language_of

    language = language_of(name, text)
    if language is None or language in COMMON_LANGUAGES:
        return language
    from spellfix.formats.code import has_comments

    return language if has_comments(language) else None


def read(source: str, format_: Format) -> MappedText:
    """The prose of a source. A lone CR ends a line in every format, though not every parser."""
    twin = source if format_ == TEXT else without_lone_cr(source)
    return MappedText(source, (format_ if callable(format_) else reader(format_))(twin))


def authored(source: Text, format_: Format) -> Text:
    """The source with spaces for what a program wrote in it. Only its author may set a marker."""
    if format_ != "notebook":
        return source
    from spellfix.formats.notebook import without_outputs

    return without_outputs(source[:])


@cache
def reader(format_: str) -> Reader:
    """Formats are imported when first needed, since their parsers are slow to load."""
    if format_ in FORMATS:
        prose: Reader = import_module(f"{__name__}.{format_}").prose
        return prose
    from spellfix.formats.code import reader_for

    if found := reader_for(format_):
        return found
    raise FormatError(
        f"unknown format {format_!r}: use {', '.join(FORMATS)}, or a language such as python"
    )


@cache
def _patterns() -> list[tuple[str, re.Pattern[str]]]:
    return [
        (format_, re.compile("|".join(map(fnmatch.translate, names.split()))))
        for format_, names in (_SOURCE_CODE | FORMATS).items()
    ]
