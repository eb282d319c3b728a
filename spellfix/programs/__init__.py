"""What is checked in a program besides its comments: its names, and the messages in its strings."""
