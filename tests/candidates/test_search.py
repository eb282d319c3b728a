import pytest
from rapidfuzz.distance import OSA

from spellfix.candidates.proposals import Origin
from spellfix.lexicon import Flag
from spellfix.rank.lone import suggest_alone


@pytest.mark.parametrize(
    ("typed", "intended", "origin"),
    [
        ("kitchwn", "kitchen", Origin.EDIT),
        ("sichuashun", "situation", Origin.SOUND),
        ("dont", "don't", Origin.APOSTROPHE),
        ("childrens", "children's", Origin.APOSTROPHE),
        ("morethan", "more than", Origin.SPLIT),
    ],
)
def test_each_candidate_records_its_origin(resources, typed, intended, origin):
    _, rows = resources.search.propose([typed])
    assert rows.origin[rows.texts(resources.lexicon).index(intended)] == origin


def test_offensive_words_are_offered_only_when_nearly_typed(resources):
    lexicon = resources.lexicon
    offensive = lexicon.keys(lexicon.having(Flag.OFFENSIVE))
    typed = [slip for word in offensive for slip in (word + "x", word[:-1] + "zx", "my" + word)]
    owner, rows = resources.search.propose(typed)
    rude = lexicon.has(rows.first, Flag.OFFENSIVE) | lexicon.has(rows.last, Flag.OFFENSIVE)
    offered = zip(owner[rude], rows[rude].texts(lexicon), strict=True)
    assert {OSA.distance(typed[at], text) for at, text in offered} == {1}


def test_a_string_gets_the_same_candidates_alone_as_among_many(resources):
    search, lexicon = resources.search, resources.lexicon
    words = [key[::-1] for key in lexicon.keys(lexicon.having(Flag.SUGGESTED)[::700])]
    owner, rows = search.cached(words)
    for n in range(0, len(words), 10):
        _, alone = search.propose([words[n]])
        assert rows[owner == n].texts(lexicon) == alone.texts(lexicon)
        assert rows[owner == n].cost.tolist() == alone.cost.tolist()


def test_a_possessive_ending_is_not_suggested_for_a_lone_word(resources):
    assert "'" not in [each.text for each in suggest_alone(resources.search, "ß", None)]
