"""The window: scenes, board views, widgets and animation. It shows what the rules offer, and decides nothing."""
