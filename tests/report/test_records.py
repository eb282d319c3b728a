import gzip
import json
from pathlib import Path

import jsonschema
import pytest

from spellfix.types import Kind

TEXT = "🎉 We recieve it in a big seper-\r\nate box. I left the qzxkvwjhgpfd on the table.\n"


def test_github_annotations_cannot_be_broken_by_a_name(run, write):
    write({"a,b::%\n::error::.txt": TEXT})
    first, second, *_ = run("check", "--format", "github", ".").stdout.splitlines()
    name = "a%2Cb%3A%3A%25\\n%3A%3Aerror%3A%3A.txt"
    place = "line=1,endLine=1,col=6,endColumn=12"
    assert first.startswith(f"::warning file={name},{place},title=Not a word::recieve → receive")
    assert ",line=1,endLine=2,title=Not a word::seper-" in second


@pytest.mark.parametrize("text", [TEXT, ""])
def test_sarif_is_valid(run, write, text):
    write({"a b.txt": text})
    log = json.loads(run("check", "--format", "sarif", ".").stdout)
    schema = gzip.decompress(Path(__file__).with_name("sarif-2.1.0.json.gz").read_bytes())
    jsonschema.validate(log, json.loads(schema))
    places = [result["locations"][0]["physicalLocation"] for result in log["runs"][0]["results"]]
    regions = [(p["artifactLocation"]["uri"], *p["region"].values()) for p in places[:2]]
    assert regions == [("a%20b.txt", 1, 6, 1, 13), ("a%20b.txt", 1, 26, 2, 4)][: len(text)]


def test_sarif_has_what_github_asks_for(run):
    log = json.loads(run("check", "--format", "sarif", ".").stdout)
    assert log["$schema"].endswith("sarif-2.1.0.json")
    rules = log["runs"][0]["tool"]["driver"]["rules"]
    assert [rule["id"] for rule in rules] == list(Kind)
    for rule in rules:
        for key in "shortDescription", "fullDescription", "help":
            assert 0 < len(rule[key]["text"]) <= 1024


def test_a_finding_in_a_files_name_has_no_excerpt_column_or_fix(run, write):
    write({"how-to-recieve.txt": "All is well.\n"})
    (line,) = run("check", ".").stdout.splitlines()
    assert line.endswith("in the file's name")
    assert "col=" not in run("check", "--format", "github", ".").stdout
    (result,) = json.loads(run("check", "--format", "sarif", ".").stdout)["runs"][0]["results"]
    assert (result["ruleId"], result["fixes"]) == ("filename", [])
