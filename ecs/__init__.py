"""The table every game stands on: world, questions, journal and saves."""
