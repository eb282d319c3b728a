"""Lines and columns, as editors count them: a line ends at LF, CRLF or CR."""

import re

from spellfix.text.lazy import Text

LINE_END = re.compile(r"\r\n?|\n")
_STRIDE = 1 << 20


def without_lone_cr(text: str) -> str:
    """Replace each CR that ends a line by itself with LF. No offset changes."""
    return re.sub(r"\r(?!\n)", "\n", text)


class Cursor:
    """A position that only moves forward, so that locating all findings reads the text once."""

    def __init__(self, text: Text) -> None:
        self._text = text
        self._offset = self._line_start = 0
        self._line = 1

    def locate(self, offset: int) -> tuple[int, int]:
        # spellfix: ignore-next-line
        """Return the line and column, from 1, of an offset no smaller than the last one."""
        for start in range(self._offset, offset, _STRIDE):
            part = self._text[start : min(start + _STRIDE, offset)]
            self._line += part.count("\n") + part.count("\r") - part.count("\r\n")
            self._line -= part[0] == "\n" and self._text[max(0, start - 1) : start] == "\r"
            if (last_end := max(part.rfind("\n"), part.rfind("\r"))) >= 0:
                self._line_start = start + last_end + 1
        self._offset = offset
        return self._line, offset - self._line_start + 1
