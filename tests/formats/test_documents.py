import pytest

import spellfix
from spellfix import formats

TEXT = "we did not recieve it"
AFTER = f"\n\nThen {TEXT}.\n"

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
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_only_running_prose_may_be_fixed_and_so_may_what_follows(
    treatment, wanted, format, source, line_end
):
    source = (source.replace("TEXT", TEXT) + AFTER).replace("\n", line_end)
    assert treatment(format, source) == [wanted, "free"]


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
