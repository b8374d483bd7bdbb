"""The world, at a fixed 60 Hz. The same seed and the same actions at the same ticks give the same world.

So nothing here reads a clock, iterates over a set or acts inside a physics callback.
"""
