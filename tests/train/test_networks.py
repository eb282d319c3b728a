import numpy as np
import pytest

from spellfix.candidates.proposals import ProposalTable
from spellfix.networks.denoiser import Denoiser, Repair
from spellfix.networks.detector import Detector
from spellfix.networks.inputs import Inputs
from spellfix.resources import load_part
from spellfix.store import SHIPPED, part

torch = pytest.importorskip("torch", reason="needs the neural extra")
pytest.importorskip("wordfreq", reason="needs the train extra")

SENTENCES = "we sat there today", "we saw their dog", "a dog 's day", "an owl may be here"


@pytest.fixture
def batches(resources, monkeypatch):
    from spellfix.train import networks
    from spellfix.train.batches import Batches
    from spellfix.train.corpus import Corpus, Source
    from spellfix.train.noise import NoiseBuilder, network_vocabulary
    from spellfix.train.sources import Pair

    small = networks.Architecture(16, 16, ((1, 16), (1, 16)))
    for name, value in ("DETECTOR", small), ("DENOISER", small), ("TOKENS_ON_CPU", 512):
        monkeypatch.setattr(networks, name, value)
    drawn = np.random.default_rng(0).choice(SENTENCES, 500)
    forms, stream = np.unique(f"<s> {' <s> '.join(drawn)} <s>".split(), return_inverse=True)
    corpus = Corpus(forms.tolist(), stream, [Source(len(stream) - 1, False)], [])
    vocabulary = network_vocabulary(corpus, resources.lexicon)
    confusions = {Pair("there", "their"): 1, Pair("their", "there"): 1}
    table = ProposalTable(load_part(SHIPPED, "neighbours"))
    noise = NoiseBuilder(corpus, vocabulary).build(resources.lexicon, table, confusions, {})
    return Batches(corpus, vocabulary, noise)


def test_each_label_says_how_to_get_the_clean_text_back(batches):
    batch, words = batches.draw(1 << 14, seed=0), batches.vocabulary.words
    typed, intended = words(batch.words.numpy()), words(batch.intended.numpy())
    seen = {*zip(batch.repair.tolist(), typed, typed[1:], intended, strict=False)}
    assert {
        (Repair.REPLACE, "there", "dog", "their"),
        (Repair.REPLACE, "a", "owl", "an"),
        (Repair.DELETE, "we", "we", "we"),
        (Repair.SPLIT, "<unk>", "day", "dog"),
    } <= seen
    assert {repair for repair, word, _, meant in seen if word == meant == "saw"} == {
        Repair.KEEP,
        Repair.DELETE,
    }
    assert (Repair.KEEP, "there", "dog", "their") not in seen
    assert 0.03 < (batch.repair != Repair.KEEP).float().mean() < 0.15


def test_training_learns_which_word_belongs_where(batches, tmp_path):
    from spellfix.train.networks import train_networks

    arrays, vocabulary = train_networks(batches, 300, tmp_path / "checkpoint"), batches.vocabulary
    forms = "<s> we saw there dog <s> we sat there today <s>".split()
    inputs = Inputs.of(vocabulary, forms, np.arange(len(forms)), np.zeros(len(forms), int))
    wrong, right = Detector(part(arrays, "detector")).log_odds(inputs, np.array([3, 8]))
    assert wrong > right + 2
    denoiser = Denoiser(arrays)
    repairs, words = denoiser.log_probs(
        inputs, np.full(len(vocabulary), 3), np.arange(len(vocabulary))
    )
    assert (repairs[0].argmax(), words.argmax()) == (Repair.REPLACE, *vocabulary.find(["their"]))


def test_training_goes_on_from_a_checkpoint_to_the_same_weights(batches, tmp_path, monkeypatch):
    from spellfix.train.networks import train_networks

    def draw(size, seed, draw=batches.draw):
        seeds.append(seed)
        return draw(size, seed)

    seeds = []
    monkeypatch.setattr("spellfix.train.networks._SAVE_EVERY", 6)
    whole = train_networks(batches, 10, tmp_path / "checkpoint")
    monkeypatch.setattr(batches, "draw", draw)
    resumed = train_networks(batches, 10, tmp_path / "checkpoint")
    assert seeds == [6, 7, 8, 9]
    np.testing.assert_equal(resumed, whole)
