"""Choose the reader for a file by what it holds. Readers are imported only when they are needed."""

from spellfix.errors import FormatError, NotTextError
from spellfix.office.runs import Extract

_ZIP, _PDF = b"PK\x03\x04", b"%PDF-"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"  # the wrapper of an encrypted .docx
_PDF_REACH = 1024  # Viewers accept this many bytes before a PDF's header.


def has_office_signature(data: bytes) -> bool:
    return data.startswith((_ZIP, _PDF, _COMPOUND_FILE))


def extract(path: str, data: bytes) -> Extract:
    """Return the text of an office file, or raise `FormatError` to say why it cannot be read."""
    if data.startswith(_ZIP):
        return _from_archive(data)
    if data.startswith(_COMPOUND_FILE):
        raise FormatError(
            "it is encrypted, or else in Word's old .doc format, so it can be neither checked nor "
            "changed; save a copy as .docx, with no password"
        )
    if _PDF in data[:_PDF_REACH]:
        from spellfix.office import pdf

        return pdf.extract(path, data)
    content = "neither a ZIP archive nor a PDF" if data else "empty"
    raise NotTextError(f"{path}: not the document that its name says: it is {content}")


def _from_archive(data: bytes) -> Extract:
    from spellfix.office import docx, epub, odt
    from spellfix.office.archive import Archive

    archive = Archive(data)
    if found := docx.extract(archive) or epub.extract(archive) or odt.extract(archive):
        return found
    raise FormatError("an archive that holds no Word document, OpenDocument text or EPUB")
