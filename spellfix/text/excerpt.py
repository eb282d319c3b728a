"""The old names, until `candidates/` and `train/` import `mapped.py`."""

from spellfix.text.mapped import PLACEHOLDER, MappedText

Excerpt = MappedText
__all__ = ["PLACEHOLDER", "Excerpt"]
