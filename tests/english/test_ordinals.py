import pytest

import spellfix
from spellfix.english.ordinals import mended


def test_each_number_has_just_one_ending():
    by_last_two = dict.fromkeys(range(100), "th")
    for tens in 0, *range(20, 100, 10):
        by_last_two |= {tens + 1: "st", tens + 2: "nd", tens + 3: "rd"}
    for number in range(1200):
        right = f"{number:,}{by_last_two[number % 100]}"
        for typed in (f"{number:,}{ending}" for ending in ("nd", "rd", "th")):
            assert (mended(typed) or typed) == right


def test_a_wrong_ending_is_reported_but_never_fixed_automatically():
    findings = spellfix.check("We left on the 21th, and came back on the 3nd of May.")
    found = [(each.text, each.suggestions[0].text, each.autofix) for each in findings]
    assert found == [("21th", "21st", False), ("3nd", "3rd", False)]


@pytest.mark.parametrize("meant", ["12st", "112th", "`3nd`", "1.2th", "83251th", "a/b/3nd", "3ndx"])
def test_a_weight_or_a_code_is_left(meant):
    assert spellfix.check(f"The label on the box said {meant} when it came.") == []
