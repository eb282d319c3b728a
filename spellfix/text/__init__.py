"""Strings into paragraphs, tokens and look-up keys. Nothing here judges spelling."""
