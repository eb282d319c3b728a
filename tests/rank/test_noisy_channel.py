import pytest

from spellfix.candidates.batch import TokenBatch
from spellfix.candidates.propose import propose
from spellfix.rank.stats import DocumentStats
from spellfix.text.tokens import tokenize


def test_the_gain_is_that_of_rescoring_the_whole_paragraph(resources):
    text = "Their is a hole in the the wall.\n\nI think its to late for you're friends car be cause"
    lm, batch = resources.ranker.lm, TokenBatch.of([text], resources.lexicon)
    terms = DocumentStats.of(batch).terms_for(batch)
    ranking = resources.ranker.rank(*propose(batch, batch.is_word, terms, resources.search))

    def log_prob(text):
        tokens = tokenize(text)
        ids = lm.vocabulary.encode(tokens.forms)[tokens.form]
        return lm.log_probs(ids[None]).sum(dtype=float) if lm.vocabulary.knows(ids).all() else None

    rows, compared = ranking.candidates, 0
    for row, intended in enumerate(rows.texts(resources.lexicon)):
        start, end = batch.span(rows.start[row], rows.end[row])
        if mended := log_prob(text[:start] + intended + text[end:]):
            assert ranking.gain[row] == pytest.approx(mended - log_prob(text), abs=1e-3)
            compared += 1
    assert compared >= 8
