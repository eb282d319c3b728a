import subprocess

import pytest

TEXT = "We recieve the kitchwn's flumoxifiers, in two seperate kitchwns.\n"


def test_words_go_to_the_top_of_the_project_or_to_the_user(run, found, git, write, tmp_path, home):
    write({"docs/a.md": TEXT})
    assert run("words", "add", "kitchwn", "recieve", "kitchwn", cwd="docs").returncode == 0
    assert run("words", "add", "--personal", "seperate", "flumoxifier").returncode == 0
    assert (tmp_path / "spellfix-words.txt").read_text() == "kitchwn\nrecieve\n"
    assert run("words", "list", "--personal").stdout == "seperate\nflumoxifier\n"
    assert found(".") == []
    assert run("words", "remove", "recieve").returncode == 0
    assert found(".") == ["docs/a.md:recieve"]
    assert run("words", "remove", "recieve").returncode == 1
    done = run("check", "-", "--min-confidence", 0, stdin=b"We start the flumoxifeir.")
    assert "→ flumoxifier" in done.stdout


@pytest.mark.parametrize(
    "content",
    [
        "personal_ws-1.1 en 3 iso-8859-1\ncafé\nrecieve\nkitchwn\n".encode("latin-1"),
        b"3\r\nrecieve/SM\r\nkitchwn/kitchen\r\n*seperate",
        "# Our words\rrecieve  # on purpose\r\rkitchwn\r".encode("utf-16"),
    ],
)
def test_other_checkers_lists_load_and_keep_their_bytes(run, found, write, tmp_path, content):
    write({"theirs": content, "a.md": TEXT.replace("flumoxifiers", "box")})
    assert found("a.md", "--word-list", "theirs") == ["a.md:seperate"]
    ours = (tmp_path / "theirs").rename(tmp_path / "spellfix-words.txt")
    run("words", "add", "seperate")
    assert found("a.md") == []
    assert ours.read_bytes().startswith(content)


def test_programs_adding_at_once_lose_nothing(command, tmp_path):
    words = [f"word{letter}" for letter in "abcdefgh"]
    adding = [subprocess.Popen([command, "words", "add", word], cwd=tmp_path) for word in words]
    assert [process.wait() for process in adding] == [0] * 8
    (path,) = tmp_path.iterdir()
    assert sorted(path.read_text().split()) == words


@pytest.mark.parametrize("word", ["two words", "", "a\nb", "#a", "a" * 201])
def test_what_is_not_one_word_is_refused(run, tmp_path, word):
    assert run("words", "add", "good", word).returncode == 2
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("codec", ["iso-8859-2", "koi8-r", "utf-8"])
def test_an_aspell_list_is_read_and_written_in_the_encoding_it_declares(
    run, write, tmp_path, codec
):
    old, new = ("Москва", "Тверь") if codec == "koi8-r" else ("Łódź", "Dvořák")
    text = f"personal_ws-1.1 en 3 {codec}\n{old}\nTCP/IP\nC#\n"
    write({"spellfix-words.txt": text.encode(codec)})
    run("words", "add", new)
    assert run("words", "list").stdout.split() == [old, "TCP/IP", "C#", new]
    assert (tmp_path / "spellfix-words.txt").read_bytes() == f"{text}{new}\n".encode(codec)


@pytest.mark.parametrize("codec", ["klingon", "hex"])
def test_an_unknown_declared_encoding_is_named(run, write, codec):
    write({"spellfix-words.txt": f"personal_ws-1.1 en 0 {codec}\n"})
    done = run("words", "list")
    assert (done.returncode, f"unknown encoding {codec}" in done.stderr) == (2, True)


@pytest.mark.parametrize(("start", "listed"), [("", []), ("1\nbox/SM\n", ["box"])])
def test_a_slash_is_part_of_a_word_unless_it_starts_hunspells_flags(
    run, found, write, start, listed
):
    write({"spellfix-words.txt": start, "a.md": "We recieve it in a seperate box."})
    run("words", "add", "recieve/seperate")
    assert run("words", "list").stdout.split() == [*listed, "recieve/seperate"]
    assert found("a.md") == []


@pytest.mark.parametrize(
    ("name", "form"), [("spellfix-words.txt", "{}"), ("spellfix.toml", 'words = ["{}"]')]
)
def test_an_enormous_word_is_refused(run, write, name, form):
    write({name: form.format("abcde" * 4000), "a.md": TEXT})
    done = run("check", "a.md")
    assert (done.returncode, "over the limit of 200 characters" in done.stderr) == (2, True)
