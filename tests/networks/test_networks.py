"""The networks in numpy must give what PyTorch gave in training, however they are batched."""

import numpy as np
import pytest

from spellfix.candidates.batch import TokenBatch
from spellfix.networks.denoiser import Denoiser
from spellfix.networks.detector import Detector
from spellfix.networks.inputs import Inputs, NetworkVocabulary
from spellfix.store import nest, part

PARAGRAPHS = [
    "The old farmer walked across the the wide field, and than he sat down under a oak tree.",
    "Stop.",
    "Their is a zorblating Frobnicator in `x_1`, which cost 12 pounds when it was quite new.",
]


def inputs_of(resources, text, vocabulary=None):
    batch = TokenBatch.of([text], resources.lexicon)
    vocabulary = vocabulary or resources.denoiser.vocabulary
    inputs = Inputs.of(vocabulary, batch.tokens.forms, batch.tokens.form, batch.shape)
    return inputs, np.flatnonzero(inputs.paragraph >= 0)


def scores(resources, inputs, at):
    repairs, words = resources.denoiser.log_probs(inputs, at, inputs.words[at])
    return np.column_stack([resources.detector.log_odds(inputs, at), repairs, words])


def test_a_token_scores_exactly_the_same_alone_as_in_a_batch(resources):
    inputs, at = inputs_of(resources, "\n\n".join(PARAGRAPHS * 20))
    together = scores(resources, inputs, at)
    for row in range(0, len(at), 17):
        np.testing.assert_array_equal(scores(resources, inputs, at[[row]])[0], together[row])


def test_no_context_crosses_a_paragraph_break(resources):
    together = scores(resources, *inputs_of(resources, "\n\n".join(PARAGRAPHS)))
    apart = [scores(resources, *inputs_of(resources, paragraph)) for paragraph in PARAGRAPHS]
    np.testing.assert_array_equal(np.vstack(apart), together)


def test_numpy_gives_what_the_trained_networks_do(resources):
    torch = pytest.importorskip("torch", reason="needs the neural extra")
    pytest.importorskip("wordfreq", reason="needs the train extra")
    from spellfix.train.batches import Batch
    from spellfix.train.networks import Networks, export

    torch.manual_seed(0)
    vocabulary = NetworkVocabulary.build(["<name>", *" ".join(PARAGRAPHS).lower().split()])
    log_shares = np.full(len(vocabulary), -3.0)
    networks = Networks(log_shares)
    for parameter in networks.parameters():
        torch.nn.init.normal_(parameter, 0, 0.7 / parameter.shape[-1] ** 0.5)
    inputs, at = inputs_of(resources, "\n\n".join(PARAGRAPHS), vocabulary)
    batch = Batch(*(torch.tensor(column).long() for column in vars(inputs).values()), None, None)
    with torch.no_grad():
        odds, (repairs, words) = networks.detector(batch), networks.denoiser(batch, at)

    arrays, asked = export(networks), at % len(vocabulary)
    denoiser = Denoiser({**arrays, **nest(vocabulary=vocabulary.arrays), "log_shares": log_shares})
    found = Detector(part(arrays, "detector")).log_odds(inputs, at)
    found = found, *denoiser.log_probs(inputs, at, asked)
    wanted = odds[at], repairs[at], words[np.arange(len(at)), asked]
    for ours, theirs in zip(found, wanted, strict=True):
        assert theirs.std() > 0.2
        np.testing.assert_allclose(ours, theirs, atol=0.05)
