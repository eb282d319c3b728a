from random import Random

import pytest
from pathspec import GitIgnoreSpec

from spellfix.project.patterns import matcher


def test_patterns_match_just_what_pathspec_would():
    def joined(pieces, most):
        return "".join(random.choices(pieces, k=random.randint(1, most)))

    random, outcomes = Random(0), []
    for _ in range(1500):
        pattern = joined(["a", "b", "*", "*", "?", "[ab]", "/", "/**/", "/**/", "\\*"], 7)
        # To git and to us, a final `/**/` is the folders inside. pathspec takes the files too.
        spelled_out = pattern + "*/" * pattern.endswith("/**/")
        ours, theirs = matcher(pattern), GitIgnoreSpec.from_lines([spelled_out]).match_file
        for _ in range(30):
            path = "/".join(joined("aab*", 4) for _ in range(random.randint(1, 6)))
            outcomes.append(ours(path))
            assert outcomes[-1] == theirs(path), (pattern, path)
    assert 0.05 < sum(outcomes) / len(outcomes) < 0.95


@pytest.mark.parametrize(
    "patterns", ["* !*/ !*.md", "a/** !a/b.md", "/* !/a", "a/ !a/b.md", "*.md !a/c/*", "a/**/"]
)
def test_a_walk_with_exceptions_keeps_what_git_would(found, write, patterns):
    names = ["a.md", "a/b.md", "a/b.txt", "a/c/d.md", "e/f.txt"]
    write({f"{top}/{name}": "We recieve it." for top in ("ours", "gits") for name in names})
    write({"ours/spellfix.toml": f"exclude = {patterns.split()}"})
    write({"gits/.gitignore": patterns.replace(" ", "\n")})
    kept = [each.split("/", 1) for each in found()]
    assert [n for top, n in kept if top == "ours"] == [n for top, n in kept if top == "gits"] != []


@pytest.mark.parametrize(
    "pattern", ["*a" * 30 + "*b", "*" * 60 + "b", "*a/**/" * 15 + "b", "*a*a*/" * 20 + "b"]
)
def test_a_pattern_with_many_wildcards_does_not_hang_a_walk(found, write, pattern):
    path = "aaaaaaaa/" * 40 + "a" * 200 + ".md"
    write({"spellfix.toml": f'exclude = ["{pattern}"]', path: "We recieve it every day."})
    assert found(".") == [f"{path}:recieve"]
