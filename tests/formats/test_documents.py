"""What each format of documents reads, and what it lets a fix change."""

import pytest

import spellfix
from spellfix import formats

TEXT = "we did not recieve it"
AFTER = f"\n\nThen {TEXT}.\n"
CUE = "00:00:01,000 --> 00:00:02,000"

RIGID = {
    "markdown": [
        "# TEXT",
        "TEXT\n===",
        "> a\nTEXT",
        "- > TEXT",
        "~~TEXT~~",
        "<blockquote>\n\nTEXT\n\n</blockquote>",
        "He said <q>TEXT</q>.",
        '<h2 align="center">TEXT</h2>',
        "[Recieve it](#rec%69eve-it)",
        "See [TEXT] for more.",
        "Title: A\nSlug: recieve",
        "---\ndescription: >\n  TEXT\n---",
        '{\n  "title": "TEXT"\n}',
        "% TEXT",
        "It was ($5) and TEXT ($6).",
        "It is \\(as TEXT\\) late.",
        "Run it:\n    TEXT",
        "$ make\nTEXT",
        "<details>\n```\nTEXT\n```\n</details>",
        ":::{code-block} sh\nTEXT\n:::",
        "```{epigraph}\nTEXT\n```",
        "!!! quote\n\n    TEXT",
        '!!! note "TEXT"',
        "\\begin{verbatim}\nTEXT\n\\end{verbatim}",
        "{% blockquote %}\nTEXT\n{% endblockquote %}",
    ],
    "mdx": [
        "## TEXT",
        "## A <Badge a={1} /> TEXT",
        "> TEXT",
        "<blockquote>\n  TEXT\n</blockquote>",
        "<Quote by={a}>\n\nTEXT\n\n</Quote>",
        "Run it:\n\n    TEXT",
    ],
    "html": [
        "<title>TEXT</title>",
        "<h3>A <b>TEXT</b></h3>",
        "<blockquote><p>a<p>TEXT</blockquote>",
        "<q>TEXT</q>",
        '<meta name="description" content="TEXT">',
        "<select><option>TEXT</select>",
        '<div class="highlight">TEXT</div>',
        '<a href="/rec%69eve.html">recieve</a>',
        "{% blocktrans %}TEXT{% endblocktrans %}",
        "---\ntitle: TEXT\n---",
    ],
    "rst": [
        "TEXT\n=====================",
        "He wrote:\n\n    TEXT\n\n    -- Ann",
        "- He wrote:\n\n    TEXT",
        "Run it:\n    TEXT",
        ".. epigraph::\n\n   TEXT",
        ".. rubric:: TEXT",
        ".. topic:: TEXT\n\n   a",
        ".. glossary::\n\n   recieve\n      A word.",
        ".. http:example::\n\n   TEXT",
        ":slug: recieve",
        ".. question::\n\n   Then TEXT.",
        "| a\n| TEXT",
    ],
    "latex": [
        "\\subsection*[a]{TEXT}",
        "\\section {TEXT}",
        "\\begin{frame}[a]{TEXT}\\end{frame}",
        "\\begin{quote}\n\\begin{quote}a\\end{quote}\nTEXT\n\\end{quote}",
        "\\enquote{TEXT}",
        "\\item[TEXT] a",
        "\\epigraph{it is a line}\n  {TEXT}",
        "\\begin{terminal}\nTEXT\n\\end{terminal}",
        "\\begin{otherlanguage}{german}TEXT\\end{otherlanguage}",
        "{\\ttfamily a {b} TEXT}",
        "Run |TEXT| now.",
        "\\DefineShortVerb{\\+} Run +TEXT+ now.",
        "TEXT\n\\begin{document}",
    ],
    "asciidoc": [
        "= TEXT",
        "TEXT\n---------------------",
        ".TEXT\n* a",
        "[quote, Ann]\nTEXT",
        "[verse]\n____\n====\nTEXT\n====\n____",
        "> TEXT",
        "|===\n|a |b\n\n2+|TEXT\n|===",
        "TEXT:: a",
        ":description: a \\\nTEXT",
        'image::a.png["TEXT",width=3]',
        "It was [.line-through]#TEXT#.",
        "<<rec%69eve-it,Recieve it>>",
    ],
    "org": [
        "** DONE [#B] TEXT :a:b:",
        "#+caption[a]: TEXT",
        "#+BEGIN_VERSE\na\n\nTEXT\n#+END_VERSE",
        "#+begin_mine\nTEXT\n#+end_mine",
        "| a | TEXT |",
        "- TEXT :: a",
        "It was +TEXT+.",
        "/Then TEXT./",
        "[[*Rec%69eve it][Recieve it]]",
    ],
    "typst": [
        "== A *b* TEXT <a>",
        "#block[= TEXT]",
        "#quote(attribution: [a])[b\n\nTEXT]",
        "#figure(quote(block: true)[TEXT])",
        "#mine[#emph[TEXT]]",
        "#let a = [TEXT]",
        "#show: paper.with(\n  abstract: [TEXT],\n)",
        "#{\n  let a = 1\n  [TEXT]\n}",
    ],
}
UNREAD = {
    "markdown": [
        "<details><pre>\na\n\nTEXT\n\n    </pre>",
        "Run <code>a\n\nTEXT</code> now.",
        "<div><script>\na\n\nTEXT\n</script></div>",
        '<div lang="de">\n\n<div>a</div>\n\nTEXT\n\n</div>',
        'It is <span lang="fr">*TEXT*</span>.',
        '<p translate="no">TEXT',
        "!!! note\n    ```\n    a\n\n    TEXT\n    ```",
        "!!! note\n\n    a\n\n# b\n\n    TEXT",
        "```{note}\n:class: recieve\n\na\n```",
        ":::{note}\n:class: recieve\n\na\n:::",
        '::: {.note a="TEXT"}\nb\n:::',
        "See [a](b c/recieve.md).",
        "{% codeblock %}\na\n\nTEXT\n{% endcodeblock %}",
        "{{< highlight sh >}}\nTEXT\n{{< /highlight >}}",
        '{% include a b="5% TEXT" %}',
    ],
    "mdx": [
        "1. ```sh\n   TEXT\n   ```",
        "> ~~~\n> TEXT\n> ~~~",
        "````md\n```\nTEXT\n```\n````",
        "```\n``` a\nTEXT\n```",
        "export const a = `\n\nTEXT\n`",
        '<A b={"}"} c={`\n\nTEXT`} />',
        "<CodeBlock language='sh'>\n\nTEXT\n\n</CodeBlock>",
        '<div lang="de"\n>\n\nTEXT\n\n</div>',
        "It is <span spellCheck={false}>TEXT</span>.",
        "Run `a {b}\nTEXT` now.",
    ],
    "html": [
        '<?php if ($a > 1) { echo "TEXT"; } ?>',
        '<?= $a->b("TEXT") ?>',
        '<% if (a > 1) { b("TEXT") } %>',
        '<a href="<?php echo "a>TEXT" ?>">b</a>',
        '<a {% if a > 1 %} b="TEXT" {% endif %}>c</a>',
        "<p>${a > 1 ? 'TEXT' : b}</p>",
        '<p lang="de">a <b>TEXT</b></p>',
        "<ul><li lang=fr-CA>TEXT<li>a</ul>",
        '<div><i lang="de">TEXT</div>',
        '<img lang="de" alt="TEXT">',
        '<div spellcheck="false"><p>TEXT</p></div>',
        '<span translate="no">TEXT</span>',
        '<span class="a notranslate">TEXT</span>',
        "<xmp>TEXT</xmp>",
    ],
    "rst": [
        "Run it::\n\n> TEXT",
        ".. note:: Run it::\n\n      TEXT",
        ".. note::\n   .. code:: sh\n\n      TEXT",
        ".. only:: html\n   .. code:: sh\n\n      TEXT",
        ".. note:: a\n   >>> b\n   TEXT",
        ":param a: such as::\n\n    TEXT",
        "- a\n\n  ::\n\n     TEXT",
    ],
    "latex": [
        "\\mintinline[a]{c}|TEXT|",
        "\\mintinline{c}{a % TEXT}",
        "\\mint{c}/TEXT/",
        "\\lstinline[a=b]!TEXT!",
        "\\Verb+} TEXT+",
        "\\verb=" + "a " * 500 + "TEXT=",
        "\\url|TEXT|",
        "\\begin {verbatim}\nTEXT\n\\end{verbatim}",
    ],
    "asciidoc": [
        "----\na\n\n....\nTEXT\n----",
        "------\n----\nTEXT\n------",
        "```ruby\na\n\nTEXT\n```",
        "[source]\n.A title\nTEXT",
        "[comment]\n--\na\n\nTEXT\n--",
        "////\nTEXT\n////",
        "a\n// TEXT\nb",
        "++++\nTEXT\n++++",
        " a\n * TEXT",
        "* a\n+\n----\nTEXT\n----",
        "|===\na|\n----\nTEXT\n----\n|===",
        ":a: b \\\nTEXT",
        "= A\nAnn Recieve <a@b.org>",
        "include::recieve.adoc[]",
        "A `TEXT` b",
        "A +TEXT+ b",
        "A pass:q[TEXT] b",
        "A stem:[TEXT] b",
        "A kbd:[recieve] b",
        "A xref:recieve.adoc#b[c] d",
        "A [[recieve]]b",
        "A {recieve} b",
        "A link:a.html[b,role=recieve] c",
        "A (((TEXT))) b",
    ],
    "org": [
        "#+BEGIN_SRC sh\na\n\n,* TEXT\n#+END_SRC",
        "- a\n  #+begin_example\n  TEXT\n  #+end_example",
        "#+begin_src sh\nTEXT\n* An unclosed block ends here",
        "#+BEGIN: clocktable\nTEXT\n#+END:",
        "#+RESULTS:\n- TEXT",
        "#+AUTHOR: TEXT",
        "a\n# TEXT",
        ": TEXT",
        "* A :recieve:",
        "* A\n:LOGBOOK:\n- TEXT\n:END:",
        "\\begin{align}\nTEXT\n\\end{align}",
        "A =b = c\nTEXT=.",
        "A (~TEXT~)",
        "A *=recieve=* b",
        "A [[TEXT]] b",
        "A [[a][=recieve=]] b",
        "A <<TEXT>> b",
        "A src_sh[:a b]{TEXT} c",
        "A {{{b(TEXT)}}} c",
        "A @@html:TEXT@@ b",
        "A \\(TEXT\\) b",
        "A $TEXT$ b",
        "A [cite:@recieve] b",
        "A file:recieve b",
    ],
    "typst": [
        "// TEXT",
        "/* /* a */\n\nTEXT */",
        "````\n```\nTEXT\n````",
        "A `TEXT` b",
        '$ "$" #box[$a$] TEXT $',
        '#a("b)", "TEXT")',
        "#let a(b) = {\n  recieve\n}",
        "#let a = (\n  // )\n  recieve: 1)",
        "#if a { b } else { recieve }",
        "#if a { b }.recieve",
        "#context a.recieve()",
        "A #b.recieve c",
        "A <recieve>",
        "https://a.org/(b)recieve",
        '#text(size: 9pt, lang: "de")[TEXT]',
        '#[#set text(lang: "fr")\nTEXT]',
    ],
}
FREE = {
    "markdown": [
        ":warning: TEXT",
        "Note: TEXT",
        "It takes a List<? extends A>, but TEXT.",
        "- a\n- TEXT",
        "- a:\n  TEXT",
        "> [!NOTE]\n> TEXT",
        "!!! note\n    TEXT",
        '- a\n\n    ??? tip "b"\n\n        TEXT',
        ":::tip A title\nTEXT\n:::",
        "```{tab-item} A\n:sync: b\n\nTEXT\n```",
        "```admonish warning\nTEXT\n```",
        "See [why TEXT](a.md).",
        "Use a <script> tag.\n\nTEXT",
        '<div lang="de">\n\n<p lang="en-GB">TEXT</p>\n\n</div>',
        "<details>\n<summary>A</summary>\n\nTEXT\n\n</details>",
        "{% raw %}\nTEXT\n{% endraw %}",
    ],
    "mdx": [
        "<Note>\n\n    TEXT\n\n</Note>",
        "- a\n\n    TEXT",
        "<Tabs.Item {...a}\n  b={1}\n>\nTEXT\n</Tabs.Item>",
        "<Code a={b} />\n\nTEXT",
        "It's {a} that TEXT, isn't {b}?",
        "It is <b>so</b> that <Term>TEXT</Term>.",
    ],
    "html": [
        '<div lang="de"><p lang="en">TEXT</p></div>',
        '<p lang="de">a<p>TEXT',
        '<div spellcheck="false"><p spellcheck>TEXT</p></div>',
        '<html lang="{{ a }}" translate="no"><p>TEXT',
        "<h1>a</h1>TEXT",
        '<div class="row-reverse">TEXT</div>',
        "<style>@media a{#b{c:d}}</style>TEXT",
        '<img src="data:,' + "A" * 3_000_000 + '"><p>TEXT</p>',
    ],
    "rst": [
        "A term\n   TEXT",
        "A list:\n\n  - TEXT",
        "1. a\n\n   TEXT",
        ".. note::\n\n   a\n\n   TEXT",
        ".. note:: Run it::\n\n      a\n\n   TEXT",
        ".. admonition:: A title\n\n   TEXT",
        ".. versionchanged:: 1.0 TEXT",
        ".. versionadded:: 1.0\n   TEXT",
        ".. py:function:: a()\n\n   :returns: b\n\n   TEXT",
        ".. autoclass:: A\n   :members:\n\n   TEXT",
    ],
    "latex": [
        "\\begin{itemize}\\item TEXT\\end{itemize}",
        "\\newtheorem{claim}{Claim}\\begin{claim}TEXT\\end{claim}",
        "\\section{A} TEXT",
        "{\\tt a} TEXT",
        "\\verb|{| $|a|$ TEXT $|b|$",
        "\\begin{figure}\\caption{TEXT}\\end{figure}",
    ],
    "asciidoc": [
        "[NOTE]\n====\nTEXT\n====",
        "****\n--\nTEXT\n--\n****",
        "= A\n:b: c\n\nTEXT",
        "= A\nThen TEXT.",
        "* a\n  ** [x] TEXT",
        "* a\n+\nTEXT",
        "<1> TEXT",
        "A term::\n\n  TEXT",
        "ifdef::a[]\nTEXT\nendif::[]",
        "[.lead]\nTEXT",
        "[source]\na\n\nTEXT",
        "In C++ and C++ TEXT, or 1 + 2 + 3.",
        "See xref:a.adoc[why `b` TEXT].",
        "See {site}/a[TEXT,window=_blank].",
        "It is.footnote:a[See https://a.org[b], as TEXT.]",
        "It is **so**, and _TEXT_.",
    ],
    "org": [
        "*Then* TEXT",
        "* A\nDEADLINE: <2024-01-01 Mon>\nTEXT",
        ":smile:\nTEXT",
        "#+begin_center\nTEXT\n#+end_center",
        "#+begin_quote\na\n* An unclosed block ends here\nTEXT",
        "#+RESULTS:\n: a\n\nTEXT",
        "1. [@3] [X] TEXT",
        "It is[fn:: See [[a][b]], as TEXT.]",
        "If a = b then TEXT, or c = d.",
        "It was $5, and TEXT for $6.",
        "It took ~5 days, and TEXT for ~6 more.",
    ],
    "typst": [
        "/ A term: TEXT",
        "= A\nTEXT",
        "#set a(b: 1); TEXT",
        "#let a = 1\nTEXT",
        "#if a [b] else [c] and TEXT",
        "#for (a, b) in c { d } and TEXT",
        "#a.b(c). Then TEXT",
        "#a (TEXT)",
        "#text(red)[a [b] TEXT]",
        "#table(columns: 2, [a], emph[TEXT])",
        "#box[#set text(red)] TEXT",
        'It is \\$5, \\#1 and 6", so TEXT',
        "See https://a.org//b, as TEXT",
        "A `` and TEXT",
    ],
}


@pytest.mark.parametrize(
    ("wanted", "format", "source"),
    [
        pytest.param(wanted, format, source, id=f"{wanted} {format} {source[:50]}")
        for wanted, table in {"rigid": RIGID, "unread": UNREAD, "free": FREE}.items()
        for format, sources in table.items()
        for source in sources
    ],
)
def test_only_running_prose_may_be_fixed_and_so_may_what_follows(treatment, wanted, format, source):
    source = source.replace("TEXT", TEXT) + AFTER
    for line_end in "\n", "\r\n", "\r":
        assert treatment(format, source.replace("\n", line_end)) == [wanted, "free"]


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("![" * 500 + "a" + "](b)" * 500, "images nested more than 20 deep"),
        ("|a" * 2000 + "\n" + "|-" * 2000 + "\n" + "a\n" * 3000, "far more columns"),
    ],
    ids=len,
)
def test_markdown_past_a_limit_is_refused(source, reason):
    with pytest.raises(spellfix.FormatError, match=reason):
        formats.read(source, "markdown")


@pytest.mark.parametrize(
    ("format", "source", "prose"),
    [
        (
            "asciidoc",
            'He said "`un**believ**able`" of caf&eacute;s.',
            'He said "unbelievable" of cafés.',
        ),
        ("asciidoc", "See https://a.org[the *new* page^] +\nnow.", "See the new page now."),
        ("org", "See /the/ [[a][*new* page]][fn:1] now.", "See the new page now."),
        ("typst", "See~#emph[the] *new* caf\\u{e9} <a> now.", "See the new café now."),
        ("typst", 'See #link("https://a.org") now.', "See X0 now."),
        ("subtitles", f"1\n{CUE}\n<b>It</b>'s\n{{i}}late\n2\n{CUE}\n1984\n", "It's late 1984"),
        ("subtitles", f"1\n{CUE}\nOne,\n\nand two.\n\n2\n{CUE}\nA < b\n", "One, and two. A < b"),
        ("subtitles", f"WEBVTT\nKind: a\n\nb c\n{CUE}\nNOTE <ruby>it<rt>d</rt></ruby>", "NOTE it"),
    ],
)
def test_markup_cuts_no_word_or_sentence(format, source, prose):
    assert " ".join(formats.read(source, format).text.split()) == prose


@pytest.mark.parametrize(
    ("format", "address"),
    [
        ("asciidoc", "[[kitchwn]]\nSee <<kitchwn>>."),
        ("asciidoc", "image::kitchwn.png[]"),
        ("org", "* A\n:PROPERTIES:\n:CUSTOM_ID: kitchwn\n:END:\nSee [[#kitchwn][it]]."),
        ("typst", "= It <kitchwn>\nSee @kitchwn."),
    ],
)
def test_an_address_that_repeats_a_misspelling_does_not_excuse_it(format, address):
    text = f"We cook our meals in the kitchwn every day.\n\n{address}\n"
    findings = spellfix.check(text, format=format, min_confidence=0)
    assert [f.start for f in findings if f.text == "kitchwn"] == [text.index("kitchwn")]


def test_typst_may_nest_to_any_depth(treatment):
    source = "#strong[#(" * 2000 + f"[{TEXT}]" + ")]" * 2000 + AFTER
    assert treatment("typst", source) == ["free", "free"]


@pytest.mark.parametrize(
    ("format", "listing"),
    [
        ("asciidoc", "[source,python]\n.A title\n----\nCODE\n----"),
        ("asciidoc", "```python\nCODE\n```"),
        ("org", "#+begin_src python :results none\nCODE\n#+end_src"),
        ("typst", "```python\nCODE\n```"),
    ],
)
def test_a_listings_comments_are_checked_and_never_changed(format, listing):
    source = listing.replace("CODE", f"recieve()  # Then {TEXT}.") + AFTER
    findings = spellfix.check(source, format=format)
    assert [(f.text, f.autofix) for f in findings] == [("recieve", False), ("recieve", True)]
    assert spellfix.correct(source, format=format).count("recieve") == 2
