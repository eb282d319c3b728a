import json
import subprocess
import sys
from importlib.util import find_spec
from itertools import product

import pytest

needs_the_extra = pytest.mark.skipif(not find_spec("torch"), reason="needs the neural extra")
TEXT = "".join(
    f"the {animal} ate on {day} .\n"
    for animal, day in product(["cat", "dog"], ["monday", "friday"])
)
TYPED = b"The sailors raised the sale and steered the ship out of the harbour."
SMALL = "distilbert/distilbert-base-uncased"


@needs_the_extra
def test_a_network_is_trained_measured_and_asked(run, write, tmp_path):
    write({"a.txt": TEXT * 100})
    options = "--hidden", 16, "--embedding", 8, "--learning-rate", 0.03, "--epochs", 25
    for name in "lstm", "birnn":
        assert run("lm", "train", "a.txt", "--arch", name, "-o", name, *options).returncode == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.txt", "birnn", "lstm"]
    alone = json.loads(run("lm", "perplexity", "a.txt", "--lm", "lstm", "--format", "json").stdout)
    assert alone["perplexity"] == pytest.approx(4 ** (1 / 7), rel=0.05)
    assert (
        "pseudo-perplexity"
        in run("lm", "perplexity", "a.txt", "--lm", "birnn", "--mix", 0.5).stdout
    )
    assert run("lm", "generate", "the cat", "--lm", "lstm").stdout.startswith("the cat ate on")
    assert run("lm", "neighbours", "cat", "--lm", "lstm").stdout.split()[2] == "dog"
    assert "both sides" in run("lm", "predict", "the", "--lm", "birnn").stderr


@needs_the_extra
@pytest.mark.parametrize(
    ("line", "prompt", "options"),
    [("猫在睡觉。", "猫在", ()), ("Кот крепко спит.", "Кот", ("--pretokenized",))],
)
def test_a_network_learns_any_script_and_remembers_its_tokenizer(run, write, line, prompt, options):
    write({"a.txt": f"{line}\n" * 300})
    sizes = "--hidden", 16, "--embedding", 8, "--learning-rate", 0.03, "--epochs", 25
    assert (
        run("lm", "train", "a.txt", "--arch", "lstm", "-o", "m", *sizes, *options).returncode == 0
    )
    assert run("lm", "generate", prompt, "--lm", "m", "--greedy").stdout == f"{line}\n"


@pytest.mark.parametrize("arguments", ["check - --deep", "lm train - --arch lstm -o m"])
def test_without_the_extra_it_says_what_to_install(tmp_path, arguments):
    script = (
        "import sys; sys.modules['torch'] = None; from spellfix.cli import main; sys.exit(main())"
    )
    command = [sys.executable, "-c", script, *arguments.split()]
    done = subprocess.run(command, input="Hello.", capture_output=True, text=True, cwd=tmp_path)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, 'pip install ".[neural]"' in line) == (2, True)


@needs_the_extra
@pytest.mark.parametrize(
    ("settings", "options", "message"),
    [
        ("deep = true", [], "run once with --deep to"),
        (f'deep-model = "{SMALL}"', ["--deep"], f"run once with --deep-model {SMALL}"),
        ("", ["--deep"], "offline"),
        ("", ["--deep-model", "."], "cannot be loaded"),
    ],
)
def test_only_the_user_can_start_a_download(run, write, tmp_path, settings, options, message):
    write({"spellfix.toml": settings})
    done = run(
        "check", "-", *options, stdin=TYPED, HF_HUB_CACHE=str(tmp_path / "hub"), HF_HUB_OFFLINE="1"
    )
    (line,) = done.stderr.splitlines()
    assert (done.returncode, message in line) == (2, True)


@needs_the_extra
@pytest.mark.parametrize("is_cached", [True, False], ids=["cached", "folder"])
def test_a_model_with_no_tokenizer_is_refused(run, pretrained, tmp_path, is_cached):
    cached = tmp_path / "hub" / f"models--{SMALL.replace('/', '--')}"
    (folder := cached / "snapshots" / pretrained.name).mkdir(parents=True)
    (cached / "refs").mkdir()
    (cached / "refs/main").write_text(pretrained.name)
    for name in "config.json", "model.safetensors", "tokenizer_config.json":
        (folder / name).symlink_to(pretrained / name)
    offline = {"HF_HUB_CACHE": str(tmp_path / "hub"), "HF_HUB_OFFLINE": "1"}
    done = run("check", "-", "--deep-model", SMALL if is_cached else folder, stdin=TYPED, **offline)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (2, "")
    assert ("could not be downloaded" if is_cached else "it has no tokenizer") in line


@needs_the_extra
def test_no_code_from_a_models_folder_is_run(run, write, tmp_path):
    config = {
        "model_type": "trap",
        "auto_map": dict.fromkeys(["AutoConfig", "AutoModelForMaskedLM"], "trap.Trap"),
    }
    write(
        {
            "m/config.json": json.dumps(config),
            "m/trap.py": f"open({str(tmp_path / 'sprung')!r}, 'w')",
        }
    )
    write({"spellfix.toml": 'deep = true\ndeep-model = "m"'})
    assert run("check", "-", stdin=TYPED).returncode == 2
    assert not (tmp_path / "sprung").exists()
