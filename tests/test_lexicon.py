import numpy as np

from spellfix.lexicon import Flag


def test_a_users_words_are_known_in_the_case_given(resources):
    words = ["zorbLatté", "quuxify", "kitchen"]
    lexicon = resources.lexicon.with_words(words[:1]).with_words(words[1:])
    ids = lexicon.find([word.lower() for word in words])
    assert lexicon.forms(ids) == words
    assert lexicon.has(ids, Flag.OWN).all()
    assert not lexicon.knows("quuxifx")
    assert not resources.lexicon.knows("quuxify")


def test_a_documents_terms_get_the_next_ids_but_stay_unknown(resources):
    own = resources.lexicon.with_words(["quuxify"])
    lexicon = own.with_terms(["FrobNitz", "blorp"])
    ids = len(own.entries) - 1 + np.arange(2)
    assert lexicon.forms(ids) == ["FrobNitz", "blorp"]
    assert not lexicon.has(ids, Flag.KNOWN).any()
    assert lexicon.find(["frobnitz", "quuxify"]).tolist() == [-1, ids[0] - 1]
