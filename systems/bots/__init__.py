"""Players that are programs. What is clever about each game is in that game's folder."""
