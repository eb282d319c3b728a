"""What else the writer might have meant. Generous here; the ranker does the choosing."""
