"""The messages of the Language Server Protocol, and what each does."""

import asyncio
import os
import sys
from collections.abc import Callable, Generator
from contextlib import redirect_stdout, suppress
from functools import partial
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method
from pygls.uris import to_fs_path

from spellfix import formats
from spellfix.editing.marked import MarkedText
from spellfix.errors import FormatError, SpellfixError
from spellfix.lsp.offers import ADD_TO_BASELINE, ADD_WORD, FIX_ALL, IGNORE_WORD, QUICK_FIX, Offers
from spellfix.lsp.positions import PositionCodec
from spellfix.lsp.watch import Watch
from spellfix.project.places import Place
from spellfix.project.wordlists import add_words
from spellfix.project.workspace import Options
from spellfix.report.text import printable
from spellfix.text.edits import Edit

CHECK_TIMEOUT = 5  # seconds that a request for actions waits for a check to end
# Editors' names for languages, where they are neither ours nor those of Pygments.
_FORMATS = {
    "git-commit": "commit",
    "gitcommit": "commit",
    "javascriptreact": "jsx",
    "plaintext": formats.UNKNOWN,  # Editors say this of any file that they do not recognise.
    "restructuredtext": "rst",
    "shellscript": "bash",
    "tex": "latex",
    "text": formats.UNKNOWN,
    "typescriptreact": "tsx",
}


def serve(options: Options, version: str) -> bool:
    """Serve until the editor exits. Return whether the editor asked for the shutdown."""
    server = LanguageServer("spellfix", version, protocol_cls=_Protocol)
    session = _Session(server, options)
    kinds = types.CodeActionOptions([QUICK_FIX, FIX_ALL])
    # pygls marks each handler with attributes, which a bound method cannot take.
    server.feature(types.TEXT_DOCUMENT_DID_OPEN)(partial(session.opened))
    server.feature(types.TEXT_DOCUMENT_DID_CHANGE)(partial(session.changed))
    server.feature(types.TEXT_DOCUMENT_DID_CLOSE)(partial(session.closed))
    server.feature(types.TEXT_DOCUMENT_DID_SAVE)(partial(session.refresh))
    server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)(partial(session.refresh))
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, kinds)(partial(session.actions))
    server.command(ADD_WORD)(partial(session.add_word))
    server.command(ADD_TO_BASELINE)(partial(session.add_to_baseline))
    server.command(IGNORE_WORD)(partial(session.ignore_word))
    asked: list[object] = []
    server.feature(types.SHUTDOWN)(lambda params: asked.append(params))
    # The editor gets its own copy of standard output, which pygls closes and no `print` can reach.
    with os.fdopen(os.dup(sys.stdout.fileno()), "wb") as output, redirect_stdout(sys.stderr):
        server.start_io(stdout=output)
    return bool(asked)


class _Protocol(LanguageServerProtocol):
    """The protocol as pygls speaks it, but without its own copy of each changed text."""

    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: object) -> Generator[Any, Any, None]:
        yield self.fm.features[types.TEXT_DOCUMENT_DID_CHANGE], (params,), None


class _Session:
    """The open documents of one editor, with a handler for each of its messages."""

    def __init__(self, server: LanguageServer, options: Options) -> None:
        self._server, self._options = server, options
        self._watches: dict[str, Watch] = {}  # by URI
        self._ignored: set[str] = set()

    def opened(self, params: types.DidOpenTextDocumentParams) -> None:
        item = params.text_document
        path = to_fs_path(item.uri) or str(Path(self._server.workspace.root_path or "", "untitled"))
        text = MarkedText(path, item.text, self._options, _format_named(item.language_id))
        text.ignored = self._ignored
        if earlier := self._watches.get(item.uri):
            earlier.close()
        publish = partial(self._publish, item.uri)
        self._watches[item.uri] = Watch(text, item.version, publish, self._show_error)

    def changed(self, params: types.DidChangeTextDocumentParams) -> None:
        if watch := self._watches.get(params.text_document.uri):
            watch.version = params.text_document.version
            for change in params.content_changes:
                span = 0, len(watch.text.text)
                if isinstance(change, types.TextDocumentContentChangePartial):
                    span = self._positions(watch).span(change.range)
                watch.change(Edit(*span, change.text))

    def closed(self, params: types.DidCloseTextDocumentParams) -> None:
        if watch := self._watches.pop(uri := params.text_document.uri, None):
            watch.close()
            self._server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    def refresh(self, params: object = None) -> None:
        """Check every document again, since the saved file may be one that governs them."""
        for watch in self._watches.values():
            watch.refresh()

    async def actions(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        """Offer the fixes for an underline at once. Any other request waits for the check."""
        if not (watch := self._watches.get(uri := params.text_document.uri)):
            return []
        version = watch.version
        if not self._offers(uri, watch).marks_to_fix(params.range, params.context.only):
            with suppress(TimeoutError):
                await asyncio.wait_for(watch.up_to_date.wait(), CHECK_TIMEOUT)
        if watch.version != version:
            return []  # The range was in a text that is gone.
        return self._offers(uri, watch).actions(params.range, params.context.only)

    def add_word(self, uri: str, word: str, is_personal: bool) -> None:
        self._record(uri, lambda text: add_words(text.word_list(personal=is_personal), [word]))

    def add_to_baseline(self, uri: str, place: str) -> None:
        self._record(uri, lambda text: text.policy.accept(Place.parse(place)))

    def ignore_word(self, word: str) -> None:
        for uri, watch in self._watches.items():
            watch.text.ignore(word)
            self._publish(uri, watch)

    def _record(self, uri: str, write: Callable[[MarkedText], object]) -> None:
        """Write a decision about a document to a file of the settings, and check again."""
        try:
            if watch := self._watches.get(uri):
                write(watch.text)
        except SpellfixError as error:
            self._show_error(error)
        self.refresh()

    def _publish(self, uri: str, watch: Watch) -> None:
        if self._watches.get(uri) is watch:
            diagnostics = self._offers(uri, watch).diagnostics()
            params = types.PublishDiagnosticsParams(uri, diagnostics, watch.version)
            self._server.text_document_publish_diagnostics(params)

    def _show_error(self, error: Exception) -> None:
        message = f"spellfix: {printable(str(error))}"
        self._server.window_show_message(types.ShowMessageParams(types.MessageType.Error, message))

    def _offers(self, uri: str, watch: Watch) -> Offers:
        workspace = self._server.client_capabilities.workspace
        edits = workspace.workspace_edit if workspace else None
        version = watch.version if edits and edits.document_changes else None
        return Offers(uri, watch.text, self._positions(watch), version)

    def _positions(self, watch: Watch) -> PositionCodec:
        encoding = self._server.workspace.position_encoding or "utf-16"
        return PositionCodec(watch.text.buffer, encoding)


def _format_named(language: str) -> str:
    """Return the format for an editor's language. It is used if the file's name tells none."""
    try:
        formats.reader(format_ := _FORMATS.get(language, language))
    except FormatError:
        return formats.UNKNOWN
    return format_
