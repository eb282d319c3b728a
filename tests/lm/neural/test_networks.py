from random import Random

import numpy as np
import pytest

from spellfix import Checker, ModelError, lm
from spellfix.lm.neural import ARCHITECTURES, Schedule, Shape

torch = pytest.importorskip("torch", reason="needs the neural extra")
training = pytest.importorskip("spellfix.lm.neural.training")

SHAPES = [*(Shape(name, 16, 32) for name in ARCHITECTURES), Shape("nnlm", 16, 32, direct=True)]
SCHEDULE = Schedule(epochs=25, learning_rate=0.02, dropout=0)


def agreeing(count):
    """The fourth word agrees with the first, and the two between say nothing of either."""
    random = Random(count)
    pairs = random.choices([("he", "runs"), ("they", "run"), ("i", "am")], k=count)
    return [f"{a} {' '.join(random.choices('uvwxyz', k=2))} {b} now" for a, b in pairs]


@pytest.fixture(scope="module", params=SHAPES, ids=lambda s: s.architecture + "+" * s.direct)
def model(request):
    return training.train(agreeing(1500), request.param, SCHEDULE)


def test_it_learns_a_dependency_that_no_bigram_can(model):
    phrases = model.vocabulary.encode("<s> he u v runs now <s> they u v run now".split()).reshape(
        2, 6
    )
    assert np.exp(model.log_probs(phrases)[:, 4]).min() > 0.9
    assert lm.probability(lm.train(agreeing(1500), 2), "runs", "he u v") < 0.3


def test_it_cannot_see_the_word_that_it_predicts(model):
    """If it could, the probabilities of all words in one place would not sum to one."""
    size = len(model.vocabulary)
    for at in range(1, 7):
        phrases = np.tile(model.vocabulary.encode("<s> he u v runs now x".split()), (size, 1))
        phrases[:, at] = np.arange(size)
        probs = np.exp(model.log_probs(phrases)[:, at].astype(float))
        # A boundary also cuts off what comes after it, so it has another context.
        others = np.delete(probs, model.vocabulary.boundary).sum()
        assert (others if model.sees_ahead else probs.sum()) <= 1.0001
        if not model.sees_ahead:
            assert np.exp(model.next_log_probs(phrases[0, :at])) == pytest.approx(probs, abs=1e-5)


def test_only_the_two_sided_model_sees_later_words(model):
    phrases = model.vocabulary.encode("<s> he u v runs <s> he u v run".split()).reshape(2, 5)
    first, second = model.log_probs(phrases)[:, 1]
    assert (abs(first - second) > 1e-4) == (model.shape.architecture == "birnn")


def test_a_line_scores_the_same_alone_and_among_others(model):
    lines = [*agreeing(5), "he runs", "they u v w x y z run now now"]
    together = lm.evaluate(model, lines)
    alone = sum(e.cross_entropy * e.tokens for e in (lm.evaluate(model, line) for line in lines))
    assert together.cross_entropy * together.tokens == pytest.approx(alone, rel=1e-4)


def test_it_is_saved_whole_and_can_correct(model, tmp_path):
    lm.save(model, path := tmp_path / "model")
    assert lm.evaluate(lm.load(path), agreeing(9)) == lm.evaluate(model, agreeing(9))
    for ranker in path, lm.Mixture(lm.load(), model, 0.3):
        (finding,) = (f for f in Checker(lm=ranker).check("We recieve it.") if f.start == 3)
        assert (finding.suggestions[0].text, finding.autofix) == ("receive", False)
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(ModelError, match="damaged"):
        lm.load(path)


def test_the_feed_forward_model_is_bengios_formula():
    model = training.train(
        agreeing(50), Shape("nnlm", 4, 6, order=3, direct=True), Schedule(epochs=1)
    )
    weights = {name: tensor.cpu().numpy() for name, tensor in model.network.state_dict().items()}
    history = model.vocabulary.encode(["he", "u"])
    x = weights["vectors.weight"][history].ravel()
    u, w = np.split(weights["output.weight"], [6], axis=1)
    y = (
        weights["output.bias"]
        + w @ x
        + u @ np.tanh(weights["hidden.bias"] + weights["hidden.weight"] @ x)
    )
    assert model.next_log_probs(history) == pytest.approx(y - np.log(np.exp(y).sum()), abs=1e-4)


def test_the_sampled_softmax_learns_as_the_full_one_does(monkeypatch):
    monkeypatch.setattr(training, "SAMPLES", 7)
    model = training.train(agreeing(1500), SHAPES[0], SCHEDULE)
    assert lm.probability(model, "runs", "he u v") > 0.9
    assert sum(lm.probability(model, word, "he") for word in "uvwxyz") > 0.95


def test_a_run_that_was_stopped_and_resumed_is_the_same_run(monkeypatch, tmp_path):
    def stop(status):
        if status.step == 7:
            raise KeyboardInterrupt

    monkeypatch.setattr(training, "CHECKPOINT_SECONDS", 0)
    arguments, steps, path = (
        (agreeing(600), SHAPES[2], Schedule(epochs=3)),
        [],
        tmp_path / "checkpoint",
    )
    with pytest.raises(KeyboardInterrupt):
        training.train(*arguments, checkpoint=path, progress=stop)
    with pytest.raises(ModelError, match="other options"):
        training.train(*arguments[:2], Schedule(seed=1), checkpoint=path)
    resumed = training.train(*arguments, checkpoint=path, progress=lambda s: steps.append(s.step))
    assert steps[0] == 8
    assert lm.evaluate(resumed, agreeing(9)) == lm.evaluate(training.train(*arguments), agreeing(9))


def test_it_stops_early_and_keeps_its_best():
    seen, unlike = [], ["now runs he they run"] * 5
    model = training.train(
        agreeing(200),
        SHAPES[0],
        Schedule(epochs=10**6, patience=2),
        validation=unlike,
        progress=lambda s: seen.append(s.perplexity),
    )
    assert len(seen) < 1000
    assert lm.evaluate(model, unlike).perplexity == pytest.approx(min(seen), rel=1e-3)
