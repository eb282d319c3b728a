"""Findings for programs: JSON lines, GitHub's annotations, and SARIF."""

import json
import os
import re
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from urllib.parse import quote

from spellfix.report.text import KINDS, Style, end_of, printable
from spellfix.types import Finding

_PLAIN = Style(colour=False)
_GITHUB_DATA = str.maketrans({"%": "%25"})
_GITHUB_PROPERTY = str.maketrans({"%": "%25", ":": "%3A", ",": "%2C"})


def as_json(finding: Finding) -> str:
    return json.dumps(asdict(finding))


def as_github(finding: Finding) -> str:
    """A workflow command. Columns are inclusive, and allowed only within one line."""
    end_line, end_column = end_of(finding)
    properties = {"file": finding.path, "line": finding.line, "endLine": end_line}
    if end_line == finding.line:
        properties |= {"col": finding.column, "endColumn": end_column - 1}
    properties["title"] = KINDS[finding.kind]
    pairs = (f"{k}={printable(str(v)).translate(_GITHUB_PROPERTY)}" for k, v in properties.items())
    return f"::warning {','.join(pairs)}::{_PLAIN.advice(finding).translate(_GITHUB_DATA)}"


def as_sarif(findings: Iterable[Finding], version: str) -> str:
    rules = [{"id": kind, "shortDescription": {"text": text}} for kind, text in KINDS.items()]
    run = {
        "tool": {"driver": {"name": "spellfix", "version": version, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "results": [_result(finding) for finding in findings],
    }
    return json.dumps({"version": "2.1.0", "runs": [run]}, indent=1)


def _result(finding: Finding) -> dict[str, object]:
    path = Path(finding.path or "")
    file = {"uri": path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))}
    names = "startLine", "startColumn", "endLine", "endColumn"
    region = dict(zip(names, (finding.line, finding.column, *end_of(finding)), strict=True))
    replacements = (
        {"deletedRegion": region, "insertedContent": {"text": suggestion.text}}
        for suggestion in finding.suggestions
    )
    # In a message, brackets make a link and braces a placeholder.
    message = re.sub(r"[{}]", r"\g<0>\g<0>", re.sub(r"[\[\]]", r"\\\g<0>", _PLAIN.advice(finding)))
    return {
        "ruleId": finding.kind,
        "level": "warning",
        "rank": round(100 * finding.confidence, 1),
        "message": {"text": message},
        "locations": [{"physicalLocation": {"artifactLocation": file, "region": region}}],
        "fixes": [
            {"artifactChanges": [{"artifactLocation": file, "replacements": [replacement]}]}
            for replacement in replacements
        ],
    }
