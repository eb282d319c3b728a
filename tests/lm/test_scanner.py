from random import Random

from spellfix.lm.scanner import Scanner
from spellfix.lm.vocabulary import Vocabulary


def test_it_gives_the_ids_that_splitting_and_encoding_do():
    random = Random(0)
    words = ["".join(random.choices("aaaaaaabéA", k=random.randint(1, 20))) for _ in range(5000)]
    vocabulary = Vocabulary.build(word.lower() for word in words[::2])
    data = "".join(word + random.choice([" ", "\t", "  "]) for word in words).strip().encode()
    assert Scanner(vocabulary).ids(data).tolist() == vocabulary.encode(words).tolist()
