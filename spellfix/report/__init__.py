"""Findings as output, for people and for programs."""
