"""The player's own warbands: what they can be picked from, where they are kept, and how they are imported."""
