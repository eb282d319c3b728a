"""Which lines of a comment are not running prose, though they may look like it.

Programs read some comments: expected output, test directives, job options, grammars, metadata.
Others hold a heading, a quotation or a command. All of these are checked, but are rigid.
"""

import re
from collections.abc import Iterator, Sequence

# Labels that people put before their own prose. After any other, the text is taken for data.
_PROSE_LABELS = frozenset(
    "algorithm also args arguments attention attributes background bug careful caution caveat "
    "context deprecated description details explanation fixme hack hint idea important invariant "
    "methods nb note overview param parameter postcondition precondition problem purpose raises "
    "rationale reason remark return safety see solution step summary throws tip todo warning why "
    "workaround xxx yields".split()
)
_LABEL = re.compile(r"(?:[A-Z][a-z]++ (?=[A-Z]))?([A-Za-z][\w.-]*+)(?:\([^()]*+\))?:(?!//)")
_LEAD_IN = re.compile(r"\w.*(?<!\)):$")
_SECTION = re.compile(r"(?:\w++ )?(\w++):$")

# One of these starts a region, which lasts until a line that ends it, or else to the comment's end.
_REGION = re.compile(
    r"""(?i:(?:(?:expected|unordered|sample|example)\ )?(?:output|stdout|stderr)\ ?:
        | expect(?:ed|s)?(?:\ \w++)?: | local\ variables:)
    | \W*+BEGIN\ [A-Z] | ///\ \w++$ | ==\w++== | ---$ | \[\[\[ | \[\w++\ input\]""",
    re.VERBOSE,
)
_END_OF_REGION = re.compile(r"\W*+END\ [A-Z]|End:|///$|==/|---$|\]\]\]")
# One of these makes the rest of its paragraph rigid.
_DIRECTIVE = re.compile(
    r"""[|~^>%!=&]|\$[\ A-Z]|@\ |[-#]++>|\{\ |\[\d++\]      # a result, or a quotation
    | \+\w | --?\w                                            # an option
    | <(?:h\d|blockquote) | \\(?:sub)*+section
    | \w++\ ?(?:::=|:=|->|<-)                                 # a rule of a grammar
    | [A-Z][A-Z_-]++\ ++(?:--?\w|["'`/{])                     # an option to a job, or a pattern
    | (?:ERROR|WARN|FAIL|PANIC|CHECK|EXPECT|ASSERT|RUN)\b
    | (?:expect(?:ed)?|dg)-\w | want\ ["`] | (?:globals?|exported)\ \w++(?:,\ ?\w++)*+$
    | (?:echo|printf|prints|puts|sudo|git|pip|npm|cd|rm|mkdir|curl|docker)\ [^.]*+$""",
    re.VERBOSE,
)
_CODE = re.compile(r"#++ |(?:\S++ ){0,3}\S*;$|(?=[^&|*]*+.).*(?:&&|\|\||-\*-)")
RULE = re.compile(r"([^\w\s])\1{2,}+$")  # a line drawn with one symbol
# A drawn rule, a tag of documentation or a bullet ends what a directive makes rigid.
_STARTS_ANEW = re.compile(rf"{RULE.pattern}|[@:\\](?!(?:sub)*section)\w|(?:[-*+•]|\(?\d++[.)]) ")
# A line that touches its marker, as in "#SBATCH" or "//export name", unless it is a sentence.
_SENTENCE = re.compile(r"(?:[A-Z]?[a-z']++,?|I|A|TODO:?|NOTE:?|FIXME:?)(?: \S++){3}")


def rigid_lines(lines: Sequence[str], after_marker: bool) -> Iterator[bool]:
    """Say for each line of a comment, less its markers, whether it is rigid."""
    in_region = in_directive = False
    previous, section = "", None  # `section` is the indent of a label such as "Args:"
    texts = [line.strip() for line in lines]
    for line, text, following in zip(lines, texts, [*texts[1:], ""], strict=True):
        if text and section is not None and _indent(line) <= section:
            section = None
        may_be_data = section is None and ":" in line + previous
        if not text or _STARTS_ANEW.match(text):
            in_directive = False
        elif not in_directive:
            in_directive = bool(
                _DIRECTIVE.match(text)
                or (after_marker and not line[0].isspace() and not _SENTENCE.match(text))
                or (
                    may_be_data and (_has_data_label(text, previous) or _is_set_off(line, previous))
                )
            )
        if in_region:
            in_region = not _END_OF_REGION.match(text)
        else:
            in_region = section is None and bool(_REGION.match(text))
        is_heading = RULE.match(following) and not previous.strip(" \t-=*#")
        yield in_region or in_directive or bool(is_heading or _CODE.match(text))
        if (label := _SECTION.match(text)) and _introduces_prose(label[1]):
            section = _indent(line)
        previous = line.rstrip()


def _indent(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip())].expandtabs())


def _is_set_off(line: str, previous: str) -> bool:
    """Say whether a line is a command or the like, indented under the sentence that leads to it."""
    leads = _LEAD_IN.match(previous.strip()) and _indent(line) > _indent(previous) + 1
    return bool(leads) and not line.lstrip()[0].isupper()


def _introduces_prose(label: str) -> bool:
    return not _PROSE_LABELS.isdisjoint([label.lower(), label.lower().removesuffix("s")])


def _has_data_label(text: str, previous: str) -> bool:
    """Say whether a line starts with a label for data, and does not carry on a sentence."""
    label = _LABEL.match(text)
    if not label or _introduces_prose(label[1]):
        return False
    return not (label[1].isalpha() and label[1].islower() and previous[-1:].isalpha())
