import pytest

from spellfix import office

STYLES = "".join(
    f'<style:style style:family="text" style:name="{name}"><style:text-properties {properties}/>'
    "</style:style>"
    for name, properties in [
        ("bold", 'fo:font-weight="bold"'),
        ("french", 'fo:language="fr"'),
        ("none", 'fo:language="zxx"'),
        ("up", 'style:text-position="super 58%"'),
        ("hidden", 'text:display="none"'),
    ]
) + (
    '<style:style style:family="paragraph" style:name="P1" '
    'style:parent-style-name="Preformatted_20_Text"/>'
)


def p(content, style=""):
    return f'<text:p text:style-name="{style}">{content}</text:p>'


def span(text, style):
    return f'<text:span text:style-name="{style}">{text}</text:span>'


def note(kind, text):
    return (
        f'<text:note text:note-class="{kind}"><text:note-citation>1</text:note-citation>'
        f"<text:note-body>{p(text)}</text:note-body></text:note>"
    )


def cited(name):
    return "x".join(f'<text:reference-mark-{end} text:name="{name}"/>' for end in ("start", "end"))


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (p(f"o{span('n', 'bold')}<text:bookmark/><text:soft-page-break/>e"), "one"),
        (
            p(f"\n  a \n {span(' b', 'bold')}<text:s/>c<text:tab/>d<text:line-break/>e"),
            "a b[ ]c[\t]d[\n]e",
        ),
        (
            f"<text:h>a</text:h><text:list><text:list-item>{p('b')}</text:list-item></text:list>",
            "[a]|b",
        ),
        (p(f"{span('a', 'french')} {span('b', 'none')} c{span('d', 'up')}"), "{a} {b} c{d}"),
        (p(f"a{span('x', 'hidden')}b {span('c', 'Source_20_Text')}"), "ab {c}"),
        (p("x", "P1") + p("a", "Quotations"), "{x}|[a]"),
        (
            f"<text:tracked-changes>{p('x')}</text:tracked-changes>" + p("a <text:change/>b"),
            "a[ ]b",
        ),
        (f"<text:index-body>{p('x')}</text:index-body>" + p("a <text:date>x</text:date>"), "a {x}"),
        (p(f"a {cited('ZOTERO_ITEM 1')} {cited('mine')}"), "a {x} x"),
        (p('a <draw:frame text:anchor-type="as-char"/> a'), "a {\ufffc} a"),
        (p(f"o<draw:frame><draw:text-box>{p('a')}</draw:text-box></draw:frame>ne"), "one|a"),
        (f'<text:section text:protected="true">{p("a")}</text:section>', "[a]"),
    ],
)
def test_what_is_read_and_what_may_change(make, marked, body, expected):
    assert marked(make.odt(body, styles=STYLES)) == expected


def test_notes_and_comments_are_parts_of_their_own(make):
    comment = f"<office:annotation><creator>Sam</creator>{p('d')}</office:annotation>"
    file = office.decode("-", make.odt(p(f"o{comment}n{note('endnote', 'c')}e{note('', 'b')}")))
    parts = [(part.name, file.text[part.start : part.end]) for part in file.parts]
    assert parts == [("body", "one"), ("footnotes", "b"), ("endnotes", "c"), ("comments", "d")]


def test_changes_in_a_paragraph_and_its_note_keep_their_whitespace(make, replaced):
    def document(word):
        return make.odt(p(f"\n  {word}&#13;\n a{note('footnote', f'  {word}')}  {word}\t"))

    assert replaced(document("teh"), "teh", "the") == make.unzipped(document("the"))
    assert (
        b">because<" in replaced(make.odt(p("be \r\n cause")), "be cause", "because")["content.xml"]
    )
