"""Replicas, prediction, the action bar and the wheel's providers. It never imports the sim, the server or pygame."""
