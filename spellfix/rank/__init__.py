"""Weigh candidates in their sentence, and decide what is wrong and what was meant."""
