OLD, NEW = "We recieve it every day.\n", "It is in a seperate box.\n"


def test_only_changed_lines_are_reported_or_fixed(run, found, git, write, tmp_path):
    write({"a.md": OLD, "d/moved.md": OLD * 2, "same.md": OLD, "twice.md": "Title\n\n" + OLD})
    git("add", ".")
    git("commit", "--quiet", "-m", "First")
    git("mv", "d/moved.md", "d/renamed.md")
    write({"a.md": (NEW + OLD).replace("\n", "\r\n"), "new.md": OLD})
    write({"twice.md": OLD + "\nTitle\n\n" + OLD})
    assert found(".", "--since", "HEAD") == ["a.md:seperate", "new.md:recieve", "twice.md:recieve"]
    assert found(".", "--since", "HEAD", cwd="d") == []
    run("fix", ".", "--since", "HEAD")
    assert (tmp_path / "twice.md").read_text() == OLD.replace("ie", "ei") + "\nTitle\n\n" + OLD


def test_no_program_named_by_the_repository_is_run(found, git, write, tmp_path):
    write({"a.md": OLD, ".gitattributes": "* filter=trap diff=trap"})
    git("add", ".")
    git("commit", "--quiet", "-m", "First")
    for key in "core.fsmonitor", "filter.trap.clean", "diff.trap.textconv", "diff.external":
        git("config", key, f"touch {tmp_path}/sprung #")
    write({"a.md": OLD + NEW})
    assert found(".", "--since", "HEAD") == ["a.md:seperate"]
    assert not (tmp_path / "sprung").exists()


def test_an_unknown_revision_is_an_error(run, git, write):
    write({"a.md": OLD})
    done = run("check", ".", "--since=--output=x")
    assert (done.returncode, "no such revision" in done.stderr) == (2, True)
