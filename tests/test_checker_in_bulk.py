import multiprocessing
import os
import pickle
import re
import signal
from itertools import count, islice
from pathlib import Path
from random import Random

import pytest

from spellfix import Checker

PIECES = [
    *("We recieve it. ", "their going to loose it", "The colour of the neighborhod. ", "teh "),
    *("It’s late and I dont care. ", "my favorite neighbourhod", "Zorblat said `teh` ", "be "),
    *("cause ", "the the ", "infor-\n", "mation ", "\r", "\n", "\n\n", "\u0301", "🎉", "'s "),
    *(
        "in the `90s ",
        "the dogs` bowls ",
        "Quorvin is, Quorvin and Quorvin of Quorvin. ",
        "Qourvin ",
    ),
]


def texts(number):
    random = Random(0)
    return ["".join(random.choices(PIECES, k=random.randint(0, 5))) for _ in range(number)]


@pytest.mark.parametrize("format_", ["text", "markdown"])
@pytest.mark.parametrize("settings", [{}, {"dialect": "gb", "words": ["Zorblatt"]}])
def test_many_texts_get_exactly_what_each_gets_alone(settings, format_):
    checker, many, options = Checker(**settings), texts(120), {"format": format_}
    alone = [checker.check(text, min_confidence=0, **options) for text in many]
    assert list(checker.check_many(iter(many), min_confidence=0, **options)) == alone
    corrected = [checker.correct(text, safe=True, **options) for text in many]
    assert list(checker.correct_many(many, safe=True, **options)) == corrected != many


def test_a_long_text_may_stand_among_short_ones():
    many = ["teh end", "We recieve it every day.\n\n" * 9000, "", "teh end"]
    assert list(Checker().check_many(many)) == list(map(Checker().check, many))


def test_an_endless_stream_is_read_only_a_block_ahead():
    taken = count()
    endless = ("" if next(taken) % 2 else "We recieve it." for _ in count())
    assert list(islice(Checker().correct_many(endless), 3)) == [
        "We receive it.",
        "",
        "We receive it.",
    ]
    assert next(taken) < 10_000


@pytest.mark.parametrize(("bad", "cause"), [("text", "one string"), (["a", None], "missing")])
def test_what_is_no_text_is_refused(bad, cause):
    with pytest.raises(TypeError, match=cause):
        list(Checker().check_many(bad))


def test_a_checker_pickles_small_and_works_in_a_fresh_process():
    checker = Checker(words=["Zorblatt"], dialect="gb", min_confidence=0.4)
    assert len(pickle.dumps(checker)) < 1000
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        assert pool.map(checker.check, texts(30)) == list(checker.check_many(texts(30)))


def test_the_recipe_for_dask_survives_a_killed_worker(tmp_path, monkeypatch):
    pytest.importorskip("dask.distributed", reason="needs the dev extra")
    import pandas
    from dask.distributed import Client, LocalCluster, WorkerPlugin

    class Killer(WorkerPlugin):
        def transition(self, key, start, finish, **_):
            if finish == "executing" and next(self.started) == 1:
                try:
                    (tmp_path / "killed").touch(exist_ok=False)
                except FileExistsError:
                    return
                os.kill(os.getpid(), signal.SIGKILL)

        def setup(self, worker):
            self.started = count()

    column = [None if at % 7 == 0 or at < 100 else text for at, text in enumerate(texts(800))]
    monkeypatch.chdir(tmp_path)
    (tmp_path / "reviews").mkdir()
    table = pandas.DataFrame({"id": range(800), "text": pandas.array(column, "string")})
    for part in range(8):
        rows = table[100 * part : 100 * part + 100].set_index(pandas.Index([0] * 100))
        rows.to_parquet(f"reviews/{part}.parquet")
    page = (Path(__file__).parents[1] / "docs/python.md").read_text("utf-8")
    (recipe,) = re.findall(r"```python\n(import dask.*?)```", page, re.DOTALL)
    options = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_port": 0}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        Client(cluster) as c,
    ):
        c.register_plugin(Killer())
        exec(recipe, {"__name__": "__main__"})
    assert (tmp_path / "killed").exists()
    found = pandas.read_parquet("corrected").sort_values("id")["corrected"]
    expected = iter(Checker().correct_many((t for t in column if t is not None), safe=True))
    assert [None if pandas.isna(text) else text for text in found] == [
        None if text is None else next(expected) for text in column
    ]
