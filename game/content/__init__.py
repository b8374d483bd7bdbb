"""Typed definitions read from TOML. Server and client load the same ones; docs/content.md lists the fields."""
