"""What the command shows: results on stdout, progress and warnings on stderr."""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from hanmo.core.progress import Progress

Output = Annotated[Path, Parameter(name=["--output", "-o"])]


def without_idle_threads() -> None:
    """Before NumPy loads. Writing gives BLAS one thread, and spare ones spin and start slowly."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def say(message: str) -> None:
    print(_plain(message))


def warn(message: str) -> None:
    print(_plain(message), file=sys.stderr)


def warn_of_skipped(samples: Iterable[object]) -> None:
    for skipped in samples:
        warn(f"Skipped: {skipped}.")


def warn_of_faulty(faults: Mapping[str, str]) -> None:
    for character, fault in faults.items():
        warn(f"Look at {character}, and write it yourself if need be: {fault}.")


def _plain(text: str) -> str:
    """Spell out control characters, so that a file's name cannot drive the terminal."""
    return "".join(ascii(c)[1:-1] if c < " " or "\x7f" <= c < "\xa0" else c for c in text)


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """Show a bar for each stage. If the work fails they are cleared, to leave just the reason."""
    from rich import progress
    from rich.console import Console

    bars = progress.Progress(
        progress.TextColumn("{task.description}"),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(elapsed_when_finished=True),
        console=Console(stderr=True),
        speed_estimate_period=300,  # a training step can take many seconds
    )
    tasks: dict[str, progress.TaskID] = {}

    def show(stage: str, done: int, total: int) -> None:
        if total:
            if stage not in tasks:
                tasks[stage] = bars.add_task(stage, completed=done)
            bars.update(tasks[stage], completed=done, total=total)

    bars.live.transient = True
    with bars.live:
        yield show
        bars.live.transient = False
    if not bars.console.is_interactive:
        bars.console.line()
