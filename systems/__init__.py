"""What acts on the world: shared rules, bots, the window, the games and the commands."""
