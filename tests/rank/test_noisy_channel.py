import pytest

from spellfix.candidates.sites import candidates_for
from spellfix.text.tokens import tokenize


def test_the_gain_is_that_of_rescoring_the_whole_paragraph(investigator):
    text = "Their is a hole in the the wall.\n\nI think its to late for you're friends car be cause"
    lm, passage = investigator.ranker.lm, investigator.read([text])
    ranking = investigator.ranker.rank(passage, candidates_for(passage, investigator.search))

    def log_prob(text):
        tokens = tokenize(text)
        ids = lm.vocabulary.encode(tokens.forms)[tokens.form]
        return lm.log_probs(ids[None]).sum(dtype=float) if lm.vocabulary.knows(ids).all() else None

    rows, compared = ranking.candidates, 0
    for row, intended in enumerate(rows.texts(investigator.lexicon)):
        start, end = passage.span(rows.start[row], rows.end[row])
        if mended := log_prob(text[:start] + intended + text[end:]):
            assert ranking.gain[row] == pytest.approx(mended - log_prob(text), abs=1e-3)
            compared += 1
    assert compared >= 8
