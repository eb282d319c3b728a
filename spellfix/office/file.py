"""An office file as one text, with the way back from each letter to its part and its bytes.

Every run imports this module, but most open no office file. So the rest of the package is imported
only where it is used.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from spellfix.errors import FileError, FormatError
from spellfix.files.reading import TextFile
from spellfix.text.edits import Edit, apply
from spellfix.text.mapped import PARAGRAPH
from spellfix.text.positions import Cursor
from spellfix.types import Finding, OfficeFinding

if TYPE_CHECKING:
    from spellfix.office.layout import Layout
    from spellfix.office.runs import Run


class Part(NamedTuple):
    """A span of a file's text that has a name, such as "footnotes" or "page 3"."""

    name: str
    member: str | None  # of the archive
    start: int
    end: int
    paragraphs: list[int]  # where each starts

    def paragraph_at(self, offset: int) -> tuple[int, tuple[int, int]]:
        """Return the number, from 1, and the span of the paragraph at an offset."""
        number = bisect_right(self.paragraphs, offset)
        is_last = number == len(self.paragraphs)
        end = self.end if is_last else self.paragraphs[number] - len(PARAGRAPH)
        return number, (self.paragraphs[number - 1], end)


@dataclass(frozen=True, kw_only=True)
class OfficeFile(TextFile):
    """A file whose text is that of all its parts, with a blank line after each paragraph."""

    layout: "Layout"  # the format to check the text in
    parts: list[Part]
    read_only: str | None  # why the file must not be changed
    runs: list["Run"] = field(repr=False)
    offsets: Sequence[int] = field(repr=False)  # [run] where it starts in the text

    # Places

    def part_at(self, offset: int) -> Part:
        return self.parts[bisect_right(self.parts, offset, key=lambda part: part.start) - 1]

    def place_of(self, offset: int) -> str:
        """Name the place of an offset for a person, as in "footnotes, paragraph 3"."""
        if not self.parts:
            return ""
        part = self.part_at(offset)
        return f"{part.name}, paragraph {part.paragraph_at(offset)[0]}"

    def located(self, findings: Iterable[Finding]) -> Iterator[Finding]:
        """Yield findings in the whole text as findings in its parts, each with its sentence."""
        from spellfix.office.sentences import sentence_around

        cursor, last_part, first_line = Cursor(self.text), None, 0
        for finding in findings:
            if finding.start == finding.end:  # It is in the file's name.
                yield finding
                continue
            if (part := self.part_at(finding.start)) is not last_part:
                last_part, (first_line, _) = part, cursor.locate(part.start)
            number, paragraph = part.paragraph_at(finding.start)
            low, high = sentence_around(self.text, finding.start, finding.end, paragraph)
            within = replace(
                finding,
                line=finding.line - first_line + 1,
                start=finding.start - part.start,
                end=finding.end - part.start,
            )
            yield OfficeFinding(
                **vars(within),
                part=part.name,
                member=part.member,
                paragraph=number,
                sentence=self.text[low:high],
                sentence_start=low - part.start,
            )

    def in_whole_text(self, finding: Finding) -> Finding:
        """Return a finding that `located` gave, with its offsets in the whole text again."""
        if not isinstance(finding, OfficeFinding):
            return finding
        shift = self._part_starts[finding.part, finding.member]
        return replace(finding, start=shift + finding.start, end=shift + finding.end)

    @cached_property
    def _part_starts(self) -> dict[tuple[str, str | None], int]:
        return {(part.name, part.member): part.start for part in self.parts}

    # Changes

    def edited(self, edits: Iterable[Edit]) -> bytes:
        return self.revised(edits).data

    def revised(self, edits: Iterable[Edit]) -> "OfficeFile":
        """Return the file after these edits. It is read anew, and refused unless it is as meant."""
        from spellfix.office.changes import changes
        from spellfix.office.opening import opened

        text = self.text
        least = [edit for s, e, new in edits for edit in changes(text[s:e], new, offset=s)]
        if not least:
            return self
        try:
            if self.read_only:
                raise FormatError(self.read_only)
            revised = opened(self.path, self._repacked(least))
            if revised.text != apply(text, least):
                raise FormatError("with these changes, its text would not read as intended")
        except FormatError as error:
            raise FileError(f"{self.path}: left alone: {error}") from error
        return revised

    def _repacked(self, edits: list[Edit]) -> bytes:
        """Return the bytes of the archive, with these edits made in its members."""
        from spellfix.office.archive import Archive
        from spellfix.office.repack import repacked
        from spellfix.office.splice import Letters, letters_changed, spliced

        members: dict[str, dict[Run, Letters]] = {}
        for row, letters in letters_changed(self.text, self.runs, self.offsets, edits).items():
            member = self.part_at(self.offsets[row]).member or ""
            members.setdefault(member, {})[self.runs[row]] = letters
        archive = Archive(self.data)
        return repacked(archive, {m: spliced(archive.read(m), members[m]) for m in members})
