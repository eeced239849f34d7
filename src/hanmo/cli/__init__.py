"""The `hanmo` command: turn flags into API calls, and show progress and errors."""

import io
import logging
import sys

from hanmo import HanmoError
from hanmo.cli.commands import app
from hanmo.cli.display import warn


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # as stderr is, in any locale
    logging.getLogger("fontTools").setLevel(logging.CRITICAL)  # its remarks on other people's fonts
    try:
        app()
    except HanmoError as error:
        warn(str(error))
        sys.exit(1)
