"""The files that typos and cspell mean by the commoner names of types and languages."""

_OWN_ENDING = (
    "awk bat cmake cs css csv d dart elm fish gleam go graphql java jl json jsonc jsonl less lock "
    "log lua nim nix org pdf php po pod qml rst scala scss sql svelte svg swift tf toml txt vue "
    "xml zig zsh"
)
_OTHERS = {
    "asciidoc": "*.adoc *.asciidoc",
    "asm": "*.asm *.s *.S",
    "c": "*.c *.h",
    "cert": "*.cer *.crt *.key *.pem",
    "config": "*.cfg *.config *.ini",
    "cpp": "*.cc *.cpp *.cxx *.h *.hh *.hpp *.hxx",
    "csharp": "*.cs",
    "diff": "*.diff *.patch",
    "docker dockerfile": "*Dockerfile*",
    "elixir": "*.ex *.exs",
    "hs haskell": "*.hs *.lhs",
    "html": "*.htm *.html",
    "javascript": "*.js *.cjs *.mjs",
    "javascriptreact": "*.jsx",
    "js": "*.js *.cjs *.mjs *.jsx *.vue",
    "julia": "*.jl",
    "jupyter": "*.ipynb",
    "kotlin": "*.kt *.kts",
    "license": "COPYING* LICEN[CS]E* NOTICE*",
    "make makefile": "[Mm]akefile Makefile.* *.mk *.mak",
    "md": "*.md *.markdown *.mdx",
    "markdown": "*.md *.markdown",
    "mdx": "*.mdx",
    "minified": "*.min.*",
    "perl": "*.pl *.pm *.t",
    "plaintext": "*.txt",
    "protobuf": "*.proto",
    "py": "*.py *.pyi pyproject.toml",
    "python": "*.py *.pyi",
    "r": "*.R *.Rmd",
    "restructuredtext": "*.rst",
    "ruby": "*.rb *.rake *.gemspec Gemfile Rakefile",
    "rust": "*.rs Cargo.toml",
    "sh shellscript": "*.sh *.bash *.ksh",
    "tex latex": "*.tex *.ltx *.bib *.cls *.sty",
    "ts": "*.ts *.cts *.mts *.tsx",
    "typescript": "*.ts *.cts *.mts",
    "typescriptreact": "*.tsx",
    "vimscript": "*.vim",
    "yaml": "*.yaml *.yml",
}

PATTERNS = {name: [f"*.{name}"] for name in _OWN_ENDING.split()} | {
    name: patterns.split() for names, patterns in _OTHERS.items() for name in names.split()
}
