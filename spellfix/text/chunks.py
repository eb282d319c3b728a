"""Split a text at its spaces in numpy, and make a string only of each chunk that is new."""

import numpy as np

from spellfix.arrays import Ints, ranges

_MASKS = np.array([(1 << 8 * size) - 1 for size in range(9)], np.uint64)  # [bytes to keep]
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_LONGEST_COMPARED = 16  # bytes, with the space after it


def chunks_of(text: str) -> tuple[list[str], Ints]:
    """Return some strings, and the index in them of each item of `text.split(" ")`.

    They are in order of first appearance, and few of them repeat. Each chunk is compared with just
    one other, which is the first that has its hash.
    """
    data = text.encode("utf-8", "surrogatepass") + b" " * (_LONGEST_COMPARED + 1)
    letters = np.frombuffer(data, np.uint8)[:-_LONGEST_COMPARED]
    end = (letters == ord(" ")).nonzero()[0] + 1
    start = np.concatenate([[0], end[:-1]])
    size, own = end - start, np.arange(len(end))
    from_each_byte = np.ndarray(len(letters), f"V{_LONGEST_COMPARED}", data, strides=(1,))
    head, tail = from_each_byte[start].view("<u8").reshape(-1, 2).T
    head, tail = head & _MASKS.take(size, mode="clip"), tail & _MASKS.take(size - 8, mode="clip")

    bits = len(own).bit_length() + 1
    slot = ((head + tail * _MIXER) * _MIXER >> 64 - bits).view(np.int64)
    table = np.empty(1 << bits, np.int32)
    table[slot[::-1]] = own[::-1]
    first = table[slot].astype(np.int64)
    is_repeat = (first < own) & (head == head[first]) & (tail == tail[first])
    is_new = ~is_repeat | (size > _LONGEST_COMPARED)
    _, kept = ranges(start[is_new], size[is_new])
    chunks = str(letters[kept].data, "utf-8", "surrogatepass").split(" ")
    return chunks[:-1], (is_new.cumsum() - 1)[np.where(is_new, own, first)]
