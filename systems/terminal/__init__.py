"""The commands, and the list of games."""
