"""How much content there may be. The bounds of single fields are in their types."""

MOST_TOML_BYTES = 1024 * 1024
MOST_SVG_BYTES = 4 * 1024 * 1024
MOST_LAYER_BYTES = {".toml": 8 * MOST_TOML_BYTES, ".svg": 64 * MOST_SVG_BYTES}
MOST_FILES = 20_000
"""In one layer, counting folders and files of every type."""
MOST_NESTING = 32
"""Of folders, of TOML tables and lists, and of SVG elements."""
MOST_VIEW_BOX = 2048

MOST_DEFINITIONS = 5000
"""Of each kind. A snapshot has 16 bits for an enemy's kind."""
MOST_OF_KIND = {"slot": 32, "page": 32}
MOST_WAVE_ENEMIES = 1000
MOST_EXTRA_POSITIONS = 16
"""Over all slots at once. Emptying them when a belt comes off must fit in one call queue (E26)."""

MOST_PROBLEMS = 200
"""Listed for one file."""
