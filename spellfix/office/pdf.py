"""PDFs, through PDFium. A PDF stores only placed letters, so `typesetting` finds its paragraphs."""

import ctypes
import re
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from itertools import groupby
from typing import Any

from spellfix.errors import FormatError, NotTextError
from spellfix.office.runs import ENCRYPTED, Extract, Run, Story, Style
from spellfix.office.styles import is_monospace
from spellfix.office.typesetting import Line, pages_of_paragraphs

MOST_PAGES = 10_000

_READ_ONLY = "a PDF is only checked; correct the document that it was made from"
_HYPHEN = "\x02"  # PDFium gives this for a hyphen that ends a line, and then gives no line end.
_LINE = re.compile(rf"[^\s{_HYPHEN}][^\r\n{_HYPHEN}]*+{_HYPHEN}?")
# A word and the space after it, cut before any number that may be a footnote's.
_WORD = re.compile(r"(?:[^\W\d]++(?=\d)|\S++)\s*+")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
# These stand for a glyph whose font does not say which letter it is.
_UNNAMED_LETTER = re.compile("[\x00-\x08\x0b-\x1f\ue000-\uf8ff\ufffd-\uffff]")
_SMALLER = 0.85  # A superscript is usually set at 0.6 to 0.7 of the size of its line.
_PLAIN, _RAISED = Style(), Style(is_raised=True)
_MONOSPACE, _UNREADABLE = Style(is_monospace=True), Style(is_unproofed=True)


def extract(path: str, data: bytes) -> Extract:
    """Return the text of a PDF, with a part for each page."""
    try:
        import pypdfium2
    except ImportError as error:
        advice = 'in the source folder, pip install ".[pdf]"'
        raise NotTextError(f"{path}: a PDF needs the pdf extra: {advice}") from error
    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            if len(document) > MOST_PAGES:
                raise FormatError(f"it has more pages than the limit of {MOST_PAGES:,}")
            pages = [list(_lines(page, pypdfium2.raw)) for page in document]
    except pypdfium2.PdfiumError as error:
        locks = pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY
        problem = ENCRYPTED if error.err_code in locks else "damaged: it is not a whole PDF"
        raise FormatError(problem) from error
    if not any(pages):
        raise NotTextError(f"{path}: it has no text, so it may be a scan; run OCR on it first")
    numbered = enumerate(pages_of_paragraphs(pages), 1)
    return Extract([Story(f"page {n}", None, page) for n, page in numbered], read_only=_READ_ONLY)


def _lines(page: Any, pdfium: Any) -> Iterator[Line]:
    with closing(page), closing(page.get_textpage()) as text_page:
        letters = _Letters(text_page.raw, pdfium)
        for line in _LINE.finditer(letters.text):
            words = [letters.word(match) for match in _WORD.finditer(letters.text, *line.span())]
            runs = [
                Run("".join(word.text for word in group), style)
                for style, group in groupby(words, lambda word: word.style)
            ]
            start, end = line.start(), line.start() + len(line[0].rstrip()) - 1
            first, middle, last = map(letters.box, (start, (start + end) // 2, end))
            height = max(box.top - box.bottom for box in (first, middle, last))
            yield Line(runs, last.right, min(first.bottom, last.bottom), height)


class _Letters:
    """The letters of a page, in the order in which they were drawn."""

    def __init__(self, page: Any, pdfium: Any) -> None:
        self._page, self._pdfium = page, pdfium
        self._font = ctypes.create_string_buffer(256)
        # The page's text as a whole leaves some letters out, so its offsets would not be theirs.
        count = pdfium.FPDFText_CountChars(page)
        codes = (pdfium.FPDFText_GetUnicode(page, index) for index in range(count))
        self.text = "".join(chr(min(code, sys.maxunicode)) for code in codes)

    def box(self, index: int) -> Any:
        """Return the room that a letter takes in its line."""
        box = self._pdfium.FS_RECTF()
        self._pdfium.FPDFText_GetLooseCharBox(self._page, index, box)
        return box

    def word(self, match: re.Match[str]) -> Run:
        text, start = match[0].replace(_HYPHEN, "-"), match.start()
        if not text.isascii():
            text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            text = _LIGATURE.sub(lambda ligature: unicodedata.normalize("NFKC", ligature[0]), text)
        if _UNNAMED_LETTER.search(text):
            return Run(_UNNAMED_LETTER.sub("\ufffd", text), _UNREADABLE)
        if start and text[0].isdigit() and self._size(start) < _SMALLER * self._size(start - 1):
            return Run(text, _RAISED)
        return Run(text, _MONOSPACE if is_monospace(self._font_name(start)) else _PLAIN)

    def _size(self, index: int) -> float:
        box = self.box(index)
        return float(box.top - box.bottom)

    def _font_name(self, index: int) -> str:
        self._font.value = b""
        self._pdfium.FPDFText_GetFontInfo(self._page, index, self._font, len(self._font), None)
        return self._font.value.decode("latin-1")
