"""Menus over the game. Each works with a mouse, with keys alone, and with a gamepad alone.

The first frame needs none of them, so each is imported where it is opened. `warmup` has done so long before.
"""
