import pytest

from spellfix import office
from spellfix.errors import FileError

CSS = """@charset "utf-8"; .span1 { font-family: "Mine", monospace }
/* .span3 { font-style: italic } */
@media all { span.span2, p.other { vertical-align: super; } } div .span3 { font-style: italic }"""


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("<p>\n  o<b>n</b><span epub:type='pagebreak'>7</span>e\n  two</p>", "one two"),
        ("<div>a<p>b</p>c<br/>d</div><ul><li>e</li></ul>", "a|b|c[\n]d|e"),
        ("<h1>a</h1><blockquote><p>b</p></blockquote>", "[a]|[b]"),
        (
            "<p>a <code>x</code> <span xml:lang='fr'>y</span></p><pre>z\n z</pre>",
            "a {x} {y}|{z\n z}",
        ),
        ("<p>a<a epub:type='noteref'>1</a> b<sup>2</sup> <img/></p>", "a b{2} {\ufffc}"),
        ("<nav epub:type='toc'><p>x</p></nav><script>x</script><p>a<del>x</del></p>", "a"),
        ("<p>it&rsquo;s&nbsp;a &amp; &unknown;<![CDATA[b&c]]></p>", "it’s\xa0a & \ufffc[b&c]"),
        ("<p><a href='the-end.xhtml'>the end</a> <a href='b.xhtml'>here</a></p>", "[the end] here"),
        ("<p><span class='span1'>a</span> b<span class='span2'>1</span></p>", "[a] b{1}"),
        ("<p><span class='span3'>a</span> <span style='font-style:italic'>b</span></p>", "a [b]"),
    ],
)
def test_what_is_read_and_what_may_change(make, marked, body, expected):
    assert marked(make.epub(body, css=CSS)) == expected


def test_a_change_keeps_entities_and_comments(make, replaced):
    def book(word):
        return make.epub(f"<p>&ldquo;It&rsquo;s {word[0]}<!-- a -->{word[1:]} end&#8221;</p>")

    assert replaced(book("teh"), "teh", "the") == make.unzipped(book("the"))


def test_chapters_are_read_in_the_order_of_the_spine(make):
    items = (f'<item id="{n}" href="{n}.xhtml" media-type="application/xhtml+xml"/>' for n in "abc")
    package = f'<package>{"".join(items)}<itemref idref="c"/><itemref idref="b"/></package>'
    chapters = {f"book/{n}.xhtml": f"<html><p>{n}</p></html>" for n in "abc"}
    file = office.decode("-", make.epub("", {"book/a.opf": package, **chapters}))
    assert [part.name for part in file.parts] == ["book/c.xhtml", "book/b.xhtml", "book/a.xhtml"]


def test_a_scrambled_font_is_no_encryption(make):
    def opened(method, member):
        xml = (
            f'<encryption><EncryptedData><EncryptionMethod Algorithm="{method}"/><CipherData>'
            f'<CipherReference URI="{member}"/></CipherData></EncryptedData></encryption>'
        )
        return office.decode("-", make.epub("<p>a</p>", {"META-INF/encryption.xml": xml}))

    aes = "http://www.w3.org/2001/04/xmlenc#aes128-cbc"
    assert opened("http://www.idpf.org/2008/embedding", "a.otf").read_only is None
    assert opened(aes, "a.png").read_only == "some of it is encrypted"
    with pytest.raises(FileError, match="it is encrypted"):
        opened(aes, "book/one%20two.xhtml")
