"""The arena demo: how an engine plugs into `equipment` and `radial`. See docs/architecture.md."""
