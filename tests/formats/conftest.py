import re

import pytest

from spellfix import formats


@pytest.fixture
def treatment():
    """What a reader makes of each `recieve` in a source: "free", "rigid" or "unread"."""

    def treatment(format, source):
        prose = formats.read(source, format)
        read = {
            prose.source_span(*word.span()): "free" if prose.is_free(*word.span()) else "rigid"
            for word in re.finditer("(?i)recieve", prose.text[:])
        }
        return [read.get(word.span(), "unread") for word in re.finditer("(?i)recieve", source)]

    return treatment
