from random import Random

from spellfix import Checker
from spellfix.editing.proofreader import Proofreader, Request
from spellfix.pipeline import Pipeline

PARAGRAPHS = [
    "The children left there coats on a seperate bus.",
    "We recieve `teh` every day.",
    "All is well in the\ngarden this year.",
    "It is on the the kitchwn table in the libary.",
]


def findings(report):
    return [mark.note.finding for mark in report.marks]


def test_after_any_edits_it_agrees_with_a_fresh_check(monkeypatch):
    monkeypatch.setattr("spellfix.editing.proofreader.SCREENFUL", 400)
    random, checker, proofreader = Random(0), Checker(), Proofreader()
    text = "\n\n".join(random.choices(PARAGRAPHS, k=40))
    for _ in range(25):
        at = random.randrange(len(text))
        text = (
            text[:at]
            + random.choice(["", "\n", "\n\n", " teh "])
            + text[at + random.randint(0, 2) :]
        )
        *_, report = proofreader.check(Request(0, text, "markdown", checker, at))
        assert findings(report) == checker.check(text, format="markdown")
        assert report.final
        assert len(report.marks) > 20


def test_it_agrees_with_a_fresh_check_while_a_far_block_gains_a_term(monkeypatch):
    monkeypatch.setattr("spellfix.editing.proofreader.SCREENFUL", 400)
    checker, proofreader = Checker(min_confidence=0), Proofreader()
    text = "We met at the zorblatt today.\n\n" + "All is well in the garden.\n\n" * 100
    for verb in "saw", "like", "left", "paid", "hid", "sold", "found", "built":
        text += f"They {verb} zorblat {verb[::-1]}.\n\n"
        *_, report = proofreader.check(Request(0, text, "text", checker, len(text)))
        assert findings(report) == checker.check(text)


def test_blocks_that_are_checked_together_share_the_habits_of_their_document(monkeypatch):
    monkeypatch.setattr("spellfix.editing.proofreader.SCREENFUL", 100)
    habits = [
        f"It’s the {verb} colour of zorblatt {verb}." for verb in "old red new big dry".split()
    ]
    text = "\n\n".join([*habits, *PARAGRAPHS * 3, "I dont like the zorblat, or its flavuor."])
    checker = Checker()
    *_, report = Proofreader().check(Request(0, text, "text", checker, 0))
    assert findings(report) == checker.check(text)
    assert {"don’t", "flavour"} <= {word for mark in report.marks for word in mark.note.offers[:1]}


def test_a_long_text_is_first_checked_at_the_cursor():
    text = "\n\n".join(PARAGRAPHS * 2000)
    first = next(Proofreader().check(Request(0, text, "text", Checker(), len(text) // 2)))
    assert not first.complete
    assert first.marks.start.min() < len(text) // 2 + 100 < first.marks.end.max() + 200 < len(text)


def test_only_what_changed_is_checked_again(monkeypatch):
    def counting(self, batch, *arguments, score=Pipeline.score, **options):
        done.append(sum(len(each.text) for each in batch.texts))
        return score(self, batch, *arguments, **options)

    done = []
    monkeypatch.setattr(Pipeline, "score", counting)
    text, checker, proofreader = "\n\n".join(PARAGRAPHS * 600), Checker(), Proofreader()
    first = next(filter(None, proofreader.check(Request(0, text, "text", checker, len(text)))))
    assert (first.complete, first.marks.start.min() > len(text) * 0.8) == (False, True)
    list(proofreader.check(Request(0, text, "text", checker, 0)))
    assert sum(done) == len(text)
    assert len(done) < 5  # Most blocks are checked together.
    list(proofreader.check(Request(1, "Elephants wander.\n\n" + text, "text", checker, 0)))
    assert len(text) < sum(done) < len(text) * 1.2
