"""Blackstone Fortress, with The Dreaded Ambull."""
