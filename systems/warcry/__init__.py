"""Warcry: skirmishes in real inches and heights."""
