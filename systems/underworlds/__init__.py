"""Warhammer Underworlds: Beastgrave."""
