"""Which parts of a file are prose. A format is a module with a function `prose(source)`.

To add one, write that function, and give its file names in `FORMATS`.
"""

import fnmatch
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from importlib import import_module
from types import MappingProxyType

from spellfix.errors import FormatError
from spellfix.formats.outline import Program, Span
from spellfix.text.lazy import Text
from spellfix.text.mapped import MappedText, Piece, is_string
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
    "json": "*.json *.jsonc *.json5 *.arb",
    "xml": "*.xml *.xsd *.xsl *.xslt *.xaml *.resx *.plist *.ui *.glade *.xlf *.xliff "
    "*.csproj *.nuspec *.props *.targets",
    "gettext": "*.po *.pot",
    "component": "*.vue *.svelte",
    "commit": "commit_editmsg merge_msg squash_msg tag_editmsg",
    TEXT: "*.txt *.text readme news changes changelog contributing install todo faq",
    # Documents whose markup has no reader here.
    UNKNOWN: "*.creole *.dita *.docbook *.fountain *.gmi *.mbox *.mediawiki *.norg *.pod *.rdoc "
    "*.sbv *.texi *.texinfo *.textile *.tid *.wiki",
    "sentences": "*.ac *.m4 *.man *.j2 *.jinja *.jinja2 *.tmpl",
}
_DATA = "component", "gettext", "json", "xml"
_ALIASES = {"po": "gettext", "pot": "gettext", "svelte": "component", "vue": "component"}
# Not prose, whatever their ending says.
_SOURCE_CODE = {"cmake": "cmakelists.txt", "ini": "*requirements*.txt constraints*.txt robots.txt"}
# These are tried last, since a language may claim one of them, as nginx does its `nginx.conf`.
_IF_UNCLAIMED = {
    UNKNOWN: re.compile(r"(?:CHANGE(?:LOG|S)|HISTORY|NEWS|README|WHATSNEW)\b"),
    "sentences": re.compile(r".*\.(?:cnf|conf|sgml)$|[\w-]*[a-z]\.[1-9]$"),
}


def format_of(name: str, text: str = "") -> str | None:
    """The format of a file with this name and text, or None if it is of no known format."""
    name = name.removesuffix(".in")  # A build fills such a template in, and drops the ending.
    for format_, pattern in _patterns():
        if pattern.match(name.lower()):
            return format_
    from spellfix.formats.languages import has_comments, language_of

    language = language_of(name, text)
    if language and text.startswith("<?xml"):  # Qt's translations end in .ts, for one.
        return "xml"
    if language and has_comments(language):
        return language
    return next((format_ for format_, names in _IF_UNCLAIMED.items() if names.match(name)), None)


def is_mostly_code(format_: Format) -> bool:
    """Say whether prose is only a small part of such a file, as it is of source code and data."""
    return isinstance(format_, str) and (format_ in _DATA or format_ not in FORMATS)


class Prose(MappedText):
    """The prose of a source. If that is a program, its names and comments are known too."""

    names: Mapping[str, int] = MappingProxyType({})  # where each is first defined
    comments: Sequence[Span] = ()


def read(source: str, format_: Format, strings: bool = True) -> Prose:
    """Return the prose of a source. Without `strings`, that leaves out what is embedded in code."""
    # A lone CR ends a line in every format, though not for every parser.
    twin = source if format_ == TEXT else without_lone_cr(source)
    pieces = (format_ if callable(format_) else reader(format_))(twin)
    wanted = pieces if strings else (p for p in pieces if not is_string(p.escape))
    prose = Prose(source, wanted)
    if isinstance(pieces, Program):
        prose.names, prose.comments = pieces.names, pieces.comments
    return prose


def authored(source: Text, format_: Format) -> Text:
    """The source with spaces for what a program wrote in it. Only its author may set a marker."""
    if format_ != "notebook":
        return source
    from spellfix.formats.notebook import without_outputs

    return without_outputs(source[:])


@cache
def reader(format_: str) -> Reader:
    """Formats are imported when first needed, since their parsers are slow to load."""
    if (module := _ALIASES.get(format_, format_)) in FORMATS:
        prose: Reader = import_module(f"{__name__}.{module}").prose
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
