"""What the shipped channel has learned about the errors that people make."""

import pytest

from spellfix.channel import NEVER


@pytest.mark.parametrize(
    ("intended", "usual", "odd"),
    [("receive", "recieve", "rexeive"), ("photo", "foto", "koto"), ("letter", "leter", "etter")],
)
def test_typos_that_people_make_cost_less(resources, intended, usual, odd):
    right, usual, odd = resources.search.channel.steps([intended, usual, odd], 3 * [intended])
    assert 0 == right < usual < odd


def test_a_recorded_split_is_far_cheaper_than_any_distant_word(resources):
    _, rows = resources.search.propose(["upto"])
    cost = dict(zip(rows.texts(resources.lexicon), rows.cost, strict=True))
    assert cost["into"] > cost["up to"] + 5


@pytest.mark.parametrize(("typed", "intended"), [("golab", "global"), ("callin", "calling")])
def test_a_rare_recorded_split_leaves_the_other_records_alone(resources, typed, intended):
    _, rows = resources.search.propose([typed])
    assert rows.listed_cost[rows.texts(resources.lexicon).index(intended)] < NEVER
