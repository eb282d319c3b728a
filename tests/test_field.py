from sentences import CORRECT, ERRORS, sides

from spellfix import Checker
from spellfix.learning import learn


def test_a_field_finds_the_same_whichever_paragraphs_get_a_second_opinion():
    """At a threshold of 0 the general model reads every paragraph that has a doubt."""
    verbs = "mounts", "copies", "checks"
    times = "at start", "when asked", "for you", "in time", "by night", "on Fridays"
    lesson = [f"It {verb} the zorblimeter {when}." for verb in verbs for when in times]
    checker = Checker(field=learn([("\n\n".join(lesson), "text")]))
    typed = [sides(example)[0] for _, example in ERRORS]
    text = "\n\n".join([*CORRECT, *typed, "It mounts the zorblimter.", *lesson])
    everything = checker.check(text, min_confidence=0)
    found = checker.check(text, min_confidence=0.5)
    assert found == [finding for finding in everything if finding.confidence >= 0.5]
    fixes = {finding.text: finding.suggestions[0].text for finding in found if finding.suggestions}
    assert (fixes["zorblimter"], fixes["Recieve"]) == ("zorblimeter", "Receive")
