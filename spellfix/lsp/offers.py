"""Marks as an editor shows them: diagnostics, and the code actions that resolve them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lsprotocol import types

from spellfix.editing.marked import MarkedText
from spellfix.editing.marks import Mark, safe_fixes
from spellfix.editing.review import is_learnable
from spellfix.lsp.positions import PositionCodec
from spellfix.report.text import KINDS, Style, counted, printable
from spellfix.text.edits import Edit

ADD_WORD, IGNORE_WORD = "spellfix.addWord", "spellfix.ignoreWord"
ADD_TO_BASELINE = "spellfix.addToBaseline"
QUICK_FIX, FIX_ALL = "quickfix", "source.fixAll.spellfix"
MOST_AT_ONCE = 10  # marks to offer fixes for, when much text is selected

_PLAIN = Style(colour=False)


@dataclass(frozen=True)
class Offers:
    """The diagnostics and code actions for one version of a document."""

    uri: str
    text: MarkedText
    positions: PositionCodec
    version: int | None  # None if the editor does not support versioned edits

    def diagnostics(self) -> list[types.Diagnostic]:
        return [self._diagnostic(mark) for mark in self.text.visible_marks(0, len(self.text.text))]

    def marks_to_fix(self, range_: types.Range, only: Sequence[str] | None) -> list[Mark]:
        """Return the marks in a range, if quick fixes are among the kinds that were asked for."""
        marks = self.text.marks.touching(*self.positions.span(range_))
        return marks[:MOST_AT_ONCE] if _is_wanted(QUICK_FIX, only) else []

    def actions(self, range_: types.Range, only: Sequence[str] | None) -> list[types.CodeAction]:
        """Return the actions for a range. Only a finished check can say which fixes are safe."""
        actions = [each for mark in self.marks_to_fix(range_, only) for each in self._fixes(mark)]
        offers_all = _is_wanted(FIX_ALL, only) and self.text.is_up_to_date
        if offers_all and (edits := safe_fixes(self.text.marks)):
            title = f"Make {counted(len(edits), 'safe spelling correction')}"
            actions.append(types.CodeAction(title, FIX_ALL, edit=self._edit(edits)))
        return actions

    def _diagnostic(self, mark: Mark) -> types.Diagnostic:
        finding = mark.note.finding
        return types.Diagnostic(
            self.positions.range(mark.start, mark.end),
            f"{KINDS[finding.kind]}: {_PLAIN.advice(finding)}",
            types.DiagnosticSeverity.Information,
            code=finding.kind.value,
            source="spellfix",
        )

    def _fixes(self, mark: Mark) -> Iterator[types.CodeAction]:
        """Yield a mark's suggestions, best first, and then the ways to keep its word."""
        about, word = [self._diagnostic(mark)], mark.note.word
        is_in_text = mark.start < mark.end  # The word may be in the file's name instead.
        for rank, offer in enumerate(mark.note.finding.suggestions if is_in_text else ()):
            edit = self._edit([Edit(mark.start, mark.end, offer.text)])
            title = f"Change {_quoted(word)} to {_quoted(offer.text)}"
            yield types.CodeAction(title, QUICK_FIX, about, is_preferred=rank == 0, edit=edit)
        commands = [
            types.Command(
                f"Add {_quoted(word)} to {whose} word list",
                ADD_WORD,
                arguments=[self.uri, word, is_personal],
            )
            for whose, is_personal in (("the project's", False), ("your own", True))
            if is_learnable(mark) and (is_personal or self.uri.startswith("file:"))
        ]
        if self.uri.startswith("file:"):
            title, place = f"Accept {_quoted(word)} here, in the baseline", self.text.place(mark)
            commands.append(types.Command(title, ADD_TO_BASELINE, arguments=[self.uri, str(place)]))
        commands.append(types.Command(f"Ignore {_quoted(word)}", IGNORE_WORD, arguments=[word]))
        for command in commands:
            yield types.CodeAction(command.title, QUICK_FIX, about, command=command)

    def _edit(self, edits: Sequence[Edit]) -> types.WorkspaceEdit:
        changes = [types.TextEdit(self.positions.range(e.start, e.end), e.text) for e in edits]
        if self.version is None:
            return types.WorkspaceEdit(changes={self.uri: changes})
        document = types.OptionalVersionedTextDocumentIdentifier(uri=self.uri, version=self.version)
        return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(document, changes)])


def _is_wanted(kind: str, only: Sequence[str] | None) -> bool:
    """Say whether a kind of action is one of those asked for, or lies below one."""
    return not only or any(not each or f"{kind}.".startswith(f"{each}.") for each in only)


def _quoted(text: str) -> str:
    return f"“{printable(' '.join(text.split()))}”"
