import pytest

import spellfix
from spellfix import Checker, formats

TEXT = "We did not «recieve» the file"


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", 'raise E(f"TEXT {a[\'b\']!r} from {c:>{d}}")\nb = """\nTEXT\n"""\n'),
        ("a.py", 'f("We did not ha"\n  "ve it. TEXT", "Unknown «adress»: %(a)s", "«Recieved»!")'),
        ("a.js", "f(`TEXT ${a({b})}`, 'It is done.\\n«Recieve» it now')\n"),
        ("a.jsx", '<p title="TEXT">You «recieve» {n} files<th>«Adress»</th></p>;\n'),
        ("A.java", 'class A { String a = "TEXT", b = """\n  TEXT\n  """; }\n'),
        ("a.c", '#define A "TEXT"\nint f() { printf("%-10s «recieved» %lu bytes\\n"); }\n'),
        ("a.c", 'int f() { printf("MailBox «recieved»: %d\\n"); }\n'),
        ("a.cs", 'var a = $"TEXT {b}" + f(@"TEXT");\n'),
        ("a.go", 'package a\nvar a, b = "TEXT: %w", `TEXT`\n'),
        ("a.rs", 'fn f() { println!("TEXT {a:?}", r#"TEXT"#); }\n'),
        ("a.rb", 'puts "TEXT #{a.b}", <<~END\n  TEXT\nEND\n'),
        ("a.php", '<h1>TEXT</h1>\n<?php echo "TEXT $a"; ?>\n'),
        ("a.sh", 'echo "\\033[31m«Recieved» it from ${A:-b}"\ncat <<EOF\nTEXT\nEOF\n'),
        ("a.kt", 'val a = "TEXT ${b.c}"\n'),
        ("a.swift", 'let a = "TEXT \\(b.c(1))"\n'),
        ("a.lua", 'print("TEXT")\n'),
        ("a.vue", '<template><p v-if="a > seperate">TEXT {{ a.adress }}</p></template>\n'),
        ("a.svelte", "{#if adress}«Recieved»{:else}<b on:click={() => seperate()}>TEXT</b>{/if}\n"),
        ("a.yml", "a: TEXT\nb:\n  - 'It isn''t «availible» now'\n  - c: >-\n      TEXT\n"),
        ("a.1", ".TH SEPERATE 1\n.B seperate\nTEXT\n"),
        ("a.json", '["We\xa0«recieve»\xa0it", "«Recieving»..."]'),
        ("a.properties", 'a = "{0}" is not a valid «adress»\n'),
        ("a.toml", "a = '''\nTEXT\n'''\nb = [\"TEXT\"]\n"),
        ("a.json", '{"a": ["The caf\\u00e9 said \\"no\\".\\nTEXT"]}'),
        ("a.xml", '<a b="TEXT">TEXT &amp; left<c><![CDATA[TEXT]]></c></a>'),
        ("a.pot", 'msgid "«Adress»"\nmsgid_plural ""\n"We did not "\n"«recieve» %d files"\n'),
        ("en.po", 'msgid ""\nmsgstr ""\n"Language: en_GB\\n"\n\nmsgid "a"\nmsgstr "TEXT"\n'),
    ],
)
def test_prose_in_code_and_data_is_checked(expect, name, source):
    expect(name, source.replace("TEXT", TEXT))


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", 'a = {"user adress": "adress"}["seperate key"]\nb = "/usr/lib/recieve/a b"\n'),
        ("a.py", 're.compile("the seperate thing")\na = r"\\bteh\\b \\w+ (seperate|b)"\n'),
        ("a.py", 'a = "select adress from b where c"\nb = "SELECT a FROM b JOIN seperate c"\n'),
        ("a.py", 'a = "the seperate words here".split()\nb = "Found %d librar%s in all"\n'),
        ("a.jsx", '<p className="seperate row"><code>the seperate call</code></p>;\n'),
        ("a.go", 'package a\ntype A struct { B int `json:"adress" db:"seperate name"` }\n'),
        ("a.sh", "grep -i 'the seperate thing' a\n"),
        ("a.yml", "user adress: recieve\nrun: |\n  make seperate\nb: git checkout seperate\n"),
        ("a.json", '{"user adress": "adress", "b": "tsc --out seperate && eslint adress"}'),
        ("a.xml", '<a name="adress">seperate<b xml:lang="fr">Un exemple</b></a>'),
        ("fr.po", 'msgctxt "seperate thing"\nmsgid "Address"\nmsgstr "Adresse du exemple"\n'),
        ("fr.json", '["Votre adresse", "Par exemple", "Impossible de recevoir le fichier"]'),
    ],
)
def test_keys_patterns_commands_and_translations_stay_quiet(expect, name, source):
    expect(name, source)


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.md", '```python\n# TEXT\nf("a seperate thing")\n```\n\n```\n# a seperate b\n```\n'),
        ("a.md", "- A\n\n  ```lua\n  -- TEXT\n  ```\n\n```php\n// TEXT\n```\n"),
        ("a.mdx", "```js\n// TEXT\nseperate()\n```\n"),
        ("a.rst", ".. code-block:: python\n   :name: seperate\n\n   # TEXT\n   seperate()\n"),
        ("a.tex", "\\begin{minted}{c}\n/* TEXT */\nseperate();\n\\end{minted}\n"),
        ("a.html", '<pre><code class="language-js"><i>// TEXT</i>\nseperate()</code></pre>'),
        ("a.c", "// next() is called, and then TEXT,\n// ```\n// f(); // TEXT\n// ```\n"),
        ("a.c", "/* It says:\n *\n *     TEXT\n */\n"),
    ],
)
def test_the_comments_of_a_code_block_are_checked(expect, name, source):
    expect(name, source.replace("TEXT", TEXT))


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.md", "```\n- We «recieve» it every single day.\n- recieve(it)\n```\n"),
        ("a.md", "```\nWe recieve it every single day.\n```\n"),
        ("a.conf.example", "# To «recieve»\nrecieve = yes\n#recieve = no\n"),
        ("a.conf", "#\tTo «recieve»\n\nWe\xa0«recieve»\xa0it\xa0every\xa0day\n"),
        ("a.m4", "dnl To «recieve»\nAC_RECIEVE(recieve)\n"),
        ("a.conf", "This is the only one that we\never «recieve».\nrecieve all\n"),
        ("a.conf", "We «recieve» well-formed mail (every day)\n\nrecieve.\n"),
    ],
)
def test_lists_comments_and_sentences_are_read_among_data(expect, name, source):
    expect(name, source)


def test_a_file_of_translations_is_not_checked_but_its_comments_are():
    strings = "".join(f'a{n}: "Impossible de recevoir votre adresse"\n' for n in range(100))
    document = Checker().read("# We recieve it.\n" + strings, "yaml")
    assert document.prose.text.strip() == "We recieve it."
    assert document.is_english(Checker().resources.lexicon)


def test_a_missing_space_between_two_literals_is_found():
    (finding,) = spellfix.check('f("The value must"\n  "be above zero.")', format="python")
    assert finding.suggestions[0].text.replace('"\n  "', "") == "must be"


def test_a_suggestion_does_not_close_its_string():
    (finding,) = spellfix.check("f('It doesnt matter at all.')", format="js")
    assert finding.suggestions[0].text == "doesn’t"


@pytest.mark.parametrize(
    ("format", "source"),
    [
        ("python", '# It is late.\nf("We recieve it.")\n'),
        ("markdown", "It is late.\n\n```c\n// We recieve it.\n```\n"),
        ("vue", "<!-- It is late. -->\n<p>We recieve it.</p>"),
    ],
)
def test_the_option_turns_off_all_that_is_inside_code_or_data(format, source):
    assert Checker().check(source, format=format)
    assert not Checker(strings=False).check(source, format=format)
    assert formats.read(source, format, strings=False).text.strip() == "It is late."


def test_many_texts_are_corrected_in_their_comments_alone():
    source = '# We recieve it.\nlenght = "We recieve it."\n'
    corrected = Checker().correct_many([source], format="python")
    assert list(corrected) == [source.replace("recieve", "receive", 1)]


@pytest.mark.parametrize(
    ("format", "source"),
    [
        ("java", "/** It is all that we did not recieve.<BR>\n * <table><td>recieve</td> */"),
        ("python", '"""It.\n\n.. data:: a\n\n   We recieve it when we recieve the rest.\n"""'),
        ("markdown", "Use <?php tags.\n\n" + "It is late.\n" * 50 + "We recieve ?> and recieve."),
    ],
)
def test_markup_in_a_comment_or_a_sentence_hides_no_word(format, source):
    assert [f.text for f in spellfix.check(source, format=format)] == ["recieve"] * 2
