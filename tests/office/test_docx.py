import pytest

from spellfix import office
from spellfix.errors import FileError

MAIN = "word/document.xml"


def r(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def p(*content, style=""):
    properties = f'<w:pPr><w:pStyle w:val="{style}"/></w:pPr>' * bool(style)
    return (
        f"<w:p>{properties}{''.join(c if '<w:' in c or '<m' in c else r(c) for c in content)}</w:p>"
    )


def mark(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


def style(key, name, inside=""):
    return f'<w:style w:styleId="{key}"><w:name w:val="{name}"/>{inside}</w:style>'


def lang(tag):
    return f'<w:lang w:val="{tag}"/>'


def box(text):
    return f"<w:txbxContent>{p(text)}</w:txbxContent>"


FIELD = mark("begin") + "<w:r><w:instrText>REF top</w:instrText></w:r>" + mark("separate")
DELETED = "<w:del><w:r><w:delText>old </w:delText></w:r></w:del>"
TEXT_BOX = (
    f"<w:r><mc:AlternateContent><mc:Choice><w:drawing><wp:anchor>{box('Boxed txet')}</wp:anchor>"
    f"</w:drawing></mc:Choice><mc:Fallback><w:pict>{box('Boxed txet')}</w:pict></mc:Fallback>"
    "</mc:AlternateContent></w:r>"
)
STYLES = (
    style("a", "Source Code")
    + style("b", "Mine", '<w:basedOn w:val="a"/>')
    + style("c", "heading 2")
    + style("d", "Foreign", f"<w:rPr>{lang('de-DE')}</w:rPr>")
    + style("e", "Code Caption")
    + style("f", "Loop", '<w:basedOn w:val="f"/>')
)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (p("o", r("n", "<w:b/>"), '<w:proofErr/><w:bookmarkStart w:id="1"/>', "e"), "one"),
        (p("o", "<w:r><w:softHyphen/></w:r>", r("n", "<w:i/>"), "e"), "one"),
        (p("a", "<w:r><w:tab/></w:r>", "b", "<w:r><w:br/></w:r>", "c"), "a[\t]b[\n]c"),
        ("<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr></w:p>" + p("a") + p(" ") + p("b"), "a|b"),
        (f"<w:tbl><w:tr><w:tc>{p('a')}</w:tc><w:tc>{p('b')}</w:tc></w:tr></w:tbl>", "a|b"),
        (p("a ", f"<w:hyperlink>{r('b')}</w:hyperlink>"), "a b"),
        (f'<w:p><w:pPr><w:framePr w:dropCap="drop"/></w:pPr>{r("O")}</w:p>' + p("nce"), "Once"),
        (p("be", TEXT_BOX, "fore") + p("after"), "before|Boxed txet|after"),
        # Tracked changes and hidden text
        (p("a ", DELETED, f"<w:ins>{r('new')}</w:ins>", " b"), "a[ ]new[ ]b"),
        (p("a", f"<w:moveFrom>{r('x')}</w:moveFrom><w:moveTo>{r('b')}</w:moveTo>"), "ab"),
        (p(r("a", f"<w:rPrChange><w:rPr>{lang('fr')}</w:rPr></w:rPrChange>")), "a"),
        (p("a", r("x", "<w:vanish/>"), r("b", '<w:vanish w:val="0"/>')), "ab"),
        # Fields and objects
        (p("a ", FIELD, "x", FIELD, "y", mark("end"), "z", mark("end"), " b"), "a {xyz} b"),
        (p(FIELD, "x", "<w:r><w:tab/></w:r>") + p("y", mark("end")) + p("a"), "a"),
        (p("a", f"<w:fldSimple>{r('x')}</w:fldSimple>"), "a{x}"),
        (p("a ", "<m:oMath><m:r><m:t>x</m:t></m:r></m:oMath>", " a"), "a {\ufffc} a"),
        (p("a ", "<w:r><w:drawing><wp:inline/></w:drawing></w:r>", " a"), "a {\ufffc} a"),
        (p("a ", f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr>{r('x')}</w:sdt>"), "a {x}"),
        (p(f"<w:sdt><w:sdtPr><w:dataBinding/></w:sdtPr>{r('x')}</w:sdt>"), "[x]"),
        # Code with no style
        (
            p("$ run ", r("x", lang("fr"))) + p("a = b") + p("So p = 1."),
            "[$ run ]{x}|[a = b]|So p = 1.",
        ),
        (p("Dear {{ a b }} and &lt;&lt;c>>."), "Dear {[{ a b }]} and [<<c>>]."),
        # Styles
        (p("x", style="a") + p("y", style="b") + p("z", style="e"), "{x}|{y}|z"),
        (p("a", r(" x ", '<w:rStyle w:val="a"/>'), "b"), "a {x} b"),
        (p("a", style="c") + p("b", style="Quote") + p("c", style="f"), "[a]|[b]|c"),
        (p(r("a", lang("fr-FR")), " ", r("b", lang("EN-gb"))), "{a} b"),
        (p("a ", r("b", lang("en-US")), style="d"), "{a} b"),
        (p(r("a", "<w:noProof/>"), " ", r("b", "<w:strike/>")), "{a} [b]"),
        (p("1", r("st", '<w:vertAlign w:val="superscript"/>')), "1{st}"),
        (p(r("a", '<w:rFonts w:ascii="Consolas"/>')), "[a]"),
        (
            p("a ", r("word", "<w:i/>"), " b ", r("two words", "<w:i/>"), " c"),
            "a [word] b two words c",
        ),
        (p(r("A whole sentence.", "<w:i/>")), "[A whole sentence.]"),
    ],
)
def test_what_is_read_and_what_may_change(make, marked, body, expected):
    assert marked(make.docx(body, styles=STYLES)) == expected


def test_a_foreign_default_language_counts_only_if_some_text_is_marked_as_english(make, marked):
    defaults = f"<w:docDefaults><w:rPrDefault><w:rPr>{lang('de-DE')}</w:rPr></w:rPrDefault>"
    styles = defaults + "</w:docDefaults>"
    assert marked(make.docx(p("a ", r("b", lang("fr"))), styles=styles)) == "a {b}"
    assert marked(make.docx(p("a ", r("b", lang("en"))), styles=styles)) == "{a} b"


def test_strict_namespaces_and_other_prefixes_are_read(make, marked):
    strict = 'xmlns:x="http://purl.oclc.org/ooxml/wordprocessingml/main"'
    body = p("a ", r("b", lang("fr"))).replace("w:", "x:")
    xml = f"<x:document {strict}><x:body>{body}</x:body></x:document>"
    assert marked(make.docx("", {MAIN: xml})) == "a {b}"


@pytest.mark.parametrize(
    ("runs", "new", "expected"),
    [
        (["rec", "i", "e", "ve"], "receive", ["rec", "e", "i", "ve"]),
        (["begin", "ing"], "beginning", ["beginn", "ing"]),
        (["a ", "ord"], "a word", ["a ", "word"]),
        (["be ", "cause"], "because", ["be", "cause"]),
        (["a &amp; dont &#233;&lt;"], "a & don’t é<", ["a &amp; don’t &#233;&lt;"]),
        (["🎉 teh\r\nend"], "🎉 the end", ["🎉 the\r\nend"]),
        (["RnD"], "R&D", ["R&amp;D"]),
    ],
)
def test_each_letter_keeps_its_run_and_no_other_byte_changes(make, replaced, runs, new, expected):
    data = make.docx(p(*runs))
    old = office.decode("-", data).text
    assert replaced(data, old, new) == make.unzipped(make.docx(p(*expected)))


def test_a_new_space_at_the_end_of_a_run_is_marked_to_be_kept(make, replaced):
    data = make.docx("<w:p><w:r><w:t>a</w:t></w:r><w:r><w:t>lot</w:t></w:r></w:p>")
    assert (
        b'<w:t xml:space="preserve">a </w:t></w:r><w:r><w:t>lot<'
        in replaced(data, "alot", "a lot")[MAIN]
    )


def test_both_copies_of_a_text_box_are_changed(make, replaced):
    assert replaced(make.docx(p(TEXT_BOX)), "txet", "text")[MAIN].count(b"Boxed text") == 2


@pytest.mark.parametrize(
    ("codec", "start"),
    [
        ("utf-8", "\ufeff"),
        ("utf-16-le", '\ufeff<?xml version="1.0" encoding="UTF-16"?>'),
        ("utf-16-be", "\ufeff"),
        ("latin-1", "<?xml version='1.0' encoding='ISO-8859-1'?>"),
    ],
)
def test_a_member_keeps_its_encoding(make, replaced, codec, start):
    def member(text):
        xml = start + make.unzipped(make.docx(p(text)))[MAIN].decode()
        return xml.encode(codec, "xmlcharrefreplace")

    data = make.docx("", {MAIN: member("café " * 500 + "dont")})
    assert replaced(data, "dont", "don’t")[MAIN] == member("café " * 500 + "don’t")


@pytest.mark.parametrize(("old", "new"), [("a\tb", "ab"), ("x", "y"), ("b", "b\nb"), ("\n\n", " ")])
def test_a_change_to_a_tab_a_field_or_the_paragraphs_is_refused(make, replaced, old, new):
    body = p("a", "<w:r><w:tab/></w:r>", "b ", f"<w:fldSimple>{r('x')}</w:fldSimple>") + p("c")
    with pytest.raises(FileError, match="left alone: a change touches"):
        replaced(make.docx(body), old, new)


def test_a_doubled_word_across_a_tracked_change_is_left_for_a_person(make, checker, tmp_path):
    path = tmp_path / "a.docx"
    path.write_bytes(make.docx(p("We left the box on the ", DELETED, "the table by the door.")))
    assert [(f.text, f.autofix) for f in office.check(path, checker)] == [("the the", False)]


def test_a_cross_reference_does_not_excuse_the_typo_that_it_repeats(make, checker):
    heading = "Our testing methology"
    body = p(heading) + p("See ", f"<w:fldSimple>{r(heading)}</w:fldSimple>", " for more.")
    file = office.decode("-", make.docx(body))
    found = checker.stream(file.text, format=file.layout, min_confidence=0)
    assert [(f.text, f.line) for f in found] == [("methology", 1)]


def test_the_layout_follows_corrections(make, checker):
    body = p("We recieve alot of ", r("seperate", lang("fr")), " letters, and we beleive them.")
    file = office.decode("-", make.docx(body))
    text = file.text.replace("recieve alot", "get a great lot")
    assert [f.text for f in checker.stream(text, format=file.layout)] == ["beleive"]
