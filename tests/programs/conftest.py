import re

import pytest

import spellfix
from spellfix import formats


@pytest.fixture
def expect():
    """Check that a file's findings are just the words in «marks», and that none is ever changed."""

    def expect(name, marked):
        source, wanted = "", []
        for number, part in enumerate(re.split("[«»]", marked)):
            wanted += [(len(source), part)] * (number % 2)
            source += part
        format = formats.format_of(name, source)
        findings = spellfix.check(source, format=format)
        assert [(f.start, f.text) for f in findings] == wanted
        assert not any(f.autofix for f in findings)
        assert spellfix.correct(source, format=format, min_confidence=0) == source
        other = spellfix.check(source.replace("\n", "\r\n"), format=format)
        assert [(f.line, f.column) for f in other] == [(f.line, f.column) for f in findings]

    return expect
