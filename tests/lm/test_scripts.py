import unicodedata

import pytest

from spellfix import ModelError, lm
from spellfix.lm.corpus import batches
from spellfix.lm.vocabulary import Tokenizer

SENTENCES = {
    "Arabic": ("ذَهَبَ الوَلَدُ، ثم عاد؟", "ذَهَبَ الوَلَدُ ، ثم عاد ؟"),
    "Azerbaijani": ("mən gəlirəm.", "mən gəlirəm ."),
    "Chinese": ("我们去北京。", "我 们 去 北 京 。"),
    "Greek": ("καλή μέρα, φίλε.", "καλή μέρα , φίλε ."),
    "Hebrew": ("שָׁלוֹם עולם.", "שָׁלוֹם עולם ."),
    "Hindi": ("मैं हिन्दी बोलता हूँ।", "मैं हिन्दी बोलता हूँ ।"),
    "Japanese": ("学校でビールを、", "学 校 で ビ ー ル を 、"),
    "Khmer": ("ភាសា", "ភា សា"),
    "Korean": ("한국어를 배워요.", "한국어를 배워요 ."),
    "Persian": ("من می\u200cخواهم", "من می\u200cخواهم"),
    "Russian": ("кто-то открыл за\u0301мок, ёж!", "кто - то открыл за\u0301мок , ёж !"),
    "Thai": ("ที่นี่ดีมาก", "ที่ นี่ ดี ม า ก"),
}
each_script = pytest.mark.parametrize(("text", "cut"), SENTENCES.values(), ids=SENTENCES)


def tokens(text, tokenizer=Tokenizer.WORDS):
    ((forms, stream),) = batches(text, tokenizer)
    return [forms[n] for n in stream[:-1]]


@each_script
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_words_keep_their_marks_and_unspaced_scripts_are_cut_by_character(text, cut, form):
    assert tokens(unicodedata.normalize(form, text)) == cut.split()


@each_script
def test_a_model_and_its_export_give_the_sentence_back(text, cut, tmp_path):
    lm.export(model := lm.train(text, 4, "mle"), tmp_path / "a.arpa")
    for each in model, lm.load(tmp_path / "a.arpa"):
        assert lm.generate(each, temperature=0) == text
        result = lm.evaluate(each, text)
        assert (result.tokens, result.unknown) == (len(cut.split()) + 1, 0)


def test_english_is_cut_as_the_checker_cuts_it_even_beside_another_script():
    english = "It’s Sam’s ﬁne cafe\u0301 — see https://a.org/b, `x y`, 3.5kg or a.txt…"
    assert tokens(f"{english} мир") == [*tokens(english, Tokenizer.LATIN), "мир"]


def test_words_end_at_numbers_urls_and_unspaced_scripts():
    text = "2024年iPhoneを見てhttps://a.org/bです `a\ufffcb` при\xadвет\u200f п’ять"
    assert " ".join(tokens(text)) == ("<num> 年 iPhone を 見 て <code> で す <code> привет п'ять")


def test_a_word_of_several_characters_gets_the_product_of_their_probabilities():
    model = lm.train(["去北京", "去北方", "去南方", "去南方"], 2, "mle")
    assert lm.probability(model, "北京", "去") == pytest.approx(1 / 2 * 1 / 2)


def test_the_shipped_model_counts_other_scripts_as_unknown():
    result = lm.evaluate(lm.load(), "кот спит 北京")
    assert (result.tokens, result.unknown) == (5, 4)


def test_a_pretokenized_model_keeps_the_capitals_of_any_script(tmp_path):
    counted = lm.Counted(["Вера знает", "вера есть"], 2, pretokenized=True)
    lm.save(counted.model("mle"), tmp_path / "a.lm")
    assert lm.predict(lm.load(tmp_path / "a.lm"), "Вера") == [("знает", 1)]


def test_a_mixture_of_unlike_models_is_measured_only_when_told_how():
    text = "The cat, the dog."
    plain, pretokenized = (lm.Counted(text, pretokenized=each).model() for each in (False, True))
    assert lm.evaluate(lm.Mixture(lm.load(), plain, 0.5), text).tokens == 7
    assert lm.evaluate(lm.Mixture(pretokenized, pretokenized, 0.5), text).tokens == 5
    with pytest.raises(ModelError, match="--no-pretokenized"):
        lm.evaluate(mixture := lm.Mixture(plain, pretokenized, 0.5), text)
    assert lm.evaluate(mixture, text, pretokenized=True).tokens == 5
