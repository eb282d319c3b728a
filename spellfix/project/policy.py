"""How one file is checked, and which of its findings are reported.

The command, the editor and the language server all get a file's policy from the `Workspace`, check
with its checker, and pass the findings through `reported`. The cache lies between those two steps,
so it depends on the checker alone.
"""

from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from spellfix.project.baseline import Accepted, Baseline, Entries, new_findings
from spellfix.project.ignoring import Ignored, IgnorePattern
from spellfix.project.places import Place
from spellfix.text.lazy import Text
from spellfix.types import Finding, Kind

if TYPE_CHECKING:
    from spellfix.checker import Checker


class Policy(NamedTuple):
    """What the settings, the options and the baseline say of one file."""

    path: Path
    checker: "Checker"
    disabled: Container[str]  # kinds of finding
    patterns: Sequence[IgnorePattern]
    baseline: Baseline  # the file that holds, or would hold, this file's entries
    accepted: Accepted | None  # what it held when the policy was made, unless it is not used

    def reported(self, findings: Iterable[Finding], text: Text) -> Iterator[Finding]:
        """Given all the findings in the file's text, yield those that its user wants to see."""
        wanted: Iterator[Finding] = (f for f in findings if f.kind not in self.disabled)
        if self.patterns:
            wanted = self._not_ignored(wanted, text)
        if self.accepted and (found := [(f, self.place(f, text)) for f in wanted]):
            entries = self.accepted.for_file(self.path, (place.words for _, place in found))
            wanted = new_findings(found, entries)
        return wanted

    def place(self, finding: Finding, text: Text) -> Place:
        """Return a finding's entry for the baseline. Its offsets must be right for this text."""
        return Place.of(*self._located(finding, text))

    def accept(self, place: Place) -> None:
        """Add one entry to the baseline's file. Policies that are made later will honour it."""
        name = self.baseline.name_of(self.path)
        self.baseline.change(lambda entries: entries.setdefault(name, []).append(place))

    def retract(self, place: Place) -> None:
        """Undo `accept`."""

        def remove(entries: Entries) -> None:
            with suppress(KeyError, ValueError):
                entries[self.baseline.name_of(self.path)].remove(place)

        self.baseline.change(remove)

    def _not_ignored(self, findings: Iterable[Finding], text: Text) -> Iterator[Finding]:
        ignored_in = cache(lambda source: Ignored(self.patterns, source[:], str(self.path)))
        for finding in findings:
            source, start, end = self._located(finding, text)
            if not ignored_in(source).overlap(start, end):
                yield finding

    def _located(self, finding: Finding, text: Text) -> tuple[Text, int, int]:
        """Return what holds a finding's word, and its span there. Some are not in the text."""
        if finding.start < finding.end:
            return text, finding.start, finding.end
        is_in_name = finding.kind is Kind.FILENAME and finding.text in self.path.name
        holder = self.path.name if is_in_name else finding.text
        return holder, (start := holder.index(finding.text)), start + len(finding.text)
