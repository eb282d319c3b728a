"""Open an office file: choose a reader by what the file holds, and join its runs into one text."""

from array import array
from itertools import accumulate

from spellfix.errors import FormatError, NotTextError
from spellfix.files.binary import COMPOUND_FILE, PDF, ZIP
from spellfix.office import docx, epub, odt
from spellfix.office.archive import Archive
from spellfix.office.file import OfficeFile, Part
from spellfix.office.layout import Layout, Roles, Span
from spellfix.office.runs import Extract, Paragraph, Run
from spellfix.text.mapped import PARAGRAPH

_PDF_REACH = 1024  # Viewers accept this many bytes before a PDF's header.


def opened(path: str, data: bytes) -> OfficeFile:
    """Return an office file, or raise `FormatError` to say why it cannot be read."""
    extract = _extract(path, data)
    roles, size, offsets = Roles(extract), 0, array("q")
    texts, spans, parts, runs = list[str](), list[Span](), list[Part](), list[Run]()
    for name, member, paragraphs in extract.stories:
        starts = []
        for paragraph in filter(_is_authored, paragraphs):
            starts.append(size)
            texts.append("".join(run.text for run in paragraph))
            spans += roles.spans(paragraph, texts[-1], size)
            runs += paragraph
            offsets.extend(accumulate((len(run.text) for run in paragraph[:-1]), initial=size))
            size += len(texts[-1]) + len(PARAGRAPH)
        if starts:
            parts.append(Part(name, member, starts[0], size - len(PARAGRAPH), starts))
    text = PARAGRAPH.join(texts)
    return OfficeFile(
        path,
        data,
        text,
        layout=Layout(text, spans),
        parts=parts,
        read_only=extract.read_only,
        runs=runs,
        offsets=offsets,
    )


def _extract(path: str, data: bytes) -> Extract:
    if data.startswith(ZIP):
        archive = Archive(data)
        if found := docx.extract(archive) or epub.extract(archive) or odt.extract(archive):
            return found
        raise FormatError("an archive that holds no Word document, OpenDocument text or EPUB")
    if data.startswith(COMPOUND_FILE):
        raise FormatError(
            "it is encrypted, or else in Word's old .doc format, so it can be neither checked nor "
            "changed; save a copy as .docx, with no password"
        )
    if PDF in data[:_PDF_REACH]:
        from spellfix.office import pdf

        return pdf.extract(path, data)
    content = "neither a ZIP archive nor a PDF" if data else "empty"
    raise NotTextError(f"{path}: not the document that its name says: it is {content}")


def _is_authored(paragraph: Paragraph) -> bool:
    """Say whether a paragraph has text of its own, as a line in a table of contents has not."""
    return any(run.text.strip() and not run.style.is_field for run in paragraph)
