"""Warhammer Underworlds: Beastgrave."""

TITLE = "Warhammer Underworlds: Beastgrave"
