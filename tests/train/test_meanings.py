import lzma

import pytest

from spellfix import store

pytest.importorskip("lightgbm", reason="needs the train extra")

from spellfix.train.meanings import build_meanings

WORDNET = {
    "index.noun": "  1 the licence\nmouse n 2 0 2 1 03 01\nhop n 1 0 1 0 04\nslur n 1 0 1 0 02",
    "data.noun": '01 05 n 01 mouse 0 000 | a (small) rodent; "a mouse ran"\n'
    "02 10 n 02 slur 0 ethnic_slur 0 000 | an insult\n"
    "03 18 n 01 mouse 0 001 ;u 02 n 0000 | an insulting name\n"
    "04 20 n 01 hop 0 000 | a climbing plant",
    "index.verb": "hop v 1 0 1 1 01\nhope v 1 0 1 1 02",
    "data.verb": "01 38 v 01 hop 0 000 | jump lightly\n02 37 v 01 hope 0 000 | expect and wish",
    "noun.exc": "mice mouse",
    "verb.exc": "hopped hop",
    "cntlist.rev": "hop%2:38:00:: 1 2",
    **{
        name: ""
        for part in ("adj", "adv")
        for name in (f"index.{part}", f"data.{part}", f"{part}.exc")
    },
}


def test_each_listed_form_gets_its_commonest_polite_senses_or_our_own(tmp_path, write):
    words = "".join(f"{word}\t10\tgu\n" for word in "mice hop hoped hopped zzz".split())
    own = "# A comment\nhope: v. wish for\nits: of it; a test\n"
    write(WORDNET | {"scowl.tsv.xz": lzma.compress(words.encode()), "meanings.txt": own})
    build_meanings(tmp_path, tmp_path, tmp_path)
    stored = store.load(tmp_path / "meanings.bin", "meanings").values()
    assert [line for array in stored for line in lzma.decompress(array).decode().split("\n")] == [
        "hop\tto jump lightly; a climbing plant",
        "hope\tto wish for",
        "hoped\t(past) wish for",
        "hopped\t(past) jump lightly",
        "its\tof it; a test",
        "mice\t(plural) a rodent",
    ]
