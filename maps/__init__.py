"""Tiled maps, their reader, and the geometry of hexes and mats."""
