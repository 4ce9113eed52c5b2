"""Warcry's `expert` bot, and its hints."""
