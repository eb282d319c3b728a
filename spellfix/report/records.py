"""Findings for programs: JSON lines, GitHub's annotations, and SARIF."""

import json
import os
import re
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote

from spellfix.report.text import (
    CI_COMMAND,
    KINDS,
    Style,
    end_of,
    on_one_line,
    place_in_file,
    printable,
)
from spellfix.types import Finding, Kind, OfficeFinding

_PLAIN = Style(colour=False)
_GITHUB_DATA = str.maketrans({"%": "%25"})
_GITHUB_PROPERTY = str.maketrans({"%": "%25", ":": "%3A", ",": "%2C"})
_SARIF_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_DESCRIPTIONS = {
    Kind.NONWORD: "The word is in no dictionary or word list, and is likely to be misspelled.",
    Kind.REALWORD: "The word exists, but a similar one fits the sentence far better.",
    Kind.APOSTROPHE: "The word lacks an apostrophe that it needs, or has one that it should not.",
    Kind.SPLIT: "A space has cut one word in two.",
    Kind.JOIN: "The space between two words is missing.",
    Kind.DOUBLED: "The same word appears twice in a row, where once was meant.",
    Kind.CASE: "The word lacks a capital letter that it needs, or has one that it should not.",
    Kind.DIALECT: "The word is spelled as in another dialect than the one that the settings name.",
    Kind.NAME: "A word in a name that the code defines is likely to be misspelled.",
    Kind.FILENAME: "A word in the file's name is likely to be misspelled.",
    Kind.PREFERRED: "The project's settings or word lists ask for another spelling of this word.",
}
_HELP = (
    "Apply the suggestion that you meant. If the text is right as it is, list the word with "
    "`spellfix words add WORD`, or put `spellfix: ignore` in a comment on its line."
)


def as_json(finding: Finding) -> str:
    return _json(finding)


def as_github(finding: Finding) -> str:
    """Return a workflow command. Columns are inclusive, and allowed only within one line."""
    end_line, end_column = end_of(finding)
    properties: dict[str, object] = {"file": finding.path}
    if not isinstance(finding, OfficeFinding):
        properties |= {"line": finding.line, "endLine": end_line}
        if end_line == finding.line and finding.start < finding.end:
            properties |= {"col": finding.column, "endColumn": end_column - 1}
    properties["title"] = KINDS[finding.kind]
    pairs = (f"{k}={printable(str(v)).translate(_GITHUB_PROPERTY)}" for k, v in properties.items())
    return f"::warning {','.join(pairs)}::{_message(finding).translate(_GITHUB_DATA)}"


def as_sarif(findings: Iterable[Finding], version: str) -> str:
    rules = [_rule(kind) for kind in KINDS]
    run = {
        "tool": {"driver": {"name": "spellfix", "version": version, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "results": [_result(finding) for finding in findings],
    }
    return _json({"$schema": _SARIF_SCHEMA, "version": "2.1.0", "runs": [run]})


def _message(finding: Finding) -> str:
    """Return the advice. For an office file it adds the place, which no viewer can show."""
    advice = _PLAIN.advice(finding)
    if not isinstance(finding, OfficeFinding):
        return advice
    return f"{printable(place_in_file(finding))}: {advice}, in: {on_one_line(finding.sentence)}"


def _json(value: object) -> str:
    """Write JSON that a CI runner will not obey. A "#" is always in a string, so can be escaped."""
    return CI_COMMAND.sub(r"\\u0023", json.dumps(value, default=vars))


def _rule(kind: Kind) -> dict[str, object]:
    description = _DESCRIPTIONS[kind]
    return {
        "id": kind,
        "shortDescription": {"text": KINDS[kind]},
        "fullDescription": {"text": description},
        "help": {"text": f"{description} {_HELP}"},
    }


def _result(finding: Finding) -> dict[str, object]:
    path = Path(finding.path or "")
    file = {"uri": path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))}
    # In a message, brackets make a link and braces a placeholder.
    message = re.sub(r"[{}]", r"\g<0>\g<0>", re.sub(r"[\[\]]", r"\\\g<0>", _message(finding)))
    result = {
        "ruleId": finding.kind,
        "level": "warning",
        "rank": round(100 * finding.confidence, 1),
        "message": {"text": message},
    }
    if isinstance(finding, OfficeFinding):
        return result | {"locations": [_location_in_part(finding, file)]}
    names = "startLine", "startColumn", "endLine", "endColumn"
    region = dict(zip(names, (finding.line, finding.column, *end_of(finding)), strict=True))
    replacements = (
        {"deletedRegion": region, "insertedContent": {"text": suggestion.text}}
        for suggestion in finding.suggestions
        if finding.start < finding.end
    )
    return result | {
        "locations": [{"physicalLocation": {"artifactLocation": file, "region": region}}],
        "fixes": [
            {"artifactChanges": [{"artifactLocation": file, "replacements": [replacement]}]}
            for replacement in replacements
        ],
    }


def _location_in_part(finding: OfficeFinding, file: object) -> dict[str, object]:
    """Locate a finding in an office file. That has no lines, but GitHub requires one."""
    return {
        "physicalLocation": {"artifactLocation": file, "region": {"startLine": 1}},
        "logicalLocations": [{"fullyQualifiedName": place_in_file(finding), "kind": "element"}],
    }
