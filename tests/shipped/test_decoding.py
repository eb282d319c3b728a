import pytest

import spellfix


@pytest.mark.parametrize(
    ("typed", "intended"),
    [
        ("Excuse me, whereisthelibrary?", "Excuse me, where is the library?"),
        ("We asked whereisthelibary and left.", "We asked where is the library and left."),
        ("I like it, thanksalot for your help.", "I like it, thanks a lot for your help."),
        ("We havealot of work.", "We have a lot of work."),
        ("This is i m p o r t a n t to us.", "This is important to us."),
        ("The inf orm ati on is here.", "The information is here."),
    ],
)
def test_prose_is_decoded_where_it_is_broken(typed, intended):
    assert spellfix.correct(typed) == intended


def test_a_run_of_letters_too_long_to_be_prose_is_not_decoded():
    run = "whereisthelibrary" * 200
    assert spellfix.correct(run) == run


def test_names_in_programs_and_variables_are_not_broken_prose():
    assert spellfix.check("Call gethostbyname with the arguments a b c and x y z.") == []


@pytest.mark.parametrize(
    ("typed", "intended"),
    [
        ("cheap flihgts to new yrok", "cheap flights to new york"),
        ("best resturantsin londn", "best restaurants in london"),
        ("how to lo se weight", "how to lose weight"),
        ("what is a chimifhanga", "what is a chimichanga"),
        ("c++ tutorial for iphone15", "c++ tutorial for iphone15"),
    ],
)
def test_a_query(typed, intended):
    assert spellfix.correct(typed, profile="query") == intended


@pytest.mark.parametrize(
    ("typed", "intended"),
    [
        ("We wi11 rneet the govern- ment .", "We will meet the government."),
        ("T h e g r a m m a r i s s i m p l e .", "The grammar is simple."),
        ("Itworks,anditisfast.Thenitstops.", "It works, and it is fast. Then it stops."),
        ("ln the moming | went to tbe market.", "In the morning I went to the market."),
        ("It was true of pre- and post-war CO2 in 1990 (e.g. x86).", None),
        ("The rate rose in 2015. 58% of them use WebGPU.", None),
    ],
)
def test_a_scan(typed, intended):
    assert spellfix.correct(typed, profile="scan") == (intended or typed)


@pytest.mark.parametrize(
    ("typed", "intended"),
    [("nite", "night"), ("shud", "should"), ("jiraf", "giraffe"), ("Sykology", "Psychology")],
)
def test_a_lone_word_is_found_by_its_sound(typed, intended):
    assert spellfix.suggest(typed)[0].text == intended
    assert intended in [offer.text for offer in spellfix.suggest(typed, profile="query", count=2)]
