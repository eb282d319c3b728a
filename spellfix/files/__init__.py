"""Files on disk: reading them as text, and changing them without harm."""
