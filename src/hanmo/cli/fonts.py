"""The commands that make hands and fonts. Their docstrings are the help text."""

from pathlib import Path
from typing import Literal

import hanmo
from hanmo.cli.display import Output, progress_bars, say, warn, warn_of_skipped


def font(
    samples: list[Path],
    /,
    *,
    output: Output,
    text: str | None = None,
    chars: str | None = None,
    name: str | None = None,
    engine: Literal["default", "xu"] = "default",
    seed: int = 0,
    variants: int = 1,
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
    target
        For a run with several targets, the name of the one to draw.
    device
        For a run: cpu, cuda, cuda:N or mps. By default, the best there is.
    """
    with progress_bars() as progress:
        report = hanmo.font(
            samples,
            output,
            text=text,
            chars=chars,
            name=name,
            engine=engine,
            seed=seed,
            variants=variants,
            copyright=copyright,
            licence=licence,
            target=target,
            device=device,
            progress=progress,
        )
    warn_of_skipped(report.skipped)
    if report.missing:
        warn(f"Left out, as hanmo cannot write them: {report.missing}")
    if report.retreated:
        warn(f"Characters drawn more plainly, to keep their strokes right: {len(report.retreated)}")
    for character, fault in report.faulty.items():
        warn(f"Look at {character}, and write it yourself if need be: {fault}.")
    written, generated = len(report.written), len(report.generated)
    say(f"Font: {report.path} ({written:,} written and {generated:,} generated characters)")
    say(f"Specimen: {report.specimen}")


def learn(samples: list[Path], /, *, output: Output, text: str | None = None) -> None:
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
    """
    with progress_bars() as progress:
        report = hanmo.learn(samples, output, text=text, progress=progress)
    warn_of_skipped(report.skipped)
    say(f"Hand: {report.path} ({len(report.written):,} written characters)")
