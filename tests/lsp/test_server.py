import asyncio
from random import Random

import pytest
from lsprotocol import types
from pygls.lsp.client import LanguageClient

from spellfix.text.positions import LINE_END

CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
EVERYWHERE = types.Range(types.Position(0, 0), types.Position(999, 0))


class Editor:
    """One document, kept as an editor keeps it, with a real client and server."""

    def __init__(self, encoding):
        self.client, self.encoding = LanguageClient("tester", "1"), encoding
        # This client would take any action that has a command for a bare command.
        converter = self.client.protocol._converter
        converter.register_structure_hook(
            types.Command | types.CodeAction, lambda o, _: converter.structure(o, types.CodeAction)
        )
        self.reports, self.messages, self.version = asyncio.Queue(), asyncio.Queue(), 0
        self.client.feature("textDocument/publishDiagnostics")(lambda p: self.reports.put_nowait(p))
        self.client.feature("window/showMessage")(lambda p: self.messages.put_nowait(p.message))

    def open(self, uri, text, language="markdown"):
        self.uri, self.text, self.version = uri, text, self.version + 1
        item = types.TextDocumentItem(uri, language, self.version, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def position(self, offset):
        *earlier, line = LINE_END.split(self.text[:offset])
        codec, size = CODECS[self.encoding]
        return types.Position(len(earlier), len(line.encode(codec)) // size)

    def span(self, range_):
        positions = [self.position(offset) for offset in range(len(self.text) + 1)]
        within_crlf = [self.text[at - 1 : at + 1] == "\r\n" for at in range(len(positions))]
        positions = [None if bad else p for p, bad in zip(positions, within_crlf, strict=True)]
        return positions.index(range_.start), positions.index(range_.end)

    def type(self, start, end, text):
        range_ = types.Range(self.position(start), self.position(end))
        self.text, self.version = self.text[:start] + text + self.text[end:], self.version + 1
        document = types.VersionedTextDocumentIdentifier(self.version, self.uri)
        change = types.TextDocumentContentChangePartial(range_, text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    async def underlined(self):
        while (report := await asyncio.wait_for(self.reports.get(), 60)).version != self.version:
            pass
        return [self.text[slice(*self.span(d.range))] for d in report.diagnostics]

    async def actions(self, only=None):
        document, context = (
            types.TextDocumentIdentifier(self.uri),
            types.CodeActionContext([], only),
        )
        params = types.CodeActionParams(document, EVERYWHERE, context)
        return {a.title: a for a in await self.client.text_document_code_action_async(params)}

    async def take(self, action):
        if command := action.command:
            params = types.ExecuteCommandParams(command.command, command.arguments)
            await self.client.workspace_execute_command_async(params)
        else:
            (change,) = action.edit.document_changes
            assert change.text_document.version == self.version
            for edit in reversed(change.edits):
                self.type(*self.span(edit.range), edit.new_text)


@pytest.fixture
async def editor(command, tmp_path, request):
    editor = Editor(getattr(request, "param", "utf-16"))
    await editor.client.start_io(command, "lsp", "--stdio", cwd=tmp_path)
    capabilities = types.ClientCapabilities(
        general=types.GeneralClientCapabilities(position_encodings=[editor.encoding]),
        workspace=types.WorkspaceClientCapabilities(
            workspace_edit=types.WorkspaceEditClientCapabilities(document_changes=True)
        ),
    )
    params = types.InitializeParams(capabilities, root_uri=tmp_path.as_uri())
    await editor.client.initialize_async(params)
    editor.client.initialized(types.InitializedParams())
    yield editor
    await editor.client.shutdown_async(None)
    editor.client.exit(None)
    await editor.client.stop()
    assert editor.client._server.returncode == 0


@pytest.mark.parametrize("editor", CODECS, indirect=True)
async def test_positions_hold_through_emoji_line_ends_and_edits(editor, tmp_path):
    text = "🎉🎉 café\f\u2028 We recieve `teh` today.\r\n\r\n🎉 They came on a seperate bus.\r\r"
    editor.open((tmp_path / "a b.md").as_uri(), text)
    assert await editor.underlined() == ["recieve", "seperate"]
    random = Random(0)
    for _ in range(200):
        start, end = sorted(random.choices(range(len(text), len(editor.text) + 1), k=2))
        if all(editor.text[at - 1 : at + 1] != "\r\n" for at in (start, end)):
            editor.type(start, end, "".join(random.choices("\r\n🎉é", k=random.randrange(4))))
    editor.type(len(editor.text), len(editor.text), "\n\n🎉 It is on teh table.")
    editor.type(0, 1, "Hello 🎉\r\n")
    assert (await editor.underlined())[:2] == ["recieve", "seperate"]
    await editor.take((await editor.actions())["Change “teh” to “the”"])
    assert editor.text.endswith("🎉 It is on the table.")


async def test_fixes_are_ranked_and_fix_all_makes_only_the_safe_ones(editor, tmp_path):
    editor.open(
        (tmp_path / "a.md").as_uri(), "We recieve a seperate part of teh cake, “definately”."
    )
    actions = await editor.actions(["quickfix"])
    assert [title for title, action in actions.items() if action.is_preferred] == [
        "Change “recieve” to “receive”",
        "Change “seperate” to “separate”",
        "Change “teh” to “the”",
        "Change “definately” to “definitely”",
    ]
    (fix_all,) = (await editor.actions(["source.fixAll"])).values()
    await editor.take(fix_all)
    assert editor.text == "We receive a separate part of the cake, “definately”."


async def test_an_underline_is_fixed_at_once_but_fix_all_waits_for_the_check(editor, tmp_path):
    editor.open((tmp_path / "a.md").as_uri(), "We recieve a letter every day.")
    assert await editor.underlined() == ["recieve"]
    editor.type(0, 0, "She said, “")
    actions = await editor.actions()
    assert "Change “recieve” to “receive”" in actions
    assert {action.kind for action in actions.values()} == {"quickfix"}
    assert await editor.actions(["source.fixAll"]) == {}


async def test_a_word_can_be_listed_or_ignored(editor, tmp_path, home):
    editor.open((tmp_path / "a.md").as_uri(), "We recieve a peice of teh cake.")
    await editor.underlined()
    for title, left in (
        ("Add “recieve” to the project's word list", ["peice", "teh"]),
        ("Add “peice” to your own word list", ["teh"]),
        ("Ignore “teh”", []),
    ):
        await editor.take((await editor.actions())[title])
        assert await editor.underlined() == left
    assert (tmp_path / "spellfix-words.txt").read_text() == "recieve\n"
    assert (home / "config/spellfix/words.txt").read_text() == "peice\n"


async def test_one_finding_is_accepted_in_the_baseline_for_the_command_too(editor, tmp_path, found):
    text = "They will recieve the box soon.\n\nWe recieve a letter every day.\n"
    (tmp_path / "a.md").write_text(text)
    editor.open((tmp_path / "a.md").as_uri(), text)
    assert await editor.underlined() == ["recieve", "recieve"]
    await editor.take((await editor.actions())["Accept “recieve” here, in the baseline"])
    editor.type(0, 0, "All is well.\n\n")
    assert await editor.underlined() == ["recieve"]
    assert found() == ["a.md:recieve"]
    assert "We «recieve» a letter" in (tmp_path / "spellfix-baseline.toml").read_text("utf-8")


async def test_the_word_being_typed_is_underlined_only_after_a_pause(editor, tmp_path):
    editor.open((tmp_path / "a.txt").as_uri(), "It is a letter that we did not reciev")
    end = len(editor.text)
    editor.type(end, end, "e")
    assert [await editor.underlined(), await editor.underlined()] == [[], ["recieve"]]
    editor.type(end + 1, end + 1, " ")
    editor.type(end + 1, end + 2, "")
    await editor.take(*(await editor.actions(["source.fixAll"])).values())
    assert editor.text == "It is a letter that we did not receive"


async def test_settings_apply_and_broken_ones_are_named(editor, tmp_path, write):
    write({"spellfix.toml": "dialect = 1"})
    editor.open((tmp_path / "a.md").as_uri(), "The colour is")
    assert "dialect must be" in await asyncio.wait_for(editor.messages.get(), 60)
    write({"spellfix.toml": 'dialect = "us"\nexclude = ["old/"]'})
    editor.type(13, 13, " very nice.")
    assert await editor.underlined() == ["colour"]
    editor.open((tmp_path / "old/a.md").as_uri(), "We recieve it.")
    assert await editor.underlined() == []


async def test_a_document_with_no_file_is_read_as_its_language_until_closed(editor):
    editor.open("untitled:1", "teh = 1  # We recieve it.", "python")
    assert await editor.underlined() == ["recieve"]
    closing = types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(editor.uri))
    editor.client.text_document_did_close(closing)
    assert (await asyncio.wait_for(editor.reports.get(), 60)).diagnostics in ([], ())


@pytest.mark.parametrize("language", ["no-such-language", "plaintext", ""])
async def test_fix_all_leaves_a_file_of_no_known_format_alone(editor, tmp_path, language):
    editor.open((tmp_path / "main.qqq").as_uri(), "We recieve it every day.", language)
    assert await editor.underlined() == ["recieve"]
    assert await editor.actions(["source.fixAll"]) == {}
    assert "Change “recieve” to “receive”" in await editor.actions()


async def test_fix_all_leaves_a_licence_that_is_known_by_its_name(editor, tmp_path):
    editor.open((tmp_path / "LICENSE.md").as_uri(), "We recieve it every day.")
    assert await editor.underlined() == ["recieve"]
    assert await editor.actions(["source.fixAll"]) == {}
