import unicodedata

import pytest

from spellfix import Checker
from spellfix.english.language import are_english, is_english, votes
from spellfix.text.lazy import LazyText

LEXICON = Checker().resources.lexicon


@pytest.mark.parametrize(
    "text",
    [
        "We will recieve the parcel on Monday.",
        "i dont no wat you meen but i wil definately com tomorow if the wether is gud",
        "Mount the rootfs with overlayfs, then chroot into it and run ldconfig.",
        "Thanks to Jürgen Müller and José de la Cruz for the patch.",
        "The Russian word for peace is мир.",
        "",
        "1 + 2 = 3",
        "Min, Max",
        "lat, lon, alt",
    ],
)
def test_english_is_recognised(text):
    assert is_english(text, LEXICON)


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize(
    "text",
    [
        "Die Datei konnte nicht geöffnet werden, weil der Server nicht antwortet.",
        "Le fichier n’a pas pu être ouvert.",
        "No se puede abrir el archivo de configuración.",
        "Het bestand kan niet worden geopend.",
        "Faili haliwezi kufunguliwa kwa sababu seva haijibu.",
        "Không thể mở tập tin cấu hình.",
        "Не удалось открыть файл README.",
        "无法打开配置文件，请检查 server 的设置。",
    ],
)
def test_other_languages_are_not_english(text, form):
    assert not is_english(unicodedata.normalize(form, text), LEXICON)


def test_a_long_text_is_judged_by_all_its_parts():
    text = "This notice is in English. " * 400 + "Der Rest ist auf Deutsch geschrieben. " * 4000
    assert not is_english(LazyText(text.encode(), "utf-8"), LEXICON)


def test_many_texts_at_once_are_judged_as_a_full_count_judges_each():
    english = "We received a long letter from our friends, who live in the country. "
    german = "Wir haben gestern einen langen Brief von unseren Freunden bekommen. "
    texts = ["", english, german, *((english * n + german * (9 - n)) * 3 for n in (0, 2, 7, 9))]
    texts.append(english * 5 + german * 50)
    counts = [votes(text, LEXICON) for text in texts]
    assert are_english(texts, LEXICON) == [other <= ours for ours, other in counts]
    assert are_english([], LEXICON) == []
