"""A long source is read in sections and stored compactly, and gives the same prose."""

import re
import tracemalloc

import pytest

import spellfix
from spellfix import formats
from spellfix.formats import markdown, prose
from spellfix.text import lazy

TEXT = "we did not recieve it"
BLOCKS = [
    f"Then {TEXT} \U0001f389, and\nagain {TEXT} &amp; `code`.",
    f"# {TEXT}",
    f"```text\n{TEXT}\n\n{TEXT}\n\n{TEXT}\n```",
    f"```{{note}}\nSo {TEXT}.\n\nSo {TEXT}.\n\nSo {TEXT}.\n```",
    f"- **So** {TEXT}\n\n  So {TEXT}\n\n      {TEXT}\n- [So](a.md#b) {TEXT}",
    f"{{% highlight c %}}\n\n{TEXT}\n\n{TEXT}\n\n{{% endhighlight %}} So {TEXT}.",
    f"<blockquote>\n\n{TEXT}\n\n{TEXT}\n\n</blockquote>",
    f"<!--\n\n{TEXT}\n\n{TEXT} -->",
    f"| a | b |\n|-|-|\n| {TEXT} | {TEXT} |",
]


@pytest.fixture
def shorten(monkeypatch):
    def shorten(section):
        monkeypatch.setattr(formats, "LONG_SOURCE", 1)
        monkeypatch.setattr(prose, "LONG_SOURCE", 1)
        monkeypatch.setattr(markdown, "SECTION_SIZE", section)
        monkeypatch.setattr(markdown, "_LOOK_AHEAD", 200)
        monkeypatch.setattr(lazy, "_WINDOW", 100)

    return shorten


def described(source, format):
    read = formats.read(source, format)
    spans = [word.span() for word in re.finditer(r"\w+", read.text[:])]
    words = [(read.source_span(*s), read.is_free(*s), read.is_embedded(*s)) for s in spans]
    return re.split(r"\n\n+", read.text[:]), words, " ".join(read.code()).split()


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("section", range(500, 1000, 55))
def test_sections_of_markdown_read_as_the_whole_does(shorten, section, line_end):
    source = "\n\n".join(BLOCKS * 4).replace("\n", line_end)
    whole = described(source, "markdown")
    shorten(section)
    assert described(lazy.LazyText(source.encode(), "utf-8"), "markdown") == whole


def test_a_block_that_is_longer_than_a_section_stays_whole(shorten, treatment):
    shorten(100)
    source = "```\n" + f"{TEXT}\n\n" * 100 + f"```\n\nSo {TEXT}.\n"
    assert treatment("markdown", source) == ["unread"] * 100 + ["free"]


@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        ('<div translate="no">', "</div>"),
        ("<blockquote>", "</blockquote>"),
        ("<code>", ""),
        (":::{code}", ":::"),
        (":::{epigraph}", ":::"),
        (":::{code}", ""),
        (r"\begin{verbatim}", r"\end{verbatim}"),
        ("{% highlight c %}", "{% endhighlight %}"),
        ("{% blockquote %}", "{% endblockquote %}"),
        ("<%", "%>"),
        ("Author: Jo", ""),
    ],
)
def test_a_section_never_ends_inside_markup_that_is_closed_far_on(shorten, opening, closing):
    filler = f"So {TEXT}.\n\n"
    listing = "```\n" + filler * 60 + "```\n\n"
    source = (
        f"{filler * 9}{opening}\n\n{filler * 9}{listing}{filler * 200}{closing}\n\n{filler * 90}"
    )
    whole = described(source, "markdown")
    shorten(len(filler) * 9 + 5)
    assert described(source, "markdown") == whole


def test_a_label_that_another_section_defines_is_rigid(shorten, treatment):
    shorten(100)
    label = f"[how {TEXT}\nat all]"
    source = f"See {label}.\n\n" + "So it is.\n\n" * 100 + f"{label}: a.md\n"
    assert treatment("markdown", source) == ["rigid", "unread"]


def test_compact_prose_gives_the_same_findings(shorten, sample):
    format, text = sample
    usual = spellfix.check(text, format=format)
    shorten(10_000)
    assert spellfix.check(text, format=format) == usual


def test_compact_prose_keeps_no_section_of_its_source(shorten):
    shorten(20_000)
    data = (f"So {TEXT} \U0001f389. " * 200 + "\n\n<p>It is.</p>\n\n").encode() * 200
    source = lazy.LazyText(data, "utf-8")
    formats.read(source[:100_000], "markdown")
    tracemalloc.start()
    try:
        read = formats.read(source, "markdown")
        assert tracemalloc.get_traced_memory()[0] < len(read.text) / 2
    finally:
        tracemalloc.stop()
