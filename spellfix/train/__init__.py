"""Build the shipped data. Needs the `train` extra; nothing here runs when checking."""
