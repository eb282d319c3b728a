"""The languages that are parsed with tree-sitter.

To add one, depend on its grammar's wheel, add a row here, and write a query in `queries/` that
captures its nodes under these names:

    @comment    a comment, or a docstring
    @string     a literal, with its quotes
    @unquoted   a literal that has none, such as a heredoc
    @text       what people read between tags
    @markup     HTML around the code
    @code       code that the grammar leaves unparsed
    @name       a name, where it is defined
    @inherited  a @name that another definition dictates
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from spellfix.formats.heredocs import block_scalars, heredocs
from spellfix.formats.prose import Span


class Grammar(NamedTuple):
    """How to parse one language."""

    aliases: str  # the names of its format, which are those that Pygments knows it by
    module: str  # the name of its wheel's module, after "tree_sitter_"
    queries: str  # the names of its files in `queries/`
    joiner: str | None = None  # what stands between two strings that are one, besides white space
    function: str = "language"  # in the module
    has_c_comments: bool = True
    misread: Callable[[str], Iterable[Span]] | None = None  # finds literals that it may cut short
    deepest: int | None = None  # columns of indent; its scanner overruns a buffer not far past this

    @property
    def name(self) -> str:
        return self.aliases.split()[0]


_GRAMMARS = (
    Grammar("bash sh shell ksh zsh", "bash", "bash", has_c_comments=False, misread=heredocs),
    Grammar("c cpp c++", "cpp", "cpp", ""),  # A header may be in either, and this reads both.
    Grammar("csharp c# cs", "c_sharp", "csharp", "+"),
    Grammar("css", "css", "css"),
    Grammar("go golang", "go", "go", "+"),
    Grammar("java", "java", "java", "+"),
    Grammar("javascript js jsx", "javascript", "ecmascript javascript jsx", "+"),
    Grammar("kotlin", "kotlin", "kotlin", "+"),
    Grammar("php", "php", "php", ".", "language_php"),
    Grammar("python py python3", "python", "python", "+", has_c_comments=False, deepest=300),
    Grammar("ruby rb", "ruby", "ruby", "+", has_c_comments=False),
    Grammar("rust rs", "rust", "rust"),
    Grammar("swift", "swift", "swift", "+"),
    Grammar("toml", "toml", "toml", has_c_comments=False),
    Grammar("tsx", "typescript", "ecmascript typescript jsx", "+", "language_tsx"),
    Grammar("typescript ts", "typescript", "ecmascript typescript", "+", "language_typescript"),
    Grammar("yaml yml", "yaml", "yaml", has_c_comments=False, misread=block_scalars, deepest=120),
)
GRAMMARS = {alias: grammar for grammar in _GRAMMARS for alias in grammar.aliases.split()}
