"""Files that are not text: how some of them start, and what to tell a user who names one."""

from pathlib import PurePath

ZIP, PDF = b"PK\x03\x04", b"%PDF-"
COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"  # an old .doc, or an encrypted .docx

_EXPORT = "export it as text, and check that"
_KINDS = {
    ".doc .dot .pages .wpd": "a word processor's document; save it as .docx, and check that",
    ".xls .xlsx .xlsm .ods .numbers": "a spreadsheet; export it as CSV, and check that",
    ".ppt .pptx .odp .key": f"a presentation; {_EXPORT}",
    ".mobi .azw3": "an e-book; convert it to EPUB, and check that",
    ".msg": "an Outlook message; save it as text, and check that",
    ".png .jpg .jpeg .gif .webp .avif .heic .bmp .tif .tiff .ico": "an image, which is not read",
    ".mp3 .m4a .wav .ogg .flac .mp4 .mov .mkv .webm .avi": "a recording, which is not read",
    ".zip .tar .tgz .7z .rar .jar .whl": "an archive; unpack it, and check the folder",
    ".gz .bz2 .xz .zst": "compressed; unpack it first",
}


def describe(path: str) -> str:
    """Say what a binary file is, going by its name, and how its words can be checked."""
    ending = PurePath(path).suffix.lower()
    known = (text for endings, text in _KINDS.items() if ending in endings.split())
    return next(known, "binary data; if it is a document, export it as text")
