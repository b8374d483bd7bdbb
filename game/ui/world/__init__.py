"""Draws the arena from a `Scene`. `stage` puts the other modules in order; nothing here changes the game."""
