"""Fighters, cards, scenarios, rule texts and art, and the readers for them."""
