"""Content, art and conformance cases, installed as the package `baldric_assets`."""
