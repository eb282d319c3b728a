from spellfix.editing.choices import kept, suggested
from spellfix.editing.marks import Note
from spellfix.types import Finding, Kind, Suggestion


def note(word, kind, confidence, **offers):
    suggestions = tuple(Suggestion(*offer) for offer in offers.items())
    finding = Finding(None, 1, 1, 0, len(word), word, kind, confidence, False, suggestions)
    return Note(finding, word, tuple(offers), ())


def test_the_choices_share_one_hundred_percent_and_each_has_its_meaning():
    found = note("principle", Kind.REALWORD, 0.8, principal=0.9, principles=0.098, prince=0.002)
    assert [*suggested(found), kept(found)] == [
        ("principal", 72, "main, most important; the head of a school"),
        ("principles", 8, "(plural) a rule or belief"),
        ("principle", 20, "a rule or belief"),
    ]


def test_an_unknown_word_is_a_choice_only_while_in_doubt():
    assert kept(note("recieve", Kind.NONWORD, 1, receive=1)) is None
    assert kept(note("recieve", Kind.NONWORD, 0.6, receive=1)) == ("recieve", 40, "")


def test_a_capital_makes_a_name_only_inside_a_sentence():
    found = note("Mya", Kind.NONWORD, 0.9, May=1)
    assert "month" in suggested(found)[0].meaning
    assert "might" in suggested(found, opens_sentence=True)[0].meaning
