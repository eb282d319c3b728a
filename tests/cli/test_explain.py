def test_each_doubtful_word_gets_a_table(run):
    done = run("explain", "They wanted a peice of cake.")
    table = next(t for t in done.stdout.split("\n\n") if t.startswith("peice"))
    _, header, best, *others = (line.split() for line in table.splitlines())
    assert header == ["candidate", "origin", "channel", "language", "probability"]
    assert best[:2] == ["piece", "edit"]
    assert float(best[2]) < 0 < float(best[3])
    assert "peace" in [row[0] for row in others]


def test_a_sound_sentence_says_so(run):
    assert run("explain", "Thank you.").stdout == "No word is in doubt.\n"
