import numpy as np
import pytest

from spellfix.lm.cloze import NOTHING, ClozeModel, Endings, Sides
from spellfix.store import nest

torch = pytest.importorskip("torch", reason="needs the neural extra")
pytest.importorskip("wordfreq", reason="needs the train extra")


@torch.no_grad()
def test_numpy_scores_gaps_as_the_network_that_was_trained_does():
    from spellfix.train.cloze import STATE, Network, export

    torch.manual_seed(0)
    vocabulary = Endings.build("abcdefgh")
    network = Network(np.full(len(vocabulary), 0.1))
    for parameter in network.parameters():
        parameter.normal_(0, 0.12)
    arrays = {**nest(vocabulary=vocabulary.table.arrays), "alone": np.zeros(10), **export(network)}

    def slowly(left, phrase, right):
        def read(words):
            return network.reader(network.words[words] + network.shapes[0])[0]

        hidden = network.joint(torch.cat([read(left)[-1, :STATE], read(right)[0, STATE:]])).relu()
        head, sign = (network.single, -1) if len(phrase) == 1 else (network.first, 1)
        word = head(hidden) @ network.words[phrase[0]] + network.prior[phrase[0]]
        return word, torch.nn.functional.logsigmoid(sign * network.is_pair(hidden))[0]

    left, right = [1, 5, 2], [7, 3]
    one = sum(slowly(left, [4], right))
    two = sum(slowly(left, [4, 6], right)) + slowly([*left, 4], [6], right)[0]
    sides = (np.array([[NOTHING, *words]]) for words in (left, right[::-1]))
    found = ClozeModel(arrays).fill(
        *(Sides(words, 0 * words) for words in sides),
        gaps=np.array([[0, 0]]),
        gap_of=np.array([0, 0]),
        phrases=np.array([[4, NOTHING], [4, 6]]),
    )
    np.testing.assert_allclose(found, [one, two], atol=0.08)


def test_training_learns_what_follows_what_and_resumes(tmp_path, resources, monkeypatch):
    from spellfix.train.cloze import cloze_model
    from spellfix.train.corpus import Corpus, Source

    monkeypatch.setattr("spellfix.train.cloze.WARM_UP", 1)
    monkeypatch.setattr("spellfix.train.cloze.ROWS", 8)
    forms = ["<s>", "red", "apples", "blue", "skies"]
    stream = np.array([[1, 2, 0], [3, 4, 0]])[np.random.default_rng(0).integers(2, size=500)]
    corpus = Corpus(forms, stream.ravel(), [Source(stream.size, False)], [])
    arrays = cloze_model(corpus, resources.lexicon, 40, tmp_path / "checkpoint")
    again = cloze_model(corpus, resources.lexicon, 40, tmp_path / "checkpoint")
    np.testing.assert_equal(again, arrays)
    model = ClozeModel(arrays)
    edge, red, apples, blue, _ = model.vocabulary.encode(forms)
    sides = (np.array([words]) for words in ([edge], [edge, apples]))
    phrases = np.array([[red, NOTHING], [blue, NOTHING]])
    right, wrong = model.fill(
        *(Sides(words, 0 * words) for words in sides),
        np.zeros((1, 2), int),
        np.zeros(2, int),
        phrases,
    )
    assert right > wrong + 0.5
