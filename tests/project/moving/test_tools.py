import json

import pytest

from spellfix.project.ignoring import IgnorePattern
from spellfix.project.moving import migrate
from spellfix.project.moving.globs import from_braces, from_fnmatch, from_regex
from spellfix.project.patterns import matcher

CODESPELL_INI = "[codespell]\n; A comment.\nskip = *.po,\n  old\nignore-words-list = teh\ncount =\n"
TYPOS = '[{0}files]\nextend-exclude = ["*.po", "old"]\n[{0}default.extend-words]\nteh = "teh"\n'
CSPELL = {"version": "0.2", "ignorePaths": ["*.po", "old"], "words": ["teh"]}
CSPELL_YAML = "version: 0.2\nignorePaths:\n  - '*.po'\n  - old\nwords: [teh]\n"
HOOK = "repos:\n- repo: x\n  hooks:\n  - id: {}\n    args: {}\n"
ACTION = """on: push
jobs:
  spelling:
    steps:
    - run: make
    - uses: codespell-project/actions-codespell@v2
      with: {skip: "*.po,old", ignore_words_list: teh, check_filenames: true}
"""
ALIKE = {
    ".codespellrc": CODESPELL_INI,
    "./.codespellrc": "[codespell]\nskip = '*.po,old'\nignore-words-list = teh  # a name",
    "setup.cfg": "[metadata]\nname = 100%\n" + CODESPELL_INI,
    "pyproject.toml": '[tool.codespell]\nskip = ["*.po", "old"]\nignore-words-list = "teh"\n'
    "count = true\nquiet-level = 3\nignore-sic = false",
    ".pre-commit-config.yaml": HOOK.format("codespell", "[-S, '*.po', --skip=old, -w, -Lteh]"),
    ".github/workflows/spelling.yml": ACTION,
    **dict.fromkeys(["typos.toml", "_typos.toml", ".typos.toml"], TYPOS.format("")),
    "./pyproject.toml": TYPOS.format("tool.typos."),
    "Cargo.toml": TYPOS.format("workspace.metadata.typos."),
    "./Cargo.toml": TYPOS.format("package.metadata.typos."),
    **dict.fromkeys(["cspell.json", ".cSpell.json", ".vscode/cspell.json"], json.dumps(CSPELL)),
    "cspell.config.jsonc": '// Ours.\n{"ignorePaths": ["*.po", /* ] */ "old",], "words": ["teh"],}',
    **dict.fromkeys([".cspell.yml", ".config/cspell.config.yaml"], CSPELL_YAML),
    "cspell.config.toml": 'ignorePaths = ["*.po", "old"]\nwords = ["teh"]',
    "package.json": json.dumps({"name": "x", "cspell": CSPELL}),
    ".vscode/settings.json": json.dumps({"a.b": 1} | {f"cSpell.{k}": v for k, v in CSPELL.items()}),
}


@pytest.fixture
def carried(write, tmp_path):
    """The settings made from some files, and the notes on what was left."""

    def carried(files):
        write(files)
        migration = migrate(tmp_path)
        return migration.settings(), "\n".join(note for _, note in migration.left)

    return carried


def ignored(settings, text):
    patterns = map(IgnorePattern, settings["ignore-patterns"])
    return [text[start:end] for pattern in patterns for start, end in pattern.spans(text, "")]


@pytest.mark.parametrize("name", ALIKE)
@pytest.mark.parametrize("saved", [str, lambda text: text.replace("\n", "\r\n").encode("utf-16")])
def test_every_place_and_syntax_gives_the_same_settings(carried, name, saved):
    expected = {"exclude": ["*.po", "old"], "words": ["teh"]}
    assert carried({name: saved(ALIKE[name])}) == (expected, "")


def test_codespells_files_and_patterns_are_carried(carried):
    options = {
        "ignore-words": "./ok.txt",
        "dictionary": "-,own.txt",
        "exclude-file": "lines.txt",
        "ignore-regex": "'[^']*'",
        "ignore-multiline-regex": "off.*?on",
        "builtin": "clear,en-GB_to_en-US",
        "regex": r"\w+",
    }
    ini = "[codespell]\n" + "".join(f"{key} = {value}\n" for key, value in options.items())
    own = "utilise->use\nsetup->set up, set-up,\n"
    settings, left = carried(
        {"setup.cfg": ini, "ok.txt": "a", "own.txt": own, "lines.txt": "x (y)"}
    )
    assert (settings["word-lists"], settings["exclude"]) == (["ok.txt"], ["/own.txt", "/lines.txt"])
    assert (settings["spellings"], settings["dialect"]) == ({"utilise": "use"}, "us")
    assert ignored(settings, "x (y)\nx (y) it's\n'a' off\non") == ["x (y)", "'a'", "off\non"]
    assert [note.partition(":")[0] for note in left.splitlines()] == ["the ban on 'setup'", "regex"]


def test_the_sections_of_typos_are_carried(carried):
    config = r"""
        [default]
        locale = "en-gb"
        check-filename = false
        extend-ignore-re = ["(?Rm)^.*# skip$", '\x{41}']
        extend-ignore-identifiers-re = ["^Attr.*", "^[^a-z]{3}$"]
        extend-identifiers = { teh_end = "teh_end" }
        extend-words = { Nin = "Nin", Whitelist = "allowlist", hacky = "" }
        [type.rust.extend-words]
        ser = "ser"
        [type.snapshot]
        extend-glob = ["*.snap"]
        check-file = false
        [type.mystery]
        check-file = false
    """
    settings, left = carried({"typos.toml": config})
    assert ignored(settings, "a # skip\nAttrTeh xAttr ABC A C teh_end teh") == [
        *("a # skip", "AttrTeh", "ABC", "teh_end")
    ]
    del settings["ignore-patterns"]
    assert settings == {
        "dialect": "gb",
        "disable": ["filename"],
        "words": ["Nin", "nin"],
        "spellings": {"whitelist": "allowlist"},
        "exclude": ["*.snap"],
        "overrides": [{"files": ["*.rs", "Cargo.toml"], "words": ["ser"]}],
    }
    assert [word in left for word in (r"\x{41}", "hacky", "type.mystery")] == [True] * 3


def test_cspells_imports_dictionaries_and_overrides_are_carried(carried):
    config = """
        import: [../shared/base.json, "@cspell/dict-de-de/cspell-ext.json"]
        words: [no, "!forbidden"]
        dictionaries: [own, odd, inline, python]
        flagWords: ["canot->cannot"]
        ignorePaths: ["docs/*.{html,pdf}", "+(a|b)"]
        patterns: [{name: Key, pattern: /KEY-\\w+/g}]
        ignoreRegExpList: [key, Urls, id-\\d]
        overrides:
          - {filename: "**/*.de.md", enabled: false}
          - {filename: [tests/**], ignoreWords: [teh]}
        languageSettings: [{languageId: "python,go", words: [ser]}]
    """
    definitions = [{"name": name, "path": f"./{name}.txt"} for name in ("own", "odd", "unused")]
    base = {
        "import": "../.config/cspell.yaml",
        "ignorePaths": ["gen/a"],
        "dictionaryDefinitions": [*definitions, {"name": "inline", "words": ["ede"]}],
    }
    files = {"shared/own.txt": "Zorblatt", "shared/odd.txt": "*bar*\n!baz\n"}
    settings, left = carried(
        {".config/cspell.yaml": config, "shared/base.json": json.dumps(base), **files}
    )
    assert ignored(settings, "KEY-a key-b ID-1") == ["KEY-a", "ID-1"]
    del settings["ignore-patterns"]
    assert settings == {
        "exclude": ["/shared/gen/a", "docs/*.html", "docs/*.pdf", "**/*.de.md"],
        "words": ["no", "bar", "ede"],
        "word-lists": ["shared/own.txt"],
        "spellings": {"canot": "cannot"},
        "overrides": [
            {"files": ["tests/**"], "words": ["teh"]},
            {"files": ["*.py", "*.pyi", "*.go"], "words": ["ser"]},
        ],
    }
    assert all(word in left for word in ("dict-de-de", "forbidden", "baz", "python", "+(a|b)"))


def test_a_subfolders_configuration_governs_only_that_folder(carried):
    settings, _ = carried(
        {
            "typos.toml": 'files.extend-exclude = ["fixtures/"]',
            "app/typos.toml": TYPOS.format(""),
            "fixtures/typos.toml": TYPOS.format(""),
            "vendor/lib/typos.toml": TYPOS.format(""),
        }
    )
    assert settings == {
        "exclude": ["fixtures/", "/app/**/*.po", "/app/**/old"],
        "overrides": [{"files": ["/app/"], "words": ["teh"]}],
    }


def test_a_hook_leads_to_its_configuration_and_its_file_of_arguments(carried):
    hooks = HOOK.format("codespell", "[--config, ci/a.ini, '@ci/args']") + "    exclude: ^gen/\n"
    files = {".pre-commit-config.yaml": hooks, "ci/a.ini": CODESPELL_INI, "ci/args": "-L 'ede,ba'"}
    expected = {"exclude": ["*.po", "old", "/gen/*"], "words": ["teh", "ede", "ba"]}
    assert carried(files) == (expected, "")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        (".codespellrc", "skip = a\n[codespell]", "no section headers"),
        (".codespellrc", "[codespell]\nignore-words = missing.txt", "no such file"),
        (".codespellrc", "[codespell]\nignore-words = ../words.txt", "outside the project"),
        ("_typos.toml", "[default", "Expected"),
        ("_typos.toml", "default = 1", "a table was expected"),
        ("cspell.json", '{"words": [1]}', "a list of strings"),
        ("cspell.json", '{"words": ["\\ud800"]}', "surrogates"),
        ("cspell.json", "[" * 9999, "some or all of it"),
        ("cspell.yaml", "words: [a", "expected ','"),
        ("cspell.config.js", "module.exports = {}", "runs no program"),
    ],
    ids=lambda value: value[:20],
)
def test_a_configuration_that_cannot_be_used_is_named_and_the_others_are(
    carried, name, content, cause
):
    settings, left = carried({name: content, "typos.toml": TYPOS.format("")})
    assert (settings["words"], cause in left) == (["teh"], True)


@pytest.mark.parametrize(
    ("patterns", "skipped", "kept"),
    [
        ([from_fnmatch("./src")], "src/a", "lib/src/a"),
        ([from_fnmatch("*/tests/*")], "tests/a a/b/tests/c/d", "tests.md"),
        ([from_fnmatch("./docs/*.html")], "docs/a.html docs/b/a.html", "a.html docs/a.md"),
        ([from_fnmatch("a/*/c")], "a/b/c a/b/b/c", "a/c"),
        ([from_fnmatch("#a")], "#a", "a"),
        (from_braces("{a,b{c,d}}.md"), "a.md x/bc.md bd.md", "b.md"),
        (from_regex(r"\.(svg|lock)$"), "a.svg b/a.lock", "a.svg.md"),
        (from_regex("(?x)^(\n  docs/.*| # old\n  a\\.md\n)$"), "docs/a/b a.md", "x/a.md x/docs/a"),
        (from_regex("fixtures/|^x"), "fixtures/a a/my_fixtures/b xy", "fixtures.md a/x"),
    ],
)
def test_translated_patterns_skip_the_same_files(patterns, skipped, kept):
    names = [*skipped.split(), *kept.split()]
    assert [*filter(matcher(*patterns), names)] == skipped.split()


@pytest.mark.parametrize("regex", [r"\d+\.md", "(a)?b", "(?!docs/)", "(a|b)" * 30])
def test_a_regular_expression_that_is_not_plain_is_refused(regex):
    with pytest.raises(ValueError, match=r"cannot say|too many"):
        from_regex(regex)
