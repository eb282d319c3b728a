"""Convert between offsets and the editor's positions. pygls would end a line at a form feed."""

from dataclasses import dataclass

from lsprotocol.types import Position, Range

from spellfix.editing.buffer import Buffer

_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


@dataclass(frozen=True)
class PositionCodec:
    """A converter between offsets and positions, whose columns count the editor's code units."""

    buffer: Buffer
    encoding: str  # the one agreed with the editor

    def span(self, range_: Range) -> tuple[int, int]:
        return self._offset(range_.start), self._offset(range_.end)

    def range(self, start: int, end: int) -> Range:
        return Range(self._position(start), self._position(end))

    def _offset(self, position: Position) -> int:
        start = self.buffer.offset((position.line, 0))
        end = self.buffer.offset((position.line, position.character))
        # A character takes from one to four units, so this guess can only be too far.
        while (excess := self._units(start, end) - position.character) > 0:
            end -= max(1, excess // 4)
        return end

    def _position(self, offset: int) -> Position:
        row, column = self.buffer.location(offset)
        return Position(row, self._units(offset - column, offset))

    def _units(self, start: int, end: int) -> int:
        codec, size = _UNITS[self.encoding]
        return len(self.buffer.text[start:end].encode(codec, "surrogatepass")) // size
