import email
import email.policy
from email.message import EmailMessage

import pytest

import spellfix
from spellfix import formats

TEXT = "We did not recieve it."


def mail(text, encoding="8bit", charset="utf-8", subject="News", html=None, **headers):
    message = EmailMessage()
    for name, value in {"From": "ann@example.org", "Subject": subject, **headers}.items():
        message[name] = value
    message.set_content(text, cte=encoding, charset=charset)
    if html:
        message.add_alternative(html, subtype="html", cte=encoding)
    return message.as_bytes(policy=email.policy.SMTP).decode()


def opened(source):
    return email.message_from_bytes(source.encode(), policy=email.policy.default)


def found(source):
    return [(f.text, f.suggestions[0].text) for f in spellfix.check(source, format="mail")]


@pytest.mark.parametrize(
    "quoted",
    [
        "> TEXT",
        "  >> TEXT",
        "On Mon, 1 May 2023 at 10:00, Bob Recieve <bob@example.org>\nwrote:",
        "Bob Recieve writes:\n\n> a",
        "-----Original Message-----\n\nTEXT",
        "---------- Forwarded message ---------\nTEXT",
        "Begin forwarded message:\n\nTEXT",
        "________\nFrom: Bob\nSent: Monday\n\nTEXT",
        "-- \nAnn\n\nTEXT",
        "--\nTEXT",
        "diff --git a/a b/a\n+TEXT",
        "-----BEGIN PGP SIGNATURE-----\n\nrecieve\n-----END PGP SIGNATURE-----",
    ],
)
@pytest.mark.parametrize("encoding", ["8bit", "quoted-printable"])
def test_quoted_mail_and_signatures_are_left_out(treatment, quoted, encoding):
    source = mail(f"{TEXT}\n\n{quoted.replace('TEXT', TEXT)}\n", encoding)
    assert treatment("mail", source) == ["free", "unread"]


@pytest.mark.parametrize(
    "quoted",
    [
        '<blockquote type="cite"><blockquote>a</blockquote>\nTEXT</blockquote>',
        '<div class="gmail_signature"><div>a</div>\nTEXT</div>',
        '<div id="divRplyFwdMsg"><b>From:</b> Bob<br>\n<b>Sent:</b> Monday</div>\n<p>TEXT</p>',
    ],
)
def test_so_they_are_in_html(treatment, quoted):
    source = mail("a", html=f"<p>{TEXT}</p>\n{quoted.replace('TEXT', TEXT)}")
    assert treatment("mail", source) == ["free", "unread"]


@pytest.mark.parametrize(
    "before", ["> a\n", "On Monday I wrote: hello.\n", "-- \nAnn\n> a\n", "--\n" + "a\n" * 10]
)
def test_the_writers_words_go_on_after_a_quotation(treatment, before):
    assert treatment("mail", mail(before + TEXT)) == ["free"]


def test_attachments_and_enclosed_mail_are_left_out():
    message = opened(mail(TEXT))
    message.add_attachment("It is wierd.", filename="a.txt")
    message.add_attachment(opened(mail("It is wierd.")), disposition="inline")
    message.add_attachment(bytes(range(256)) * 9, maintype="image", subtype="png")
    assert found(message.as_string()) == [("recieve", "receive")]


@pytest.mark.parametrize("charset", ["utf-8", "cp1252"])
def test_a_fix_in_quoted_printable_is_encoded_wherever_the_line_is_broken(charset):
    for padding in range(25, 75, 4):
        typed = "-" * padding + " It’s late at the café, and I dont want to recieve it."
        fixed = spellfix.correct(mail(typed, "quoted-printable", charset), format="mail")
        intended = typed.replace("dont", "don’t").replace("recieve", "receive")
        assert fixed.isascii()
        assert opened(fixed).get_content().strip() == intended


def test_both_forms_of_a_message_are_fixed(run, write, tmp_path):
    write({"a.eml": (source := mail(TEXT, "quoted-printable", html=f'<p id="a">{TEXT}</p>'))})
    run("fix", "a.eml")
    assert (tmp_path / "a.eml").read_bytes().decode() == source.replace("recieve", "receive")


def test_base64_is_checked_but_never_changed():
    source = mail(f"{TEXT}\n\n> It is wierd.\n", "base64")
    assert found(source) == [("recieve", "receive")]
    assert spellfix.correct(source, format="mail") == source


@pytest.mark.parametrize(
    ("subject", "fixed"),
    [
        ("We did not\n recieve it", "We did not receive it"),
        ("=?utf-8?Q?The_caf=C3=A9_has_alot_?=\n =?utf-8?q?of_it?=", "The café has a lot of it"),
        ("=?iso-8859-1?B?V2UgcmVjaWV2ZSBpdA==?=", "We recieve it"),
        ("Re: =?utf-8?Q?It_has_alot_of_it?=", "Re: It has alot of it"),
    ],
)
def test_a_subject_is_checked_and_changed_only_where_its_encoding_allows(subject, fixed):
    source = f"Subject: {subject}\n\nHello.\n"
    assert len(found(source)) == 1
    assert opened(spellfix.correct(source, format="mail"))["subject"] == fixed


@pytest.mark.parametrize(
    "source",
    [
        f"dkim-signature: v=1; b=abc\nSubject: a\n\n{TEXT}\n",
        f'Content-Type:\n multipart/signed; boundary="b"\n\n--b\n\n{TEXT}\n--b--\n',
        f"Subject: a\n\n-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n{TEXT}\n",
    ],
)
def test_signed_mail_is_never_fixed_automatically(source):
    findings = spellfix.check(source, format="mail")
    assert [(f.text, f.autofix) for f in findings] == [("recieve", False)]


def test_flowed_text_is_joined_where_its_spaces_only_mark_the_wrapping():
    source = "Content-Type: text/plain; format=flowed; delsp=yes\n\nIt is extra \nordinary  \nnews."
    assert formats.read(source, "mail").text.strip() == "It is extraordinary news."


@pytest.mark.parametrize("head", ["", "From ann Mon May  1 10:00:00 2023\nTo: recieve\n\n"])
def test_a_draft_may_lack_headers_or_have_an_envelope(treatment, head):
    assert treatment("mail", head + TEXT)[-2:] == ["unread"] * bool(head) + ["free"]


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (
            "".join(f"Content-Type: multipart/mixed; boundary=b{n}\n\n--b{n}\n" for n in range(30)),
            "20 deep",
        ),
        ("Content-Type: text/plain; charset=qqq\nContent-Transfer-Encoding: base64\n\nYQ==", "qqq"),
        (f"Content-Type: multipart/mixed; boundary=a\n\n--b\n\n{TEXT}", "boundary"),
    ],
    ids=len,
)
def test_mail_that_cannot_be_read_is_refused(source, reason):
    with pytest.raises(spellfix.FormatError, match=reason):
        formats.read(source, "mail")
