import pytest

import spellfix


@pytest.mark.parametrize(
    ("gap", "is_doubled"), [(" ", True), ("\n    ", True), ("\t", False), ("    ", False)]
)
def test_a_word_is_not_doubled_across_the_columns_of_a_table(gap, is_doubled):
    findings = spellfix.check(f"Put the keys on the{gap}the table.", min_confidence=0)
    assert any(finding.kind is spellfix.Kind.DOUBLED for finding in findings) == is_doubled
