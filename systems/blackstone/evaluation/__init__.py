"""How bots judge a position and answer each question."""
