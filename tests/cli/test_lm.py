import bz2
import gzip
import json
import lzma
import subprocess

import pytest

TEXT = "The café sat.\nThe café ran.\nThe dog’s bone sat.\n"


@pytest.fixture
def trained(run, write):
    write({"a.txt": TEXT})

    def trained(*options):
        done = run("lm", "train", "a.txt", "-o", "a.lm", *options)
        assert (done.returncode, done.stderr) == (0, "")
        return "--lm", "a.lm"

    return trained


@pytest.mark.parametrize(
    "saved",
    [
        *(pack(TEXT.encode()) for pack in (gzip.compress, bz2.compress, lzma.compress)),
        *(TEXT.encode(codec) for codec in ("utf-8-sig", "utf-16", "cp1252")),
        TEXT.replace("\n", "\r\n\r\n").replace("é", "e\u0301").encode(),
    ],
    ids=range(7),
)
def test_a_text_gives_the_same_model_however_it_was_saved(run, trained, tmp_path, saved):
    trained()
    assert run("lm", "train", "-", "-o", "b.lm", stdin=saved).returncode == 0
    assert (tmp_path / "b.lm").read_bytes() == (tmp_path / "a.lm").read_bytes()


def test_perplexity_by_hand_and_what_a_zero_does_to_it(run, trained):
    model = trained("--smoothing", "mle", "--order", "2")
    done = run("lm", "perplexity", "-", *model, "--format", "json", stdin=b"The dog's bone sat.")
    record = json.loads(done.stdout)
    assert (record["tokens"], record["perplexity"]) == (7, pytest.approx(3 ** (1 / 7)))
    unseen = run("lm", "perplexity", "-", *model, stdin=b"The zebra sat.").stdout
    assert all(text in unseen for text in ("20.00%", "inf", "probability zero to 1 token"))


def test_scores_are_called_scores(run, trained):
    model = trained("--smoothing", "backoff")
    assert "not probabilities" in run("lm", "perplexity", "a.txt", *model).stdout
    assert run("lm", "predict", "the", *model).stdout.split()[:4] == [
        "word",
        "score",
        "café",
        "0.6667",
    ]


def test_the_shipped_model_predicts_and_generates(run):
    (best,) = json.loads(run("lm", "predict", "Thank you very", "-n1", "--format", "json").stdout)
    assert (best["word"], best["probability"] > 0.5) == ("much", True)
    assert run("lm", "generate", "Thank you very", "--greedy").stdout.startswith(
        "Thank you very much"
    )
    first, again, other = (
        run("lm", "generate", "The", "--seed", seed).stdout for seed in (1, 1, 2)
    )
    assert first == again != other


def test_info_counts_what_was_seen(run, trained):
    done = run("lm", "info", "-", *trained(), "--format", "json", stdin=b"The dog sat.")
    orders = json.loads(done.stdout)["orders"]
    assert [(o["ngrams"], o["seen"], o["in_text"]) for o in orders[1:]] == [(11, 4, 5), (12, 2, 4)]


def test_compare_has_a_row_for_each_smoothing(run, write):
    write({"a.txt": TEXT})
    rows = run("lm", "compare", "a.txt", "a.txt", "--order", "2").stdout.splitlines()
    assert [row.split()[0] for row in rows[1:9:7]] == ["mle", "kneser-ney"]
    assert float(rows[1].split()[2]) < float(rows[2].split()[2])


@pytest.mark.parametrize("options", [(), ("--smoothing", "mle"), ("--order", "1")])
def test_any_model_or_its_export_can_check_but_fixes_nothing_automatically(run, trained, options):
    assert run("lm", "export", *trained(*options), "-o", "a.arpa").returncode == 0
    for model in "a.lm", "a.arpa":
        done = run("check", "-", "--lm", model, "--format", "jsonl", stdin=b"We recieve it.")
        (finding,) = (f for f in map(json.loads, done.stdout.splitlines()) if f["start"] == 3)
        assert (finding["suggestions"][0]["text"], finding["autofix"]) == ("receive", False)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("train missing -o m", "No such file"),
        ("train empty -o m", "no text"),
        ("train cut.gz -o m", "cut.gz"),
        ("train a.txt -o a.txt", "also an input"),
        ("train a.txt -o nowhere/m", "cannot write"),
        ("train a.txt -o m --delta 2", "--delta does not apply"),
        ("train a.txt -o m --smoothing interpolated --lambdas 0.5,0.5", "needs 4 weights"),
        ("train a.txt -o m --prune 2,1", "must not fall"),
        ("train a.txt -o m --memory 1M", "at least 150 MB"),
        ("predict --lm a.txt", "neither"),
        ("perplexity empty", "no text"),
    ],
)
def test_a_mistake_gets_one_line_and_no_file(run, write, tmp_path, arguments, message):
    write({"a.txt": TEXT, "empty": "\n", "cut.gz": gzip.compress(TEXT.encode())[:-9]})
    done = run("lm", *arguments.split())
    (line,) = done.stderr.splitlines()
    assert (done.returncode, message in line) == (2, True)
    assert (len(list(tmp_path.iterdir())), (tmp_path / "a.txt").read_text("utf-8")) == (3, TEXT)


def test_a_killed_run_leaves_the_old_model_and_no_counts(command, trained, tmp_path):
    trained()
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    arguments = [command, "lm", "train", "-", "-o", "a.lm", "--memory", "150M"]
    with subprocess.Popen(arguments, cwd=tmp_path, stdin=subprocess.PIPE) as process:
        process.stdin.write(TEXT.encode() * 50_000)
        process.stdin.flush()
        process.kill()
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_every_command_works_on_chinese_and_russian(run, write):
    write({"a.txt": "我们去北京。\n我们去上海。\nКот спит дома.\n", "b.txt": "他们吃饭。\n"})
    assert run("lm", "train", "a.txt", "-o", "a.lm").returncode == 0
    model = "--lm", "a.lm"
    record = json.loads(run("lm", "perplexity", "b.txt", *model, "--format", "json").stdout)
    assert (record["tokens"], record["unknown"]) == (6, 3)
    table = run("lm", "predict", "我们", "-n1", *model).stdout.splitlines()
    assert table[1].startswith("去" + " " * 9 + "0.")  # The character is two columns wide.
    assert run("lm", "generate", "Кот", "--greedy", *model).stdout == "Кот спит дома.\n"
    assert "50.0% were unknown" in run("lm", "compare", "a.txt", "b.txt", "--order", "2").stdout


@pytest.mark.parametrize("name", ["a.lm", "a.arpa", "foreign.arpa"])
def test_a_model_remembers_that_its_text_was_pretokenized(run, trained, tmp_path, name):
    run("lm", "export", *trained("--pretokenized"), "-o", "a.arpa")
    comment, _, rest = (tmp_path / "a.arpa").read_bytes().partition(b"\n")
    assert comment == b"# spellfix tokenizer: spaces"
    (tmp_path / "foreign.arpa").write_bytes(rest)
    forgotten, given, overridden = (
        run("lm", "perplexity", "a.txt", "--lm", name, *option)
        for option in ([], ["--pretokenized"], ["--no-pretokenized"])
    )
    assert (forgotten.stdout, forgotten.stderr) == (given.stdout, "")
    assert overridden.stdout != given.stdout
    assert "trained with the spaces tokenizer" in overridden.stderr
