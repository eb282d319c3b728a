import pytest

from spellfix import Checker
from spellfix.editing.proofreader import Proofreader, Request
from spellfix.lm.protocol import Gap

torch = pytest.importorskip("torch", reason="needs the neural extra")
transformers = pytest.importorskip("transformers", reason="needs the neural extra")
masked = pytest.importorskip("spellfix.lm.masked")


def test_scores_are_near_those_of_the_full_model_asked_a_piece_at_a_time(pretrained):
    tokenizer = transformers.AutoTokenizer.from_pretrained(pretrained)
    network = transformers.AutoModelForMaskedLM.from_pretrained(pretrained)
    gaps = [
        Gap("She played the", phrase, " in the school band.")
        for phrase in (" flute", " xylophone", " bass drum")
    ]
    for gap, (score, _, _, count) in zip(
        gaps, masked.MaskedModel(pretrained).fill(gaps), strict=True
    ):
        ids, start = tokenizer("".join(gap)).input_ids, len(tokenizer(gap.left).input_ids) - 1
        end, expected = start + len(tokenizer.tokenize(gap.phrase)), 0
        for at in range(start, end):
            hidden = ids[:at] + [tokenizer.mask_token_id] * (end - at) + ids[end:]
            with torch.no_grad():
                expected += (
                    network(torch.tensor([hidden])).logits[0, at].log_softmax(0)[ids[at]].item()
                )
        assert (count, score) == (end - start, pytest.approx(expected, abs=0.8))


@pytest.mark.parametrize("supported", [["qnnpack", "none"], ["none"]], ids=["arm", "no engine"])
def test_it_runs_where_the_default_quantisation_engine_cannot(
    pretrained, monkeypatch, capfd, supported
):
    backend, gaps = torch.backends.quantized, [Gap("She played the", " flute", " in the band.")]
    usual, expected = backend.engine, masked.MaskedModel(pretrained).fill(gaps)
    monkeypatch.setattr(type(backend), "supported_engines", supported)
    capfd.readouterr()
    try:
        assert masked.MaskedModel(pretrained).fill(gaps) == pytest.approx(expected, abs=0.5)
        assert backend.engine == ("qnnpack" if "qnnpack" in supported else usual)
    finally:
        backend.engine = usual
    assert capfd.readouterr().err == ""


def test_in_an_editor_quick_results_come_first_and_the_deep_ones_last(pretrained):
    text, checker = "The chef cut the stake with a seperate knife.", Checker(deep=pretrained)
    quick, *_, deep = filter(None, Proofreader().check(Request(0, text, "text", checker, 0)))
    assert (quick.final, deep.final) == (False, True)
    assert "seperate" in [mark.note.word for mark in quick.marks]
    assert [mark.note.finding for mark in deep.marks] == checker.check(text)
