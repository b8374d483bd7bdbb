"""Players, commands in, snapshots out, and saves. It never loads pygame."""
