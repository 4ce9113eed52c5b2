"""Beastgrave in the window."""
