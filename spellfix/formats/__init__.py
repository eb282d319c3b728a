"""Which parts of a file are prose. A format is a module with a function `prose(source)`.

To add one, write that function, and give its file names in `FORMATS`.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module

from spellfix.errors import FormatError
from spellfix.formats.prose import LONG_SOURCE, Program, Prose
from spellfix.text.lazy import Text
from spellfix.text.mapped import Piece, is_string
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
    "pod": "*.pod",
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
    # These are documents whose markup has no reader here.
    UNKNOWN: "*.creole *.dita *.docbook *.fountain *.gmi *.mbox *.mediawiki *.norg *.rdoc "
    "*.sbv *.texi *.texinfo *.textile *.tid *.wiki",
    "sentences": "*.ac *.m4 *.man *.j2 *.jinja *.jinja2 *.tmpl",
}
_DATA = "component", "gettext", "json", "xml"
_ALIASES = {"po": "gettext", "pot": "gettext", "svelte": "component", "vue": "component"}
# These are not prose, whatever their ending says.
_SOURCE_CODE = {"cmake": "cmakelists.txt", "ini": "robots.txt"}
_LISTS_OF_PACKAGES = r".*requirements.*\.txt|constraints.*\.txt"
_BY_PATTERN = {
    pattern: format_
    for format_, patterns in (FORMATS | _SOURCE_CODE).items()
    for pattern in patterns.split()
}
_MIXED = (  # the endings of settings, scripts, grammars and templates that have sentences in them
    "bat build cmd cnf conf config ejs erb hbs liquid mustache pug sgml template test tpl twig y yy"
)
# A build or a user fills such a file in, and drops this ending.
_OF_A_COPY = re.compile(r"(?<=.)(?:\.(?:in|default|dist|example|sample))++$")
# These have no ending, and are not the project's own writing.
_NOTICES = r"(?i).*(?:licen[cs]e|copying|copyright|notice|patents|pkg-info|metadata)"
_MANUAL_PAGE = r"[\w-]*[a-z](?:\.conf)?\.[1-9]$"
# These are tried last, since a language may claim one of them, as nginx does its `nginx.conf`.
_IF_UNCLAIMED = {
    UNKNOWN: r"(?:CHANGE(?:LOG|S)|HISTORY|NEWS|README|WHATSNEW)\b",
    "sentences": rf".*\.(?:{'|'.join(_MIXED.split())})$|Doxyfile|{_MANUAL_PAGE}",
}


def format_of(name: str, text: str = "") -> str | None:
    """Return the format of a file with this name and text, or None if it is of no known format."""
    name = _OF_A_COPY.sub("", name)
    if format_ := _by_name(name.lower()):
        return format_
    from spellfix.formats.languages import has_comments, language_of

    language = language_of(name, text)
    if language and text.startswith("<?xml"):  # Qt's translations end in .ts, for one.
        return "xml"
    if language and has_comments(language):
        return language
    return next((each for each, names in _IF_UNCLAIMED.items() if re.match(names, name)), None)


def format_if_unknown(name: str, is_named: bool) -> str | None:
    """Return how to read a text file of no known format, or None if it should be skipped.

    One that a user names is read whole. In a folder, a file with no ending may be notes as well as
    data, so its sentences are read.
    """
    if is_named:
        return UNKNOWN
    name = _OF_A_COPY.sub("", name)
    return None if "." in name or re.match(_NOTICES, name) else "sentences"


def is_mostly_code(format_: Format) -> bool:
    """Say whether prose is only a small part of such a file, as it is of source code and data."""
    return isinstance(format_, str) and (format_ in _DATA or format_ not in FORMATS)


def read(source: Text, format_: Format, strings: bool = True) -> Prose:
    """Return the prose of a source. Without `strings`, that leaves out what is embedded in code."""
    if format_ == TEXT:
        return Prose.verbatim(source)
    if format_ == "markdown" and len(source) >= LONG_SOURCE:
        from spellfix.formats.markdown import prose_in_sections

        pieces: Iterable[Piece] = prose_in_sections(source)
    else:
        source = source[:]
        # A lone CR ends a line in every format, though not for every parser.
        pieces = (format_ if callable(format_) else reader(format_))(without_lone_cr(source))
    prose = Prose.of(source, pieces if strings else (p for p in pieces if not is_string(p.escape)))
    if isinstance(pieces, Program):
        prose.names, prose.comments = pieces.names, pieces.comments
    return prose


def authored(source: Text, format_: Format) -> Text:
    """Return the source with spaces for what a program wrote, which may not set a marker."""
    if format_ != "notebook":
        return source
    from spellfix.formats.notebook import without_outputs

    return without_outputs(source[:])


@cache
def reader(format_: str) -> Reader:
    """Return a format's reader. It is imported only now, since parsers are slow to load."""
    if (module := _ALIASES.get(format_, format_)) in FORMATS:
        prose: Reader = import_module(f"{__name__}.{module}").prose
        return prose
    from spellfix.formats.code import reader_for

    if found := reader_for(format_):
        return found
    raise FormatError(
        f"unknown format {format_!r}: use {', '.join(FORMATS)}, or a language such as python"
    )


def _by_name(name: str) -> str | None:
    """Return the format that is listed for a whole name, or else for its longest ending."""
    if re.fullmatch(_LISTS_OF_PACKAGES, name):
        return "ini"
    patterns = name, *(f"*{name[at:]}" for at, character in enumerate(name) if character == ".")
    return next(filter(None, map(_BY_PATTERN.get, patterns)), None)
