"""The commands that help people to write better. Their docstrings are the help text."""

from pathlib import Path

import hanmo
from hanmo.cli.display import Output, progress_bars, say, warn, warn_of_skipped


def tutor(
    samples: list[Path],
    /,
    *,
    output: Output,
    master: list[Path] | None = None,
    text: str | None = None,
) -> None:
    """Score each character against a master's or the standard, with advice stroke by stroke.

    Parameters
    ----------
    samples
        What to tutor: .pad files, pictures like 永.png, folders, zips, pages or saved hands.
    output
        The sheet of overlays to write: .png.
    master
        Samples of the hand to copy, of any kind; repeat it for more. By default, the standard.
    text
        What the learner's pages say, or a .txt file of it.
    """
    arguments = dict(locals())
    with progress_bars() as progress:
        report = hanmo.tutor(**arguments, progress=progress)
    warn_of_skipped(report.skipped)
    for lesson in report.lessons:
        say(f"{lesson.character} {lesson.score:.0f}/100 ({lesson.source})")
        for line in (*(item.text for item in lesson.advice), *lesson.remarks):
            say(f"  {line}")
    say(f"Overlays: {report.path}")


def beautify(
    samples: list[Path],
    /,
    *,
    output: Output,
    master: list[Path] | None = None,
    amount: float = 0.5,
    text: str | None = None,
) -> None:
    """Move writing toward a master's or the standard, and save it as a hand.

    Parameters
    ----------
    samples
        Photos or PDFs of pages, folders or zips of pictures like 永.png, .pad files or saved hands.
    output
        The saved hand to write: .hanmo. A before-and-after sheet goes beside it.
    master
        Samples of the hand to move toward, of any kind; repeat it for more. By default, the
        standard.
    amount
        From 0, as written, to 1, the master's shapes in the writer's own ink.
    text
        What the writer's pages say, or a .txt file of it.
    """
    arguments = dict(locals())
    with progress_bars() as progress:
        report = hanmo.beautify(**arguments, progress=progress)
    warn_of_skipped(report.skipped)
    if report.unmoved:
        warn(f"Kept as written, as their strokes were not found: {report.unmoved}")
    say(f"Hand: {report.path} ({len(report.written):,} written characters)")
    say(f"Before and after: {report.sheet}")
