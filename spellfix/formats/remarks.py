"""The text of a comment, docstring or commit message: prose mixed freely with code.

No one markup rules here. This knows the habits of reST, Markdown, Javadoc, Doxygen, and Google
and NumPy docstrings, and leaves out whatever looks like code.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from spellfix.formats import rst, sphinx
from spellfix.formats.directives import RULE
from spellfix.formats.markup import Inline, Line, Lines, as_break, as_code, as_nothing, as_space
from spellfix.text.mapped import Piece, embedded

_BLOCK_TAGS = (  # of C#'s documentation, and of HTML
    "summary|remarks|returns|value|para|(?:type)?param|exception|description|d[dlt]|h[1-6r]|ol|t[dhr]"
)
_INLINE = Inline(
    (rf"</?(?i:{_BLOCK_TAGS})\b[^<>]*+>", as_break),
    (r"<(?i:br) ?/?>", as_space),
    (r"<(?:c|code|tt|var)>[^<]*+</\w++>|\{[@\w][^{}]{0,200}+\}|[@\\][acp] \S++", as_code),
    (
        r"(?<=\])(?:\([^()\s]*+\)|\[[^\[\]]*+\])|</?(?i:a|b|em|i|li|p|strong|ul)\b[^<>]*+>",
        as_nothing,
    ),
    *rst.INLINE_RULES,
    (r"</?\w[^<>\n]{0,200}+>|\[[\w.*:]++\]|&#?\w++;", as_code),  # a tag, or a name to be filled in
    (r"""(?<!\w)(?P<quote>["'])[^\s"']++(?P=quote)(?!\w)""", as_code),  # a word that is cited
    (r'"[^"\\%{\n]*+(?:\\[a-z]|%[sd(]|\{)[^"\n]*+"', as_code),  # a string from the program
    (r"\\(?=['\"])", as_nothing),
    (r"\\\w|%(?:\(\w++\))?[-#.\d]*+[a-z]\b", as_code),  # an escape, or a format's field
    first=r"""[<{@\\(\[&:`_|*"'% ](?:(?<! )|(?=\[))""",
)

_NOT_PROSE = re.compile(
    r"""(?i:copyright\b|\(c\)|©|spdx-|@?authors?\b:?\s|(?:written|contributed|created)\ by\b)
    | (?:noqa|type:|pragma|pylint|pyright|mypy|ruff|fmt:|isort|flake8|eslint|prettier|@ts-|nolint
        |NOLINT|clang-|go:|\+build|shellcheck|rubocop|vim?:|-\*-|coding[:=])
    | %\ | ```| <pre\b | [@\\]code\b | \#\ ?(?:include|define|if|endif)
    | (?:import\ [\w.]++(?:\ as\ \w++)?|from\ [\w.]++\ import\ .*+)$
    | (?P<code>
      (?:(?:const|let|var|static|int|def|func|fn|class|return|if|for|while|await|assert)\ )?
      [\w.:*&>\[\]-]++(?:,\ [\w.]++)*+ (?:\ ?(?:[-+*/|&:]?=)\ ?[^\s=]|\(.*[(){:;,]$)
    | .*+(?<=[)\]];|\ \{) | \}[,;)]*+$)""",
    re.VERBOSE,
)
_LABEL = re.compile(
    r"""(?:[-*+•]|\#++|\(?\d++[.)])\ ++(?:[\w.*]++:\ )?  # a bullet, a heading or a number
    | [@\\](?:t?param|arg|option|property|throws|exception|retval|template)\b(?:\[[\w, ]++\])?
      \s*+(?:\{.*\}\s*+)?(?:\S*+\s++(?=\$))?\S*+
    | [@\\](?:brief|returns?|note|deprecated|details|todo|warning)\b\s*+(?:\{.*\})?
    | [@\\](?:(?:sub){0,2}section|page|defgroup)\ ++\S++      # Doxygen's title, after its anchor
    | :(?:r?type|vartype|meta)\b.*+ | :\w[^:`]{0,60}+:(?!`)
    | \.\.\ (?:note|warning|seealso)::|\.\.\ (?:version\w++|deprecated)::\ *+\S*+
    | \*{0,2}\w++(?:,\ \w++)*+\ :\ .*+                    # NumPy's "name : type"
    | [@*]{0,2}[a-z_][\w.-]*+\ ?(?:\([^()]*+\))?!?(?::|\ --?)(?:\ |$)
    | @(?![acp]\ )\w++.*+""",
    re.VERBOSE,
)
_WORD = r"\(?[A-Za-z][a-z']*+(?:-[a-z]++)?+\)?[,.;:]?\)?"
_SENTENCE = re.compile(rf"(?<!\S)(?:{_WORD} ++){{4}}[a-z]++(?![\w(])")
_END_OF_SENTENCE = re.compile(rf"(?:{_WORD} ++)*+{_WORD}(?<=[.)])")
# A line of nothing but words and stops is no code, and has no label.
_PLAIN = re.compile(rf"(?!(?x:{_NOT_PROSE.pattern}))[A-Za-z][A-Za-z]*+,? [A-Za-z][\w ,.'-]*+")
_INTRODUCES_CODE = re.compile(r"(?:::|(?i:examples?|usage|e\.g\.):)$")
_DIRECTIVE = re.compile(r"\.\. (?!note|warning|seealso|version|deprecated)([\w:-]*?(?=::)|)")
# What opens a block of code, and what closes it. A fence of Markdown's is closed by its like.
_FENCE = re.compile(r"(?:[-*+] |\d++\. )?(```++(?!.*`)|~~~++)")
_BLOCKS = {
    re.compile(opening): closing
    for opening, closing in [
        (r"<pre\b", "</pre>"),
        (r"<code\b(?![^<]*+</code>)", "</code>"),
        (r"^[@\\]code\b", "endcode"),
        (r"^[@\\]verbatim\b", "endverbatim"),
        (r"\{@(?:code|snippet)\b[^{}]*+$", "}"),
        (r"^\|\[", "]|"),
    ]
}
_MAY_OPEN_BLOCK = re.compile(r"[<@\\|]")
_PROMPT = re.compile(r">>>|(?:\$|[a-z]++(?:\([\w:]++\))?[\d:]*+>|In \[\d++\]:) ")


def prose(text: str, lines: Lines | None = None) -> Iterator[Piece]:
    """Yield the prose of a text, or only of these lines in it."""
    lines = lines or Lines(text)
    paragraph: list[Line] = []
    margin = max(1, lines.next.indent)  # of the latest prose; a space after a marker is no indent
    previous = Line(0, "", 0)
    for line in lines:
        is_set_off = line.indent > margin + 1 and (
            not previous.text or _INTRODUCES_CODE.search(previous.text[-12:])
        )
        if not is_set_off and _PLAIN.fullmatch(line.text):  # as most lines are
            paragraph.append(previous := line)
            margin = max(1, line.indent)
            continue
        label = _LABEL.match(line.text)
        is_prose = line.text and not (is_set_off and not (label and label[0][0] in "-*+•"))
        is_prose = is_prose and not _underlines(line, previous)
        code = _code_from(line, lines) if is_prose else None
        is_prose = is_prose and code is None
        if paragraph and (label or not is_prose):
            yield from _INLINE.paragraph(text, paragraph)
            paragraph = []
        if is_prose and label and label.end() == len(line.text):
            yield from sentences(text, [line])
        if is_prose:
            paragraph.append(line.after(label.end()) if label else line)
            margin = max(1, line.indent + (label.end() if label and label[0][0] in "-*+•" else 0))
        elif code:
            yield from sentences(text, code)
        elif line.text and is_set_off:
            yield from sentences(text, [line, *lines.skip_indented(margin + 1)])
        previous = line
    yield from _INLINE.paragraph(text, paragraph)


def sentences(text: str, rows: Iterable[Line]) -> Iterator[Piece]:
    """Yield those of some lines that hold a sentence, though the lines around them may be code."""
    run: list[Line] = []
    for row in chain(rows, [Line(0, "", 0)]):
        if _SENTENCE.search(row.text) or (run and _END_OF_SENTENCE.fullmatch(row.text)):
            run.append(row)
        elif run:
            yield from embedded(_INLINE.paragraph(text, run))
            run = []


def _underlines(line: Line, previous: Line) -> bool:
    """Say whether a line of tildes stands under a title, and so is no fence."""
    return (
        previous.text[-1:].isalnum() and line.text.startswith("~~~~") and not line.text.strip("~")
    )


def _code_from(line: Line, lines: Lines) -> list[Line] | None:
    """Return None if a line is prose. Otherwise go past it and any block of code that it opens.

    The result is then those of the lines that may have a sentence, as a comment in code does.
    """
    if closing := _closing(line.text):
        rows = lines.take(lambda row: closing not in row.text)
        next(lines, None)
        return rows
    if line.text.startswith("@example"):
        return lines.take(lambda row: not row.text.startswith("@"))
    if _PROMPT.match(line.text):
        lines.take(lambda row: row.text)
    elif directive := _DIRECTIVE.match(line.text):
        if not sphinx.is_running_prose(directive[1]):
            lines.skip_indented(line.indent)
    elif other := _NOT_PROSE.match(line.text):
        return [line] if other["code"] else []
    elif not RULE.match(line.text):
        return None
    return []


def _closing(text: str) -> str | None:
    """Return what closes the block of code that a line leaves open, if it does."""
    if fence := _FENCE.match(text):
        return fence[1]
    if not _MAY_OPEN_BLOCK.search(text):
        return None
    for opening, closing in _BLOCKS.items():
        if (found := opening.search(text)) and closing not in text[found.end() :]:
            return closing
    return None
