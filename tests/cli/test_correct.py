import subprocess

import pytest


def test_standard_input_gets_even_the_fixes_that_are_not_automatic(run):
    done = run("correct", stdin=b"We recieve it. But whereisthelibrary?\n")
    assert (done.stdout, done.returncode) == ("We receive it. But where is the library?\n", 0)


def test_files_are_printed_in_their_formats_and_left_as_they_are(run, write, tmp_path):
    files = {"a.md": "We recieve `recieve` today.\n", "b.txt": "They recieve it.\n"}
    write(files)
    assert run("correct", *files).stdout == "We receive `recieve` today.\nThey receive it.\n"
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_lines_are_taken_alone_and_no_other_byte_changes(command, tmp_path, encoding):
    text = "we recieve it at the café\r\n\r\nthe govern-\r\nment will recieve it"
    arguments = [command, "correct", "--lines", "--profile", "scan"]
    output = subprocess.check_output(arguments, input=text.encode(encoding), cwd=tmp_path)
    first, empty, broken, last = output.decode(encoding).split("\r\n")
    assert (first, empty, broken) == ("we receive it at the café", "", "the govern-")
    assert last.endswith(" will receive it")


def test_lines_of_source_code_keep_their_names_and_strings(run, write):
    write({"a.py": (code := 'adress = "We recieve it."\n') + "# We recieve it today.\n"})
    assert run("correct", "--lines", "a.py").stdout == code + "# We receive it today.\n"


def test_the_settings_and_a_word_list_apply(run, write):
    write({"spellfix.toml": 'profile = "query"\n', "products.txt": "Zentara Kettle\n"})
    done = run("correct", "--word-list", "products.txt", stdin=b"zentra ketle in london")
    assert done.stdout == "zentara kettle in london"


def test_a_file_that_cannot_be_read_is_named(run):
    done = run("correct", "missing.txt")
    assert (done.returncode, done.stdout) == (2, "")
    assert "missing.txt" in done.stderr


def test_the_cache_keeps_profiles_apart_and_fix_changes_no_scan(found, run, write, tmp_path):
    write({"a.txt": (text := "We wi11 recieve the letter.\n")})
    assert found("a.txt") == ["a.txt:recieve"]
    for _ in range(2):
        assert found("--profile", "scan", "a.txt") == ["a.txt:wi11", "a.txt:recieve"]
    run("fix", "--profile", "scan", "a.txt")
    assert (tmp_path / "a.txt").read_text() == text


def test_explain_takes_a_profile(run):
    assert "will" in run("explain", "--profile", "scan", "We wi11 go.").stdout
