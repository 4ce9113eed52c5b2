"""Warcry: skirmishes in real inches and heights."""

TITLE = "Warcry"
