"""The `expert` bot, which also gives the hints."""
