"""Menus over the game. Each works with a mouse, with keys alone, and with a gamepad alone."""
