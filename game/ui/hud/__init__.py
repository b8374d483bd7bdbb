"""What is always on screen. It only reads the replicas and the views."""
