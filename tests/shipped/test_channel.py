"""What the shipped channel has learned about the errors that people make."""

import pytest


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
