"""The commands that make hands and fonts. Their docstrings are the help text."""

from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

import hanmo
from hanmo.cli.display import Output, progress_bars, say, warn, warn_of_faulty, warn_of_skipped


def font(
    samples: list[Path],
    /,
    *,
    output: Output,
    text: str | None = None,
    chars: list[str] | None = None,
    name: str | None = None,
    engine: Literal["default", "xu"] = "default",
    seed: int = 0,
    variants: int | None = None,
    complete: bool = False,
    reference: Path | None = None,
    punctuation: Literal["mainland", "taiwan"] | None = None,
    weight: float | None = None,
    slant: float | None = None,
    neatness: float | None = None,
    copyright: str = "",
    licence: str = "",
    target: str | None = None,
    device: str | None = None,
) -> None:
    """Make a font from samples of a person's writing.

    Parameters
    ----------
    samples
        Photos or PDFs of pages, folders or zips of pictures like 永.png, fonts or saved hands;
        or one training run.
    output
        The font to write: .ttf, .otf, .woff2 or .ufo.
    text
        What the pages say, or a .txt file of it. By default, the .txt beside each page, or else a
        template's code, or else whatever can be recognised.
    chars
        gb2312, tgh, big5, gbk, a font, or a UTF-8 text file of the characters wanted; repeat it for
        more. By default gb2312, tgh and the samples, and big5 if those are traditional.
    name
        The name in font menus, in any script. By default, the output's name.
    engine
        How to imitate the writer: xu is the method of Xu et al. (2009).
    seed
        Another seed gives other forms; the same one gives the same file.
    variants
        How many forms of each character to make, up to 8. They take turns as you type. By default,
        the commonest characters have 2 or 3.
    complete
        Keep the first source, a font or UFO, as it is, and add the characters that it lacks.
    reference
        A font whose skeletons give the standard forms, for rare characters or regional ones.
    punctuation
        Stops in the corner of their square, or in the middle. By default, as suits the characters.
    weight
        Times the pen's width, from 0.5 to 2. By default, as saved in the hand.
    slant
        Degrees to the right, from -20 to 20.
    neatness
        From 0, as written, to 1, as the standard forms.
    copyright
        The font's copyright notice.
    licence
        The font's licence.
    target
        For a run with several targets, the name of the one to draw.
    device
        For a run: cpu, cuda, cuda:N or mps. By default, the best there is.
    """
    arguments = dict(locals())
    with progress_bars() as progress:
        report = hanmo.font(**arguments, progress=progress)
    warn_of_skipped(report.skipped)
    if report.missing:
        warn(f"Left out, as hanmo cannot write them: {report.missing}")
    if report.retreated:
        warn(f"Characters drawn more plainly, to keep their strokes right: {len(report.retreated)}")
    warn_of_faulty(report.faulty)
    if report.renamed and name is None:
        warn(f"Renamed {report.renamed}, as the font's licence reserves its own name.")
    written, generated = len(report.written), len(report.generated)
    say(f"Font: {report.path} ({written:,} written and {generated:,} generated characters)")
    say(f"Specimen: {report.specimen}")


def learn(
    samples: list[Path],
    /,
    *,
    output: Output,
    text: str | None = None,
    weight: float | None = None,
    slant: float | None = None,
    neatness: float | None = None,
) -> None:
    """Learn a hand and save it, to make fonts from or add to later.

    Parameters
    ----------
    samples
        Photos or PDFs of pages, folders or zips of pictures like 永.png, fonts or saved hands.
    output
        The saved hand to write: .hanmo.
    text
        What the pages say, or a .txt file of it. By default, the .txt beside each page, or else a
        template's code, or else whatever can be recognised.
    weight
        Times the pen's width, from 0.5 to 2. The hand remembers this and the next two.
    slant
        Degrees to the right, from -20 to 20.
    neatness
        From 0, as written, to 1, as the standard forms.
    """
    arguments = dict(locals())
    with progress_bars() as progress:
        report = hanmo.learn(**arguments, progress=progress)
    warn_of_skipped(report.skipped)
    say(f"Hand: {report.path} ({len(report.written):,} written characters)")


def pick(
    hand: Path,
    character: str,
    /,
    *,
    number: int | None = None,
    own: Path | None = None,
    forget: bool = False,
    output: Annotated[Path | None, Parameter(name=["--output", "-o"])] = None,
    seed: int = 0,
) -> None:
    """Show the candidates for a character, and keep your choice in a saved hand.

    Parameters
    ----------
    hand
        The saved hand.
    character
        The character to choose a form of.
    number
        Keep the candidate with this number on the sheet.
    own
        Keep this picture of the character, as you wrote it.
    forget
        Undo the choice.
    output
        The sheet of candidates to write: .png. By default, beside the hand.
    seed
        Another seed gives other candidates. Give the same one with --number.
    """
    arguments = dict(locals())
    with progress_bars() as progress:
        report = hanmo.pick(**arguments, progress=progress)
    if report.doubt:
        warn(f"Kept as {character}, though {own} {report.doubt}.")
    say(f"Hand: {hand}" if report.path == hand else f"Candidates: {report.path}")
