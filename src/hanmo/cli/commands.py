"""The commands. Their docstrings are the help text."""

from pathlib import Path
from typing import Annotated, Literal

from cyclopts import App, Parameter

import hanmo
from hanmo.cli.display import progress_bars, say, warn

app = App(
    name="hanmo",
    help="A complete Chinese font in your own hand, from two dozen characters.",
    default_parameter=Parameter(negative=()),
)

Output = Annotated[Path, Parameter(name=["--output", "-o"])]


@app.command
def font(
    samples: list[Path],
    /,
    *,
    output: Output,
    chars: str | None = None,
    name: str | None = None,
    engine: Literal["default", "xu"] = "default",
    seed: int = 0,
    variants: int = 1,
    copyright: str = "",
    licence: str = "",
) -> None:
    """Make a font from samples of a person's writing.

    Parameters
    ----------
    samples
        Folders or zips of pictures named like 永.png, single pictures, fonts or saved hands.
    output
        The font to write: .ttf, .otf, .woff2 or .ufo.
    chars
        gb2312, or a UTF-8 text file of the characters wanted. By default, gb2312 and the samples.
    name
        The name in font menus, in any script. By default, the output's name.
    engine
        How to imitate the writer: xu is the method of Xu et al. (2009).
    seed
        Another seed gives other forms; the same one gives the same file.
    variants
        How many forms of each character to make, up to 8. They take turns as you type.
    copyright
        The font's copyright notice.
    licence
        The font's licence.
    """
    with progress_bars() as progress:
        report = hanmo.font(
            samples,
            output,
            chars=chars,
            name=name,
            engine=engine,
            seed=seed,
            variants=variants,
            copyright=copyright,
            licence=licence,
            progress=progress,
        )
    _warn_of_skipped(report)
    if report.missing:
        warn(f"Left out, as hanmo does not know their strokes: {report.missing}")
    written, generated = len(report.written), len(report.generated)
    say(f"Font: {report.path} ({written:,} written and {generated:,} generated characters)")
    say(f"Specimen: {report.specimen}")


@app.command
def learn(samples: list[Path], /, *, output: Output) -> None:
    """Learn a hand and save it, to make fonts from or add to later.

    Parameters
    ----------
    samples
        Folders or zips of pictures named like 永.png, single pictures, fonts or saved hands.
    output
        The saved hand to write: .hanmo.
    """
    with progress_bars() as progress:
        report = hanmo.learn(samples, output, progress=progress)
    _warn_of_skipped(report)
    say(f"Hand: {report.path} ({len(report.written):,} written characters)")


def _warn_of_skipped(report: "hanmo.FontReport | hanmo.HandReport") -> None:
    for skipped in report.skipped:
        warn(f"Skipped: {skipped}.")
