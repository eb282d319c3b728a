"""ARPA files, the text format of KenLM and SRILM. Their logarithms are to base 10.

They have `<s>` and `</s>` where we have one boundary, which takes its probability from the second
and its backoff weight from the first. The format has no field for the tokenizer, so we name it in a
comment before the header, where KenLM allows one.
"""

import math

END = "</s>"
LN_10 = math.log(10)
TOKENIZER_COMMENT = "# spellfix tokenizer: {}"
