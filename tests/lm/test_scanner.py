import math
from random import Random

import numpy as np

from spellfix.lm.corpus import encoded
from spellfix.lm.scanner import numbers
from spellfix.lm.vocabulary import Tokenizer, Vocabulary
from spellfix.text.fields import Fields


def test_it_gives_the_ids_that_splitting_and_encoding_do():
    random = Random(0)
    words = ["".join(random.choices("aaaaaaabéA", k=random.randint(1, 20))) for _ in range(5000)]
    vocabulary = Vocabulary.build((word.lower() for word in words[::2]), Tokenizer.SPACES)
    text = "".join(word + random.choice([" ", "\t", "  "]) for word in words).strip()
    (stream,) = encoded(text, vocabulary)
    assert stream[1:-1].tolist() == vocabulary.encode(words).tolist()


def test_it_reads_numbers_as_python_does():
    def slowly(text):
        try:
            return float(text)
        except ValueError:
            return math.nan

    random = Random(0)
    texts = ["".join(random.choices("--..0159e+:/é", k=random.randint(1, 5))) for _ in range(5000)]
    texts += [f"{random.uniform(-12, 2):.{places}f}" for places in range(20) for _ in range(50)]
    texts += ["-inf", "-0.12345678x", "-0.1234567890123456x", "-1.234567e-05"]
    data = "".join(text + " " for text in texts).encode()
    fields = Fields.ending_at(data, np.flatnonzero(np.frombuffer(data, np.uint8) == ord(" ")))
    np.testing.assert_allclose(numbers(fields), list(map(slowly, texts)), rtol=1e-15)
