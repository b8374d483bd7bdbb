"""`python -m game` is `baldric`."""

from game.cli import main

raise SystemExit(main())
