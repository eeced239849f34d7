"""The commands that print and read pages. Their docstrings are the help text."""

from pathlib import Path
from typing import Literal

import hanmo
from hanmo.cli.display import Output, progress_bars, say, warn_of_skipped


def read(samples: list[Path], /, *, output: Output, text: str | None = None) -> None:
    """Cut the characters out of photos of pages, and show what was taken.

    Parameters
    ----------
    samples
        Photos, scans or PDFs of pages, or any other samples.
    output
        A new folder, for a picture of each character and a report on each page.
    text
        What the pages say, or a .txt file of it. By default, the .txt beside each page, or else a
        template's code, or else whatever can be recognised.
    """
    with progress_bars() as progress:
        report = hanmo.read(samples, output, text=text, progress=progress)
    warn_of_skipped(report.skipped)
    pictures, characters = len(report.written), len(set(report.written))
    say(f"Samples: {report.path} ({pictures:,} pictures of {characters:,} characters)")
    for path in report.reports:
        say(f"Report: {path}")


def template(
    *,
    output: Output,
    count: int = 24,
    hand: list[Path] | None = None,
    traditional: bool = False,
    brush: bool = False,
    punctuation: bool = False,
    digits: bool = False,
    latin: bool = False,
    paper: Literal["a4", "letter"] = "a4",
) -> None:
    """Make a sheet to print, fill in and photograph.

    Parameters
    ----------
    output
        The PDF to write.
    count
        How many Chinese characters to ask for, the most useful first.
    hand
        A saved hand or other samples: ask for what they lack most.
    traditional
        Ask for traditional characters.
    brush
        Large cells, for a brush.
    punctuation
        Ask for Chinese punctuation too.
    digits
        Ask for digits too.
    latin
        Ask for Latin letters too.
    paper
        The size of paper.
    """
    arguments = dict(locals())
    with progress_bars() as progress:
        report = hanmo.template(**arguments, progress=progress)
    pages = f"{report.pages:,} page{'s' * (report.pages > 1)}"
    say(f"Template: {report.path} ({len(report.characters):,} characters on {pages})")
