"""The language server: it shows the findings of `editing/` in other editors."""
