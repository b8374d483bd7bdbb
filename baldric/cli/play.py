"""`baldric`, or `baldric play`: the game, alone."""

import tempfile
from argparse import ArgumentParser, RawDescriptionHelpFormatter

from baldric.cli import COMMANDS, importing
from baldric.cli.options import add_solo_flags
from game.content.files import SHIPPED, Picture
from game.ui.render import window
from game.ui.world.ground import Ground

UNSEEN_SECONDS = 20


def main(arguments: list[str]) -> int:
    """Play until the window is closed."""
    parser = ArgumentParser(
        prog="baldric",
        description="Play Baldric.",
        epilog="commands, each with its own --help:\n"
        + "\n".join(f"  {name:10}{words}" for name, words in COMMANDS.items()),
        formatter_class=RawDescriptionHelpFormatter,
    )
    add_solo_flags(parser)
    options = parser.parse_args(arguments)
    if not window.start():
        return _play_headless(arguments)
    # The ground takes as long to paint as the rest of the game does to load, so another core starts on it first.
    ground = Ground(Picture(SHIPPED / "art" / "arena.svg"))
    ground.prepare(window.ZOOM * (window.first_size()[1] / window.SIZE[1]))
    with importing():
        from baldric.launcher.launcher import Launcher
        from game.content.loading import load_content
        from game.server.saves import default_folder
        from game.ui.shell import Shell

    content, folder = load_content(options.content), options.save_dir or default_folder()
    with Launcher(options, folder, content) as launcher:
        launcher.start_solo(Shell(content, folder, ground=ground))
        launcher.run()
    return launcher.exit_status


def _play_headless(arguments: list[str]) -> int:
    """Let the bot play when there is no display. A temporary `--save-dir` protects the player's own save."""
    from baldric.cli import autoplay

    print(f"There is no display, so a bot will play for {UNSEEN_SECONDS} game seconds instead.", flush=True)
    flags = ["--seconds", str(UNSEEN_SECONDS), "--screenshots", tempfile.mkdtemp(prefix="baldric-")]
    with tempfile.TemporaryDirectory() as scratch:
        return autoplay.main([*arguments, *flags, "--save-dir", scratch])
