"""What the command prints with the shipped models."""


def test_explain_ranks_close_candidates_by_their_context(run):
    done = run("explain", "They wanted a peice of cake.")
    table = next(t for t in done.stdout.split("\n\n") if t.startswith("peice"))
    _, _, best, *others = (line.split() for line in table.splitlines())
    assert best[:2] == ["piece", "edit"]
    assert float(best[2]) < 0 < float(best[3])
    assert "peace" in [row[0] for row in others]


def test_explain_suspects_nothing_in_a_plain_sentence(run):
    assert run("explain", "Thank you.").stdout == "No word is in doubt.\n"


def test_a_real_word_error_is_reported_with_one_suggestion_and_left(run):
    text = b"The children left there coats on the bus.\n"
    assert run("check", "-", stdin=text).stdout.startswith("-:1:19: there → their\n")
    done = run("fix", "-", stdin=text)
    assert (done.raw, done.returncode) == (text, 1)


def test_an_unknown_name_is_not_reported(run):
    assert run("check", "-", stdin=b"We thank Priya Raghunathan for the figures.").returncode == 0


def test_a_doubled_word_and_a_garbled_one_are_annotated(run):
    text = b"We got there in time to\r\nto make dinner. I left the qzxkvwjhgpfd on the table.\n"
    doubled, garbled = run("check", "--format", "github", "-", stdin=text).stdout.splitlines()
    assert ",line=1,endLine=2,title=A word typed twice::to to → to" in doubled
    assert "title=Not a word::qzxkvwjhgpfd" in garbled


def test_a_typo_of_a_listed_word_is_reported(run):
    run("words", "add", "flumoxifier")
    assert "→ flumoxifier" in run("check", "-", stdin=b"We start the flumoxifeir.").stdout
