"""Facts about English that are stated as rules, and not learned."""
