"""The `hanmo` command: turn flags into API calls, and show progress and errors."""

import gc
import io
import logging
import sys

from cyclopts import App, Parameter

from hanmo import HanmoError
from hanmo.cli.display import warn
from hanmo.cli.fonts import font, learn, pick
from hanmo.cli.judging import survey, verify
from hanmo.cli.pages import read, template
from hanmo.cli.research import evaluate, train
from hanmo.cli.studio import studio
from hanmo.cli.teaching import beautify, tutor
from hanmo.cli.writing import write

app = App(
    name="hanmo",
    help="A complete Chinese font in your own hand, from two dozen characters.",
    default_parameter=Parameter(negative=()),
)
MAKING = studio, font, learn, write, pick, read, template
for command in (*MAKING, survey, verify, tutor, beautify, train, evaluate):
    app.command(command)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # as stderr is, in any locale
    logging.getLogger("fontTools").setLevel(logging.CRITICAL)  # its remarks on other people's fonts
    gc.set_threshold(100_000)  # loading libraries makes no garbage, but would set it off often
    try:
        app()
    except HanmoError as error:
        warn(str(error))
        sys.exit(1)
    finally:
        gc.freeze()  # the process is ending, and need not look for cycles first
