"""The same prose gives the same findings in every format."""

import io
import textwrap
from email.message import EmailMessage
from itertools import pairwise
from random import Random

import docx
import pytest

from spellfix import formats, office

SENTENCES = [
    "We will receive the parcel on Monday, because the ferry is late.",
    "The children left their coats on the bus again.",
    "I believe that the government will answer in the beginning of February.",
    "It is necessary to bring a warm coat and a separate bag for the boots.",
    "She had a lot of friends in the village, and they definitely missed her.",
    "The miller walked down to the river and looked at the water for an hour.",
    "Nobody knew whether the bridge would be open before the end of the winter.",
    "Our accommodation was small, but the garden was full of apple trees.",
]


def slip(word, random):
    at = random.randrange(1, len(word) - 1)
    head, rest = word[:at], word[at:]
    swapped, dropped, doubled = rest[1] + rest[0] + rest[2:], rest[1:], rest[0] + rest
    return random.choice(
        [head + swapped, head + dropped, head + doubled, f"{head} {rest}", f"{word} {word}"]
    )


def prose(random):
    def typed(word):
        return slip(word, random) if word.isalpha() and word[2:] and random.random() < 0.1 else word

    sentences = [" ".join(map(typed, s.split())) for s in random.sample(SENTENCES, len(SENTENCES))]
    return [" ".join(sentences[start:end]) for start, end in cuts(len(sentences), 3, random)]


def cuts(size, count, random):
    return pairwise([0, *sorted(random.sample(range(1, size), count)), size])


def files(make, paragraphs, random):
    """Yield a name and bytes for each format. Where there are runs, they are cut at random."""

    def runs(text):
        return [text[start:end] for start, end in cuts(len(text), len(text) // 8, random)]

    def marked_up(paragraph, span):
        return "".join(paragraph % "".join(span % run for run in runs(p)) for p in paragraphs)

    document = docx.Document()
    for text in paragraphs:
        paragraph = document.add_paragraph()
        for run in runs(text):
            paragraph.add_run(run).bold = random.random() < 0.5
    document.save(word := io.BytesIO())
    yield "a.docx", word.getvalue()
    yield "a.odt", make.odt(marked_up("<text:p>%s</text:p>", "<text:span>%s</text:span>"))
    yield "a.epub", make.epub(marked_up("<p>\n  %s</p>", "<b>%s</b>"))
    lines = [line for text in paragraphs for line in (*textwrap.wrap(text, 60), "")]
    yield "a.pdf", make.pdf(lines)
    text = "\n\n".join(paragraphs) + "\n"
    for ending in "md", "mdx", "rst", "tex", "adoc", "org", "typ":
        yield f"a.{ending}", text.encode()
    yield "a.html", "".join(f"<p>{p}</p>" for p in paragraphs).encode()
    cues = [f"{n}\n00:00:0{n}.000 --> 00:00:0{n}.900\n{p}\n\n" for n, p in enumerate(paragraphs, 1)]
    yield "a.vtt", "".join(["WEBVTT\n\n", *cues]).encode()
    yield "a.srt", "".join(cues).replace(".000 ", ",000 ").replace(".900\n", ",900\n").encode()
    mail = EmailMessage()
    mail.set_content(text, cte="7bit")
    yield "a.eml", mail.as_bytes()


@pytest.mark.parametrize("seed", range(8))
def test_every_format_finds_what_plain_text_does(make, checker, seed):
    def facts(text, format_):
        found = checker.stream(text, format=format_)
        return [(f.text, f.kind, f.confidence, f.suggestions) for f in found]

    paragraphs = prose(random := Random(seed))
    expected = facts(plain := "\n\n".join(paragraphs), "text")
    assert expected
    for name, data in files(make, paragraphs, random):
        file = office.decode(name, data)
        format_ = file.layout if office.is_named(name) else formats.format_of(name)
        assert facts(file.text, format_) == expected, name
        if name.endswith((".docx", ".odt", ".epub")):
            edits = file.automatic_edits(checker.stream(file.text, format=format_))
            fixed = office.decode(name, file.edited(edits)).text
            assert fixed == checker.correct(plain, safe=True), name
