"""The command that opens the studio. Its docstring is the help text."""

from functools import partial
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

import hanmo
from hanmo.cli.display import without_idle_threads


def studio(
    *,
    port: int = 8765,
    folder: Path | None = None,
    share: bool = False,
    browser: Annotated[bool, Parameter(negative="--no-browser")] = True,
) -> None:
    """Make a font in your browser, with no further commands. Ctrl-C stops it.

    Parameters
    ----------
    port
        Where it listens; 0 takes any that is free.
    folder
        Where it keeps your work. By default, in your user's data folder.
    share
        Let a phone or tablet on the same network join, by a QR code.
    browser
        Open the page.
    """
    without_idle_threads()
    announce = partial(print, flush=True)
    hanmo.studio(port=port, folder=folder, share=share, browser=browser, announce=announce)
