import string
from pathlib import Path
from random import Random

from spellfix import Checker

BRANDS = (Path(__file__).parents[2] / "lexicons/companies.txt").read_text("utf-8").splitlines()
SYLLABLES = "ax bel cor dex el fi gro hy ix jo ka lum mo nov or pix qua ro sol tek ul vi wav zen"
KINDS = (
    "mini, pro, max, ultra, lite, sport, classic, wireless, cordless, steel, oak, kids, travel, "
    "slim, smart, heavy duty, folding, red, blue, black"
)
GOODS = (
    "kettle, lamp, drill, tent, boots, desk, chair, mouse, router, blender, pan, rug, fan, bike, "
    "headphones, phone case, water bottle, air fryer, coffee grinder, rain jacket, saw, mat, mug"
)


def product(random):
    """A real brand, a made-up range, and perhaps a kind and a model number."""
    brand = random.choice([b for b in random.sample(BRANDS, 30) if b.isascii() and b.isalpha()])
    series = "".join(random.sample(SYLLABLES.split(), random.randint(2, 3))).title()
    kind, model = random.choice(KINDS.split(", ")), f"{random.choice('XSG')}{random.randint(1, 99)}"
    extras = [part for part in (model, kind) if random.random() < 0.5]
    return " ".join([brand, series, *extras, random.choice(GOODS.split(", "))])


def with_slip(name, random):
    """Lose, add, change or swap a letter or a space."""
    at = random.choice([at for at, typed in enumerate(name) if not typed.isdigit()])
    head, typed, tail, new = (
        name[:at],
        name[at],
        name[at + 1 :],
        random.choice(string.ascii_lowercase),
    )
    swapped = tail[:1] + typed + tail[1:]
    slipped = head + random.choice([tail, new + typed + tail, new + tail, swapped])
    return slipped if slipped != name else with_slip(name, random)


def test_nine_in_ten_queries_with_slips_find_their_product_among_ten_thousand():
    random = Random(0)
    catalogue = [product(random) for _ in range(10_000)]
    checker = Checker(profile="query", words=catalogue)
    names = [name.lower() for name in random.sample(catalogue, 500)]
    once = [with_slip(name, random) for name in names]
    twice = [with_slip(query, random) for query in once]
    assert list(checker.correct_many(names)) == names
    for queries in once, twice:
        right = sum(map(str.__eq__, checker.correct_many(queries), names))
        assert right >= 0.9 * len(names)


def test_a_phrase_outweighs_a_real_word_that_is_one_slip_from_it():
    assert Checker(profile="query").correct("trail runner pro") == "trail runner pro"
    checker = Checker(profile="query", words=["Trail Gunner Pro", "City Walker"])
    assert checker.correct("trail runner pro") == "trail gunner pro"


def test_a_letter_struck_for_a_space_is_mended():
    checker = Checker(profile="query", words=["Zentara Kettle"])
    assert checker.correct("zentaravkettle") == "zentara kettle"


def test_a_short_list_does_not_draw_in_common_words():
    assert Checker(profile="query", words=["Nike"]).correct("bike rack") == "bike rack"


def test_a_code_is_mended_but_never_given_other_digits():
    checker = Checker(profile="query", words=["Sonara WH1000XM4 headphones", "Lumix G7"])
    assert checker.correct("sonara hw1000xm4 headphones") == "sonara wh1000xm4 headphones"
    assert checker.correct("lumix g 7") == "lumix g7"
    assert checker.correct("sonara wh1000xm5 headphones") == "sonara wh1000xm5 headphones"


def test_a_catalogue_may_have_no_words_in_it():
    for words in [""], ["  ", "\n"], ["42", "<s>"]:
        assert Checker(profile="query", words=words).correct("recieve") == "receive"
