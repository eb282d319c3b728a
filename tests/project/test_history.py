import pytest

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


def test_a_submodule_is_compared_with_the_commit_that_was_recorded(found, git, write):
    def commit(folder):
        git("-c", "advice.addEmbeddedRepo=false", "add", ".", cwd=folder)
        git("commit", "--quiet", "-m", "Change", cwd=folder)

    write({"a.md": OLD, "old/a.md": OLD})
    git("init", "--quiet", cwd="old")
    commit("old"), commit("")
    git("tag", "start")
    write({"old/a.md": OLD + NEW, "new/a.md": OLD})
    git("init", "--quiet", cwd="new")
    commit("old"), commit("new"), commit("")
    assert found(".", "--since", "start") == ["new/a.md:recieve", "old/a.md:seperate"]
    assert found("old/a.md", "--since", "start") == ["old/a.md:seperate"]
    assert found(".", "--since", "HEAD") == []
    assert found(".", "--since", "HEAD~", cwd="old") == ["a.md:seperate"]


@pytest.mark.parametrize("name", ["a.md", "renamed.md"])
def test_a_partial_clone_never_takes_old_lines_for_new(run, found, git, write, tmp_path, name):
    old = OLD + "All is well.\n" * 9
    write({"a.md": old, "same.md": OLD})
    git("add", ".")
    git("commit", "--quiet", "-m", "First")
    (tmp_path / "a.md").unlink()
    write({name: old + NEW})
    git("add", ".")
    git("commit", "--quiet", "-m", "Second")
    git("config", "uploadpack.allowFilter", "true")
    git("clone", "--quiet", "--filter=blob:none", tmp_path.as_uri(), "clone")
    git("config", "remote.origin.uploadpack", "touch ../sprung; git-upload-pack", cwd="clone")
    done = run("fix", ".", "--since", "HEAD~", cwd="clone")
    assert (done.returncode, done.stdout, "partial clone" in done.stderr) == (2, "", True)
    assert (tmp_path / "clone" / name).read_text() == old + NEW
    assert not (tmp_path / "sprung").exists()
    git("--no-pager", "diff", "HEAD~", cwd="clone")
    assert found(".", "--since", "HEAD~", cwd="clone") == [f"{name}:seperate"]


def test_mending_a_stray_byte_does_not_make_every_line_new(found, git, write):
    write({"a.md": f"{OLD}It’s so.\n".encode() + b"\xff"})
    git("add", ".")
    git("commit", "--quiet", "-m", "First")
    write({"a.md": f"{OLD}It’s so.\n{NEW}"})
    assert found(".", "--since", "HEAD") == ["a.md:seperate"]
