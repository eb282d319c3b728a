def test_a_suspect_word_gets_a_table_of_its_candidates(run):
    done = run("explain", "We did not recieve it.")
    table = next(t for t in done.stdout.split("\n\n") if t.startswith("recieve"))
    _, header, best, *_ = (line.split() for line in table.splitlines())
    assert header == ["candidate", "origin", "channel", "language", "probability"]
    assert best[0] == "receive"
    assert float(best[2]) < 0 < float(best[3])


def test_a_text_with_no_suspect_word_says_so(run):
    assert run("explain", "12 + 34").stdout == "No word is in doubt.\n"
