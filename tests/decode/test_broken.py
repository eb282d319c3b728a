import pytest

from spellfix import Checker
from spellfix.decode.broken import find_broken
from spellfix.rank.stats import DocumentStats


def opened(*texts):
    pipeline = Checker().pipeline
    batch = pipeline.tokenize(texts)
    tokens = find_broken(batch, DocumentStats.of(batch), pipeline.resources.search)
    return " ".join(batch.typed(token, token + 1) for token in tokens)


@pytest.mark.parametrize(
    "run", ["whereisthelibrary", "whereisthelibary", "theboundaires", "Iwenttotheshop", "xq" * 10]
)
def test_a_run_of_plain_words_is_opened_even_with_one_slip(run):
    assert opened(f"And then {run} again.") == run


@pytest.mark.parametrize(
    "text",
    [
        "We met Heilmann and Anamorava in Scartabellati.",  # names
        "It is a loadbearing wall, so validateyour plan.",  # only two words
        "It is so unbelieveable, he said.",  # only one slip
        "Call gethostbyname with npm git urls.",
        "Il n y a pas de quoi se plaindre, et l on s en va avec les autres dans la rue.",
    ],
)
def test_what_plain_words_cannot_explain_is_not_opened(text):
    assert opened(text) == ""


def test_fragments_are_opened_with_their_neighbours_but_not_across_texts():
    texts = "We know that it is i m p o r t a n t", "x q z are variables"
    assert opened(*texts) == "it is i m p o r t a n t"
