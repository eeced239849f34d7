"""The command that writes pages. Its docstring is the help text."""

import os
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

import hanmo
from hanmo.cli.display import (
    Output,
    progress_bars,
    say,
    warn,
    warn_of_faulty,
    warn_of_skipped,
    without_idle_threads,
)
from hanmo.core.files import read_text, reading

Preset = Literal["card", "letter", "ruled", "squared", "copybook", "scroll", "couplet"]


def write(
    hand_and_text: list[str],
    /,
    *,
    output: Output,
    source: Annotated[Path | None, Parameter(name="--from")] = None,
    preset: Preset = "card",
    vertical: bool = False,
    page: str | None = None,
    size: float | None = None,
    ink: str | None = None,
    paper: str | None = None,
    signature: str = "",
    seal: str = "",
    convert: Literal["simplified", "traditional"] | None = None,
    punctuation: Literal["mainland", "taiwan"] | None = None,
    dpi: float | None = None,
    plotter: bool = False,
    animate: bool = False,
    seed: int = 0,
    variants: int | None = None,
    weight: float | None = None,
    slant: float | None = None,
    neatness: float | None = None,
    engine: Literal["default", "xu"] = "default",
    reference: Path | None = None,
    wording: Annotated[str | None, Parameter(name="--text")] = None,
    target: str | None = None,
    device: str | None = None,
) -> None:
    """Write a text in a hand, as a card, a letter, a scroll, a couplet or a copybook.

    Parameters
    ----------
    hand_and_text
        A saved hand, other samples, a font or a training run; and then the text, in quotes.
    output
        The page to write: .png, .svg or .pdf.
    source
        A UTF-8 file to take the text from.
    preset
        The kind of page. A card is cut to fit a short text, and is a letter for a long one.
    vertical
        Write in columns, from the right.
    page
        a3, a4, a5, letter, or a width and height in mm like 100x150.
    size
        The height of a character, in mm.
    ink
        A colour, like navy or #1a2b3c.
    paper
        A colour.
    signature
        A closing line, such as a date and a name.
    seal
        The characters of a red seal, up to 9.
    convert
        Turn the text into these characters first.
    punctuation
        Stops in the corner of their square, or in the middle. By default, as suits the text.
    dpi
        Of a PNG. By default 300, or fewer for a large page.
    plotter
        Make an SVG of single lines in stroke order, for a pen plotter.
    animate
        Make an SVG that writes itself.
    seed
        Another seed gives another page; the same one gives the same.
    variants
        The most forms of one character. By default 8, but a font's glyphs are drawn as they are.
    weight
        Times the pen's width, from 0.5 to 2. By default, as saved in the hand.
    slant
        Degrees to the right, from -20 to 20.
    neatness
        From 0, as written, to 1, as the standard forms.
    engine
        How to imitate the writer: xu is the method of Xu et al. (2009).
    reference
        A font whose skeletons give the standard forms, for rare characters or regional ones.
    wording
        What the sample pages say, if the hand is given as photos of pages.
    target
        For a run with several targets, the name of the one to draw.
    device
        For a run: cpu, cuda, cuda:N or mps. By default, the best there is.
    """
    options = {k: v for k, v in locals().items() if k not in ("hand_and_text", "source")}
    without_idle_threads()
    hand, text = _parted(hand_and_text, source)
    with progress_bars() as progress:
        report = hanmo.write(hand, text, **options, progress=progress)
    warn_of_skipped(report.skipped)
    if report.missing:
        named = (
            f"{text} ({' '.join(f'U+{ord(c):04X}' for c in text[:8])})" for text in report.missing
        )
        warn(f"Left as gaps, as hanmo cannot write them: {', '.join(named)}")
    warn_of_faulty(report.faulty)
    for path in report.paths:
        say(
            f"Page: {path}"
            if len(report.paths) == report.pages
            else f"Pages: {path} ({report.pages:,})"
        )


def _parted(arguments: list[str], source: Path | None) -> tuple[list[str], str]:
    if source is not None:
        with reading():
            return arguments, read_text(source)
    *hand, text = arguments
    if not hand:
        raise hanmo.HanmoError(
            "There is no text to write; give it after the hand, or --from a file."
        )
    if text.lower().endswith(".txt") and os.path.isfile(text):  # noqa: PTH113 (text may be too long for a Path)
        raise hanmo.HanmoError(f"{text} is a file; to write what it says, give --from {text}.")
    return hand, text
