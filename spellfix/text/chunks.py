"""Split a text at its spaces in numpy, and make a string only of each chunk that is new."""

import numpy as np

from spellfix.arrays import MIXER, Ints, ranges
from spellfix.text.fields import WIDTH, Fields


def chunks_of(text: str) -> tuple[list[str], Ints]:
    """Return some strings, and the index in them of each item of `text.split(" ")`.

    They are in order of first appearance, and few of them repeat. Each chunk is compared with just
    one other, which is the first that has its hash.
    """
    data = text.encode("utf-8", "surrogatepass") + b" "
    letters = np.frombuffer(data, np.uint8)
    fields = Fields.ending_at(data, (letters == ord(" ")).nonzero()[0])
    start, size, own = fields.starts, fields.sizes + 1, np.arange(len(fields.starts))
    head, tail = Fields(fields.data, start, size).heads().T  # The space shows where a chunk ends.

    bits = len(own).bit_length() + 1
    slot = ((head + tail * MIXER) * MIXER >> 64 - bits).view(np.int64)
    table = np.empty(1 << bits, np.int32)
    table[slot[::-1]] = own[::-1]
    first = table[slot].astype(np.int64)
    is_repeat = (first < own) & (head == head[first]) & (tail == tail[first])
    is_new = ~is_repeat | (size > WIDTH)
    _, kept = ranges(start[is_new], size[is_new])
    chunks = str(letters[kept].data, "utf-8", "surrogatepass").split(" ")
    return chunks[:-1], (is_new.cumsum() - 1)[np.where(is_new, own, first)]
