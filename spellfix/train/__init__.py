"""Build the shipped data. This needs the `train` extra, and none of it runs in a check."""
