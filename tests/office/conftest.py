import io
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from spellfix import Checker, office
from spellfix.office.layout import Role

WORD = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" '
    'xmlns:wp="http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing"'
)
ODF = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name or prefix}:1.0"'
    for prefix, _, name in (
        pair.partition("=")
        for pair in "office text style manifest draw=drawing fo=xsl-fo-compatible".split()
    )
)
RELATIONSHIP = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def relationships(targets):
    links = (f'<Relationship Type="{RELATIONSHIP}/{k}" Target="{t}"/>' for k, t in targets.items())
    return f"<Relationships>{''.join(links)}</Relationships>"


def docx(body, more=(), **parts):
    """`parts` gives the inside of the root of each other part, such as `styles`."""
    members = {
        "_rels/.rels": relationships({"officeDocument": "word/document.xml"}),
        "word/document.xml": f"<w:document {WORD}><w:body>{body}</w:body></w:document>",
        "word/_rels/document.xml.rels": relationships({kind: f"{kind}.xml" for kind in parts}),
        **{f"word/{kind}.xml": f"<w:{kind} {WORD}>{xml}</w:{kind}>" for kind, xml in parts.items()},
    }
    return zipped(members | dict(more))


def odt(body, more=(), styles=""):
    content = (
        f"<office:document-content {ODF}><office:automatic-styles>{styles}"
        f"</office:automatic-styles><office:body><office:text>{body}</office:text></office:body>"
        "</office:document-content>"
    )
    mimetype = "application/vnd.oasis.opendocument.text"
    return zipped({"mimetype": mimetype, "content.xml": content} | dict(more))


def epub(body, more=(), css=""):
    members = {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": '<container><rootfile full-path="book/a.opf"/></container>',
        "book/a.opf": '<package><item id="a" href="one%20two.xhtml" '
        'media-type="application/xhtml+xml"/><item id="b" href="../a.css" media-type="text/css"/>'
        '<itemref idref="a"/></package>',
        "a.css": css,
        "book/one two.xhtml": '<html xmlns="http://www.w3.org/1999/xhtml" '
        f'xmlns:epub="http://www.idpf.org/2007/ops"><body>{body}</body></html>',
    }
    return zipped(members | dict(more))


def pdf(*pages):
    """Each page is a list of lines, or of PDF's own operators as bytes. "" is a blank line."""
    fonts = b"".join(
        b"/%s<</Type/Font/Subtype/Type1/BaseFont/%s/Encoding<</Differences[1/fi/fl/g77]>>>>" % font
        for font in [(b"Text", b"Helvetica"), (b"Code", b"Courier")]
    )
    kids = b" ".join(b"%d 0 R" % (3 + 2 * number) for number in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[%s]/Count %d>>" % (kids, len(pages)),
    ]
    for lines in pages:
        shown = (line if isinstance(line, bytes) else b"T*(%s)Tj" % line.encode() for line in lines)
        stream = b"BT/Text 10 Tf 12 TL 50 750 Td %s ET" % b" ".join(shown)
        objects += [
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<</Font<<%s>>>>"
            b"/Contents %d 0 R>>" % (fonts, len(objects) + 2),
            b"<</Length %d>>stream\n%s\nendstream" % (len(stream), stream),
        ]
    numbered = b"".join(b"%d 0 obj %s endobj\n" % pair for pair in enumerate(objects, 1))
    return b"%PDF-1.4\n" + numbered + b"trailer<</Root 1 0 R>>\n%%EOF"


@pytest.fixture(scope="session")
def make():
    """Functions that return the bytes of small files."""
    return SimpleNamespace(docx=docx, odt=odt, epub=epub, pdf=pdf, zipped=zipped, unzipped=unzipped)


@pytest.fixture(scope="session")
def samples():
    return Path(__file__).with_name("samples")


@pytest.fixture(scope="session")
def checker():
    return Checker()


@pytest.fixture(scope="session")
def marked():
    """A file's text, with [rigid] and {unchecked} spans marked, and "|" between paragraphs."""

    def marked(data):
        file = office.decode("-", data)
        text = file.text
        for start, end, role in reversed(file.layout.spans):
            opening, closing = "[]" if role is Role.RIGID else "{}"
            text = f"{text[:start]}{opening}{text[start:end]}{closing}{text[end:]}"
        return text.replace("\n\n", "|")

    return marked


@pytest.fixture(scope="session")
def replaced():
    """The members of a file after one text in it is replaced, as the editor would save it."""

    def replaced(data, old, new):
        file = office.decode("-", data)
        assert old in file.text
        return unzipped(file.edited([(0, len(file.text), file.text.replace(old, new))]))

    return replaced
