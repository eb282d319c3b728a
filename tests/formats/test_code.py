import re

import pytest

import spellfix
from spellfix import formats
from spellfix.formats.languages import COMMON_LANGUAGES
from spellfix.formats.lexed import finds_comments

TEXT = "we did not recieve it"


@pytest.mark.parametrize(
    ("format", "code"),
    [
        ("js", "const a = <p>We accept image/* files</p>;\nfail(\n  'TEXT'\n);\n/* end */"),
        ("jsx", "const a = <p>Any /* file</p>;\nfail(\n  'TEXT'\n);\n/* end */"),
        ("js", "const a = (\n  <pre>\n    // TEXT\n  </pre>\n);"),
        ("tsx", "const a = (\n  <b onClick={() => go()}>\n    /* TEXT */\n  </b>\n);"),
        ("js", "const a = <p>{n} // TEXT\n</p>;"),
        ("js", "const a = <p>Don't</p>;\nconst b = 'x' + `\n// TEXT\n`;"),
        ("js", 'const a = <p>5" disk</p>;\nconst b = "see // TEXT";'),
        ("js", "if (a) /[/*]/.test(b);\nfail(\n  'TEXT'\n);\n/* end */"),
        ("js", "if (a) /b [ // TEXT]/.test(c);"),
        ("ts", "const a = `${b(`x`)}\n// TEXT\n`;"),
        ("perl", "print if $s =~ m#TEXT#;"),
        ("perl", "$s =~ s#it is so#TEXT#g;"),
        ("perl", "$s =~ m! a # TEXT!;"),
        ("perl", "$s =~ s{a}\n  {b # TEXT};"),
        ("perl", "$s =~ s|a|b # TEXT|;"),
        ("perl", "my $s = q#TEXT#;"),
        ("perl", "my $s = qq~\n# TEXT\n~;"),
        ("perl", "my @s = split / # TEXT/, $t;"),
        ("perl", "print <<~ 'A B';\n  # TEXT\n  A B"),
        ("perl", "print <<A, <<B;\nfirst\nA\n# TEXT\nB"),
        ("perl", 'print <<"";\n# TEXT\n'),
        ("sh", "cat <<EOF\n# TEXT"),
        ("sh", "sed s/a/\\ #TEXT/"),
        ("docker", "ENV A=b # TEXT"),
        ("sql", "SELECT q'[it's -- TEXT]';"),
        ("python", '"""TEXT""".split()'),
        ("perl", "format STDOUT =\n# TEXT\n."),
        ("ruby", "a = %w[\n  # TEXT\n]"),
        ("ruby", "puts %q(\n  # TEXT\n)"),
        ("ruby", "a.b(<<~sql.strip)\n  # TEXT\nsql"),
        ("ruby", "a\n__END__\n# TEXT"),
        ("sh", 'cat <<"end of it"\n# TEXT\nend of it'),
        ("sh", "cat <<END-X\n# TEXT\nEND-X"),
        ("sh", "cat << \\.\n# TEXT\n."),
        ("sh", "cat <<!\n# TEXT\n!"),
        ("sh", "cat <<-'a.b'\n\t# TEXT\n\ta.b"),
        ("sh", "cat <<EOF\nEOFX\n# TEXT\nEOF"),
        ("sh", 'a="$(cat <<EOF\nsay "b\n# TEXT\nEOF\n)"'),
        ("sh", "echo a\\ b#TEXT"),
        ("sh", "echo ${#a} TEXT"),
        ("fish", "echo 'a\n# TEXT\n'"),
        ("php", "<?php\n$a = <<<'eot'\n// TEXT\n  eot;"),
        ("docker", "COPY <<EOF /a\n# TEXT\nEOF"),
        ("terraform", "a = <<-eot\n  # TEXT\n  eot"),
        ("powershell", "$a = @'\nit's\n# TEXT\n'@"),
        ("make", "define A\n# TEXT\nendef"),
        ("cmake", "set(a [=[\n# TEXT\n]=])"),
        ("lua", "a = [==[\n-- TEXT\n]==]"),
        ("c", 'auto a = R"x(\n// TEXT\n)x";'),
        ("cpp", '#define A R"(\n// TEXT\n)"'),
        ("c", 'char *a = "b \\\n// TEXT";'),
        ("rust", 'let a = r##"b "#\n// TEXT\n"##;'),
        ("swift", 'let a = #"b " // TEXT"#'),
        ("swift", 'let a = """\n  b"\n  // TEXT\n  """'),
        ("csharp", 'var a = $$"""\n  b"\n  // TEXT\n  """;'),
        ("csharp", 'var a = @$"b\\\n// TEXT\n";'),
        ("groovy", "def a = $/\n// TEXT\n/$"),
        ("sql", "SELECT $a$\n-- TEXT\n$a$;"),
        ("haskell", "a = [text|\n-- TEXT\n|]"),
        ("ocaml", "let a = {x|\n(* TEXT *)\n|x}"),
        ("r", 'a <- r"(b"\n# TEXT\n)"'),
        ("tcl", "set a {b # TEXT}"),
        ("yaml", "a: |\n  # TEXT\n  b"),
        ("yaml", "- !b &c >2-\n    b\n  # TEXT"),
        ("yaml", "a: |\n    b\n  # TEXT"),
        ("toml", "a = '''\n# TEXT\n'''"),
        ("python", 'a = \\\n    """TEXT"""'),
        ("go", '/*\nint f(int a) {\n  TEXT\n}\n*/\nimport "C"'),
        ("go", '// TEXT\nimport (\n  "C"\n)'),
        ("vim", 'let a =<< END\n" TEXT\nEND'),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_literal_is_never_taken_for_a_comment(treatment, format, code, line_end):
    source = (code.replace("TEXT", TEXT) + "\n").replace("\n", line_end)
    assert treatment(format, source) in (["rigid"], ["unread"])
    prose = formats.read(source, format)
    assert all(prose.is_embedded(*word.span()) for word in re.finditer("recieve", prose.text))


def test_a_comment_that_may_be_a_literal_is_read_even_when_strings_are_not():
    assert TEXT in formats.read(f"ENV A=b # {TEXT}\n", "docker", strings=False).text


@pytest.mark.parametrize(
    ("format", "code"),
    [
        ("go", "// Output:\n// first\n//\n// TEXT"),
        ("go", "// Unordered output: TEXT"),
        ("go", "a() // want `b` TEXT"),
        ("go", "//export recieve"),
        ("go", "// +kubebuilder TEXT"),
        ("go", "// Run it with:\n//\tgo run and recieve"),
        ("c", "a(); // expected-error@+1 TEXT"),
        ("c", "a(); /* { dg-error TEXT } */"),
        ("c", "// CHECK-NEXT: TEXT"),
        ("c", "a(/* recieve */ 1);"),
        ("c", "// return recieve;"),
        ("rust", "a(); //~^ ERROR TEXT"),
        ("rust", "/// # How to recieve it"),
        ("rust", "/// > TEXT"),
        ("rust", "/// ````\n/// ```\n/// TEXT\n/// ````"),
        ("java", "/**\n * For instance: <pre class='a'>\n * TEXT\n * </pre>\n */"),
        ("java", "/**\n * {@snippet :\n * TEXT\n * }\n */"),
        ("csharp", "/// <code>\n/// TEXT\n///\n/// </code>"),
        ("js", "// ==UserScript==\n// TEXT\n// ==/UserScript=="),
        ("js", "a(); // => TEXT"),
        ("js", "console.log(a); // TEXT"),
        ("js", "/* global recieve, send */"),
        ("r", "#> TEXT"),
        ("r", "## [1] TEXT"),
        ("sh", "### BEGIN INIT INFO\n# Description: TEXT\n### END INIT INFO"),
        ("sh", "#SBATCH --comment TEXT"),
        ("sh", "#$ -N recieve"),
        ("sh", "# PBS -q recieve"),
        ("sh", "# $ make\n# TEXT"),
        ("sh", "# Maintainer: TEXT"),
        ("c", "/*\nPlugin Name: TEXT\n*/"),
        ("sql", "-- name: Recieve :one"),
        ("python", "# /// script\n# TEXT\n# ///"),
        ("python", "a()  # E: TEXT"),
        ("python", 'def p(a):\n    """b : c\n         | recieve PLUS c"""'),
        ("python", 'def p(a):\n    """b: recieve PLUS c"""'),
        ("python", 'def p(a):\n    """b ::= c\n    recieve PLUS c"""'),
        ("python", '"""\nHow to recieve it\n=================\n"""'),
        ("elixir", '@doc """\n  iex> a()\n  TEXT\n"""'),
    ],
)
def test_a_comment_that_is_not_running_prose_is_not_changed(treatment, format, code):
    assert treatment(format, code.replace("TEXT", TEXT) + "\n") in (["rigid"], ["unread"])


@pytest.mark.parametrize(
    ("format", "code"),
    [
        ("c", "a = b / c; // TEXT"),
        ("c", "char a = '\"';\n/* TEXT */"),
        ("c", "//TEXT"),
        ("c", "/*\n * Note: TEXT\n */"),
        ("c", "/**\n * @size: TEXT\n */"),
        ("cpp", 'cout << "a" << endl;\n// TEXT'),
        ("rust", "fn a<'b>(c: &'b str) {}\n// TEXT"),
        ("rust", "/// # Errors\n///\n/// TEXT"),
        ("go", "a := `b`\n// TODO(ann): TEXT"),
        ("js", "const a = /[\"'`]/;\n// TEXT"),
        ("js", "a = b / c; // TEXT"),
        ("js", "/**\n * @returns {boolean} TEXT\n */"),
        ("jsx", "const a = <p>Hello</p>;\n// TEXT\nfunction b() {}"),
        ("jsx", "const a = <p>\n  {/* TEXT */}\n</p>;"),
        ("ts", "let a: Array<B> = []\n// TEXT\nfunction c() {}"),
        ("perl", "my %s = (y => 1, q => $m{a});\n# TEXT"),
        ("ruby", "a = b % c\n# TEXT"),
        ("sh", "cat <<EOF\nit's\nEOF\n# TEXT"),
        ("sh", "### BEGIN INIT INFO\n# Provides: a\n### END INIT INFO\n# TEXT"),
        ("yaml", "a: it's\nb: |\n  c\n# TEXT"),
        ("haskell", "a' = [b | b <- c]\n-- TEXT"),
        ("lisp", "(a 'b)\n;; TEXT"),
        ("python", "# It's late.\n# HTTP says that TEXT"),
        ("python", "# There are two\n# cases: TEXT"),
        ("python", 'def a():\n    r"""TEXT"""'),
        ("python", '"""A.\n\nArgs:\n    output: TEXT\n"""'),
        ("python", '"""A.\n\nReturns:\n    TEXT\n"""'),
        ("python", '"""A.\n\n:param b:\n    TEXT\n"""'),
        ("python", '"""\nA title\n~~~~~~~\n\nTEXT\n"""'),
        ("rust", "/// ```a```\n///\n/// TEXT"),
        ("python", '"""A.\n\nNotes\n-----\nTEXT\n"""'),
        ("python", "a = 1" + " " * 999 + "\n" * 999 + "b" * 999 + "\n# TEXT"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_an_ordinary_comment_may_be_fixed(treatment, format, code, line_end):
    source = (code.replace("TEXT", TEXT) + "\n").replace("\n", line_end)
    assert treatment(format, source) == ["free"]


@pytest.mark.parametrize("format", ["html+django", "html+handlebars"])
def test_sentences_between_tags_are_checked_and_rigid(treatment, format):
    source = f'<a b="{TEXT}">{TEXT}</a><a>recieve</a>\n<!-- {TEXT} -->\n'
    assert treatment(format, source) == ["unread", "rigid", "unread", "free"]


@pytest.mark.parametrize(
    ("format", "code"), [("js", "/* " * 100_000), ("c", "int" + " " * 200_000 + "a")], ids=len
)
def test_malformed_code_is_read_without_backtracking(treatment, format, code):
    assert treatment(format, f"// {TEXT}\n{code}") == ["free"]


@pytest.mark.parametrize("format", ["c", "lua"])
def test_a_parser_or_lexer_that_takes_too_long_is_stopped(monkeypatch, format):
    monkeypatch.setattr("spellfix.formats.outline.SECONDS_TO_START", -1)
    with pytest.raises(spellfix.FormatError, match="too slow to read as"):
        formats.read("int a;" * 1000, format)


@pytest.mark.parametrize(
    ("format", "code"),
    [
        ("yaml", "- " * 30_000),
        ("python", "".join(f"{' ' * depth}if a:\n" for depth in range(600)) + " " * 601 + "'a'"),
    ],
    ids=["yaml", "python"],
)
def test_nesting_that_would_crash_a_grammar_is_left_to_the_lexer(treatment, format, code):
    assert treatment(format, f"# {TEXT}\n{code}") == ["free"]


@pytest.mark.parametrize(
    ("format", "code"),
    [
        *((name, "/** TEXT */") for name in "c csharp css go java js kotlin swift tsx ts".split()),
        *((name, "/// TEXT") for name in "cpp csharp rust swift".split()),
        *((name, "# TEXT") for name in "bash python ruby toml yaml".split()),
        ("csharp", '/// <param name="a">TEXT</param>'),
        ("php", "<?php\n/** TEXT */"),
        ("c", "#define A 1 // TEXT"),
        ("c", "MACRO(int a b)\n\nint c;\n// TEXT"),
        ("c", "MACRO(int a b) /* It's odd. */\n\nint c;\n// TEXT"),
        ("yaml", "a: b\n{{- if c }}\n# TEXT"),
        ("vue", "<script>\n// TEXT\n</script>"),
        ("xml", "<!-- TEXT -->"),
    ],
)
def test_each_grammar_finds_its_comments(treatment, format, code):
    assert treatment(format, code.replace("TEXT", TEXT) + "\n") == ["free"]


def test_every_language_that_is_taken_to_have_comments_has_them():
    assert [name for name in COMMON_LANGUAGES if not finds_comments(name)] == []


@pytest.mark.parametrize("start", ["@c recieve", "@section recieve", "\\subsection recieve"])
def test_a_line_is_read_after_the_code_or_anchor_that_doxygen_starts_it_with(treatment, start):
    code, prose = treatment("c", f"/** {start} {TEXT}. */")
    assert code == "unread" != prose


def test_a_starred_comment_may_indent_all_its_lines_alike(treatment):
    source = "/*    a.c\n *\n *    We recieve it.\n *\n *        recieve it\n */"
    assert treatment("c", source) == ["free", "unread"]


@pytest.mark.parametrize("source", ["{}\n=cut\n\nrecieve();\n", "recieve();\n__END__\n\n{}"])
def test_the_documentation_in_perl_is_read_less_its_code_and_is_rigid(treatment, source):
    pod = "=head1 To recieve\n\nB<recieve> C<< a->recieve >>\n\n recieve\n\n=begin a\n\nrecieve"
    found = treatment("perl", source.format(pod))
    assert found.pop(-1 if "cut" in source else 0) == "unread"
    assert found == ["rigid", "rigid", "unread", "unread", "unread"]


def test_a_copy_of_that_documentation_in_comments_is_not_read(treatment):
    assert treatment("perl", f"#pod {TEXT}\n#pod\n\n# {TEXT}\n") == ["unread", "free"]
