def test_it_is_private_to_its_user_and_project_and_can_be_forgotten(run, found, write, home):
    def is_unknown(cwd=""):
        return "-:rootfs" in found("-", "--min-confidence", 0, stdin=b"It is a rootfs.", cwd=cwd)

    write({"project/a.md": "The daemon mounts the `rootfs` at the start of the day.\n\n" * 8})
    learned = run("learn", ".", cwd="project")
    (stored,) = (home / "data/spellfix/fields").iterdir()
    assert str(stored) in learned.stdout
    assert "fragments of the text" in learned.stdout
    assert stored.stat().st_mode & 0o777 == 0o600
    assert (is_unknown(), is_unknown("project")) == (True, False)
    run("learn", "--forget", cwd="project")
    assert not stored.exists()
    run("learn", "--personal", "project")
    assert not is_unknown()


def test_too_little_text_is_refused(run):
    done = run("learn", "-", stdin=b"Hello.")
    assert (done.returncode, "too little prose" in done.stderr) == (2, True)
