"""What to tell a user who names a file that is not text."""

from pathlib import PurePath

_PANDOC = "export it as text, or try: pandoc -t plain FILE | spellfix check -"
_EXPORT = "export it as text, and check that"
_KINDS = {
    ".docx .docm .dotx": f"a Word document; {_PANDOC}",
    ".odt": f"an OpenDocument text; {_PANDOC}",
    ".epub": f"an e-book; {_PANDOC}",
    ".pdf": "a PDF; check its source, or try: pdftotext FILE - | spellfix check -",
    ".doc .dot .pages .wpd": f"a word processor's document; {_EXPORT}",
    ".xls .xlsx .xlsm .ods .numbers": "a spreadsheet; export it as CSV, and check that",
    ".ppt .pptx .odp .key": f"a presentation; {_EXPORT}",
    ".mobi .azw3": f"an e-book; {_EXPORT}",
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
