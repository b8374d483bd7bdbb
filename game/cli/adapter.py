"""`baldric adapter`: one JSON scenario a line in, one JSON report a line out."""

import argparse
import json
import sys

from game.conformance.adapter import run


def main(arguments: list[str]) -> int:
    """Answer scenarios until input ends."""
    argparse.ArgumentParser(prog="baldric adapter", description=__doc__).parse_args(arguments)
    for number, line in enumerate(sys.stdin.buffer, 1):
        if not line.strip():
            continue
        try:
            report = run(json.loads(line))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            cause = f"{error} is missing or not defined" if isinstance(error, KeyError) else error
            print(f"baldric adapter: line {number} is not a well-formed scenario: {cause}", file=sys.stderr)
            return 1
        print(json.dumps(report), flush=True)
    return 0
