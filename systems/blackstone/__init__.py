"""Blackstone Fortress, with The Dreaded Ambull."""

TITLE = "Blackstone Fortress: The Dreaded Ambull"
