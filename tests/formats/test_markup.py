import re
from importlib import import_module
from pathlib import Path
from random import Random

import pytest

from spellfix import formats
from spellfix.formats.markup import Inline


def inlines():
    for module in map(import_module, modules()):
        for name, value in vars(module).items():
            if isinstance(value, Inline):
                yield pytest.param(value, id=f"{module.__name__}.{name}")


def modules():
    paths = Path(formats.__file__).parent.glob("[a-z]*.py")
    return sorted(f"{formats.__name__}.{path.stem}" for path in paths)


@pytest.fixture(scope="module")
def markup():
    """The cases of the tests in this folder, as they are and jumbled."""
    tests = "".join(path.read_text("utf-8") for path in sorted(Path(__file__).parent.glob("*.py")))
    cases = "\n".join(re.findall(r"""(?m)^ {8}f?["'](.*)["'],$""", tests))
    text = cases.replace("\\n", "\n").replace("\\\\", "\\")
    return text + "".join(Random(0).choices(re.findall(r"\w+|\W{1,3}", text), k=5000))


@pytest.mark.parametrize("inline", [*inlines()])
def test_no_rule_starts_where_the_quick_pattern_does_not_look(inline, markup):
    starts = [match.start() for match in inline._pattern.finditer(markup)]
    assert [markup[at : at + 20] for at in starts if not inline._first.match(markup, at)] == []
