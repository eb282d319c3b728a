import gzip

import pytest

from spellfix import ModelError, lm
from spellfix.lm.arpa import reading
from spellfix.lm.smoothing import SMOOTHINGS

# As SRILM writes: no <unk>, and no backoff weight where it is 1.
ARPA = """
\\data\\
ngram 1=4
ngram 2=3
ngram 3=1

\\1-grams:
-0.5\t</s>
-99\t<s>\t-0.25
-1\tHELLO\t-0.5
-2\tWORLD

\\2-grams:
-0.1\t<s> HELLO\t0.125
-0.2\tHELLO WORLD
-0.3\tWORLD </s>

\\3-grams:
-0.05\t<s> HELLO WORLD

\\end\\
"""


@pytest.fixture(params=["whole", "line by line"])
def in_blocks(request, monkeypatch):
    if request.param == "line by line":
        monkeypatch.setattr(reading, "_BLOCK", 1)
        monkeypatch.setattr(reading, "_BLOCKS_SEARCHED", 2)


@pytest.mark.usefixtures("in_blocks")
@pytest.mark.parametrize(
    "saved",
    [
        str.encode,
        lambda text: gzip.compress(text.replace("\n", "\r\n").encode()),
        lambda text: text.replace("\t", "  ").replace("\n", " \n\n ").strip().encode("utf-8-sig"),
        lambda text: text.replace("-0.05", "-5e-2").replace("-0.2\t", "-.2\t").encode(),
    ],
    ids=["plain", "gzip and CRLF", "spaced out", "other notations"],
)
def test_a_foreign_file_gives_the_probabilities_that_it_states(tmp_path, saved):
    (tmp_path / "model").write_bytes(saved(ARPA))
    model = lm.load(tmp_path / "model")
    for context, word, log10 in [
        ("", "hello", -0.1),
        ("", "World", -0.25 - 2),
        ("hello", "WORLD", -0.05),
        ("hello", "</s>", 0.125 - 0.5 - 0.5),
        ("hello world", "</s>", -0.3),
    ]:
        assert lm.probability(model, word, context) == pytest.approx(10**log10, rel=1e-5)
    assert lm.probability(model, "other") == 0


@pytest.mark.parametrize("order", [1, 2, 5])
@pytest.mark.parametrize("smoothing", SMOOTHINGS)
def test_an_export_scores_as_its_model_does(lines, tmp_path, smoothing, order):
    model = lm.Counted(lines(200), order, pretokenized=True).model(smoothing)
    lm.export(model, tmp_path / "model.arpa.gz")
    results = (
        lm.evaluate(m, lines(50), pretokenized=True)
        for m in (model, lm.load(tmp_path / "model.arpa.gz"))
    )
    ours, theirs = ((result.impossible, result.cross_entropy) for result in results)
    assert theirs == pytest.approx(ours, rel=1e-5)


def test_any_word_survives_an_export(tmp_path):
    words = ["\\end\\", "1e5", "%s", "naïve", "a" * 15, "a" * 16, "a" * 17, "a" * 99]
    model = lm.Counted(" ".join(words), 3, pretokenized=True).model()
    lm.export(model, tmp_path / "a.arpa")
    loaded = lm.load(tmp_path / "a.arpa")
    for ours, theirs in zip(model.ngrams(3), loaded.ngrams(3), strict=True):
        assert loaded.vocabulary.words(theirs.words.ravel()) == model.vocabulary.words(
            ours.words.ravel()
        )


@pytest.mark.usefixtures("in_blocks")
@pytest.mark.parametrize(
    ("good", "bad", "line"),
    [
        ("ngram 2=3", "ngram 2=x", 4),
        ("ngram 2=3", "ngram 2=99999999999999", 18),
        ("-2\tWORLD", "-2\tHELLO", 11),
        ("-2\tWORLD", "nan\tWORLD", 11),
        ("-2\tWORLD", "-2\tWORLD\xff", 11),
        ("-0.2\tHELLO WORLD", "-0.2\tHELLO", 15),
        ("-0.2\tHELLO WORLD", "0.2\tHELLO WORLD", 15),
        ("-0.2\tHELLO WORLD", "-0.2\tHELLO THERE", 15),
        ("-0.2\tHELLO WORLD", "-0.2\t<s> HELLO", 15),
        ("-0.2\tHELLO WORLD", "-0.2\tHELLO\0 WORLD", 15),
        ("-0.2\tHELLO WORLD", "-0.2x\tHELLO WORLD", 15),
        ("-0.2\tHELLO WORLD", "-0.2\tHELLO WORLD\t0\t0", 15),
        ("-0.05\t<s> HELLO", "-0.05\t<s> WORLD", 19),
        ("\\3-grams:", "\\4-grams:", 18),
        ("\\end\\\n", "", 21),
    ],
)
def test_a_malformed_file_is_refused_with_its_line(tmp_path, good, bad, line):
    (tmp_path / "a.arpa").write_bytes(ARPA.replace(good, bad).encode("latin-1"))
    with pytest.raises(ModelError, match=f"a.arpa:{line}: not a valid ARPA file"):
        lm.load(tmp_path / "a.arpa")


@pytest.mark.parametrize(
    "content",
    [b"", b"Dear Sam,\n", b"\\data\\\n", gzip.compress(ARPA.encode())[:60]],
    ids=["empty", "prose", "header only", "truncated"],
)
def test_any_other_file_is_refused(tmp_path, content):
    (tmp_path / "a").write_bytes(content)
    with pytest.raises(ModelError):
        lm.load(tmp_path / "a")
