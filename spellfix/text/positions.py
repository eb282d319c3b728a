"""Lines and columns, as editors count them: a line ends at LF, CRLF or CR."""

import re

LINE_END = re.compile(r"\r\n?|\n")


def without_lone_cr(text: str) -> str:
    """With LF for each CR that ends a line by itself, and so with every offset the same."""
    return re.sub(r"\r(?!\n)", "\n", text)


class Cursor:
    """Moves forward through a text, so that locating all its findings reads it only once."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._offset = self._line_start = 0
        self._line = 1

    def locate(self, offset: int) -> tuple[int, int]:
        """The line and column, from 1, of an offset no smaller than the last one."""
        text, span = self._text, (self._offset, offset)
        self._line += text.count("\n", *span) + text.count("\r", *span) - text.count("\r\n", *span)
        last_end = max(text.rfind("\n", *span), text.rfind("\r", *span))
        self._offset, self._line_start = offset, max(self._line_start, last_end + 1)
        return self._line, offset - self._line_start + 1
