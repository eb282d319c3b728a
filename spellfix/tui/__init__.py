"""The terminal editor: a view of `spellfix.editing`, made with Textual."""
