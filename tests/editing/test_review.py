from spellfix.editing.review import Review

TEXT = (
    "Recieve the kitchwn box.\n\nWe recieve it in a seperate box.\n\nThe kitchwn is definately hot."
)


def test_every_decision_can_be_taken_back(opened, tmp_path):
    document = opened(TEXT)
    review, seen = Review(document), []
    for decide in (
        lambda mark: review.replace(mark, "Get", everywhere=True),
        lambda mark: review.learn(mark, personal=False),
        review.skip,
        review.ignore,
    ):
        seen.append((review.current.note.word, review.progress))
        decide(review.current)
    words, places = zip(*seen, strict=True)
    assert words == ("Recieve", "kitchwn", "seperate", "definately")
    assert (places, review.current) == (((1, 6), (3, 6), (5, 6), (6, 6)), None)
    assert document.text == TEXT.replace("Recieve", "Get").replace("recieve", "get")
    assert (tmp_path / "spellfix-words.txt").read_text() == "kitchwn\n"
    for step in reversed(seen):
        assert review.undo()
        assert (review.current.note.word, review.progress) == step
    assert (review.undo(), document.text) == (False, TEXT)
    assert (tmp_path / "spellfix-words.txt").read_text() == ""
