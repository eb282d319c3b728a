from spellfix.editing.proofreader import Proofreader
from spellfix.editing.review import Review

TEXT = (
    "Recieve the libary box.\n\nWe recieve it in a seperate box.\n\nThe libary is definately hot."
)
EMAIL = """Dear Sam,

Thank you for you're leter, wich I recieved on wensday. I am sory that it has taken me so
long too anser, but their has ben alot going on hear. We where hopeing to vist you in febuary,
but the wether was to bad and the car woud not strat. My brohter sed that its mor expensiv
then a new won, so we definately have to by anuther befor the sumer.

The childern loved there presants. Pleese tell you mother that we will right too her
tomorow, and that we cant wate to here abuot the new hous. I beleive it is realy beutiful.

Unfortunatly the goverment has not finsihed the neccessary paperwork, becuase the commitee
thougth that our adress was wierd. It was an embarassing occassion, and a freind sugested a
seperate arguement. Untill then, we are basicaly begining agian with a diffrent calender.
"""


def test_every_decision_can_be_taken_back(opened, tmp_path):
    document = opened(TEXT)
    review, seen = Review(document), []
    for decide in (
        lambda mark: review.replace(mark, "Get", everywhere=True),
        lambda mark: review.learn(mark, personal=False),
        review.skip,
        review.ignore,
    ):
        seen.append((review.current.note.word, review.progress))
        decide(review.current)
    words, places = zip(*seen, strict=True)
    assert words == ("Recieve", "libary", "seperate", "definately")
    assert (places, review.current) == (((1, 6), (3, 6), (5, 6), (6, 6)), None)
    assert document.text == TEXT.replace("Recieve", "Get").replace("recieve", "get")
    assert (tmp_path / "spellfix-words.txt").read_text() == "libary\n"
    for step in reversed(seen):
        assert review.undo()
        assert (review.current.note.word, review.progress) == step
    assert (review.undo(), document.text) == (False, TEXT)
    assert (tmp_path / "spellfix-words.txt").read_text() == ""


def recheck(document):
    *_, report = Proofreader().check(document.request())
    document.accept(report)


def test_a_finding_uncovered_behind_the_reviewer_is_offered(opened):
    document = opened("We recieve it.\n\nIt is wierd.\n\nThe box is seperate.", "a.md")
    review = Review(document)
    review.skip(review.current)
    review.replace(review.current, "definately odd")
    recheck(document)
    assert review.current.note.word == "seperate"
    review.replace(review.current, "big")
    recheck(document)
    assert (review.current.note.word, review.progress) == ("definately", (4, 4))
    review.replace(review.current, "definitely")
    assert (review.current, review.is_finished) == (None, False)
    recheck(document)
    assert review.is_finished
    assert [mark.note.word for mark in review.skipped] == ["recieve"]


def test_a_skipped_finding_stays_skipped_when_the_text_before_it_moves(opened):
    document = opened("We recieve it.\n\nIt is wierd.\n\nWe recieve more.")
    review = Review(document)
    review.skip(review.current)
    review.skip(review.current)
    review.replace(review.current, "get", everywhere=True)
    recheck(document)
    assert review.is_finished
    review.back()
    assert (review.current.note.word, review.skipped) == ("wierd", [])


def test_fixes_that_undo_each_other_come_to_an_end(opened):
    document = opened("We recieve it.")
    review = Review(document)
    for fix in "beleive", "recieve":
        review.replace(review.current, fix)
        recheck(document)
    assert (review.is_finished, review.skipped) == (True, [])


def test_taking_every_suggestion_in_a_bad_email_leaves_nothing_unoffered(opened):
    document = opened(EMAIL)
    review, offered = Review(document), []
    assert len(document.marks) > 30
    while mark := review.current:
        offered.append(mark.note.word)
        if mark.note.finding.suggestions:
            review.replace(mark, mark.note.finding.suggestions[0].text)
        else:
            review.skip(mark)
        recheck(document)
    assert {mark.note.word for mark in document.marks} <= set(offered)
    assert not any(mark.note.finding.suggestions for mark in review.skipped)


def test_fixing_many_at_once_changes_no_name_or_string(opened):
    code = 'def recieve_order():\n    print("We did not recieve your order.")\n'
    for fix_all in Review.fix_safely, lambda r: r.replace(r.current, "receive", everywhere=True):
        document = opened("# We did not recieve it in time.\n" + code, "a.py")
        assert len(document.marks) == 3
        fix_all(Review(document))
        assert document.text == "# We did not receive it in time.\n" + code
