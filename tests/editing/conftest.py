import pytest

from spellfix.editing.document import Document, read_for_editing
from spellfix.editing.proofreader import Proofreader
from spellfix.project.workspace import Options


@pytest.fixture
def opened(tmp_path, write):
    """A document that has been checked."""

    def opened(content, name="a.txt"):
        write({name: content})
        document = Document(read_for_editing(str(tmp_path / name)), Options())
        *_, report = Proofreader().check(document.request())
        document.accept(report)
        return document

    return opened
