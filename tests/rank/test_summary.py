from spellfix.rank.summary import Summary

PARAGRAPHS = [f"The {word} frobnicator wasn’t seperate." for word in ("old", "new", "red")]


def test_parts_merge_into_the_summary_of_the_whole(investigator):
    parts = [Summary.of(investigator.read(paragraph)) for paragraph in PARAGRAPHS]
    assert Summary.merge(parts) == Summary.of(investigator.read("\n\n".join(PARAGRAPHS)))


def test_only_a_new_setting_counts_as_another_use(investigator):
    summary = Summary.of(investigator.read("\n\n".join(PARAGRAPHS * 5)))
    assert [summary.uses(key) for key in ("frobnicator", "seperate", "blue")] == [3, 1, 0]
    assert (summary.misspelt, summary.novel) == ({"seperate"}, {"frobnicator"})
