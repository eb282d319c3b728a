"""Turn strings into paragraphs, tokens and look-up keys. Nothing here checks spelling."""
