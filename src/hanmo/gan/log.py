"""A run's log, one line of JSON to a step, and the picture of its losses."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import TextIO

from matplotlib.figure import Figure

from hanmo.core.files import replacing, writing
from hanmo.gan.run import opening

MOST_POINTS, COLUMNS = 2000, 3


@contextmanager
def continued(path: Path, step: int) -> Iterator[TextIO]:
    """Open the log to add lines, without those for steps that the checkpoint does not hold."""
    with writing(path):
        path.touch()
        with path.open("rb") as file:
            length = sum(len(line) for line in islice(file, step) if line.endswith(b"\n"))
        os.truncate(path, length)
        with path.open("a", buffering=1, encoding="utf-8") as log:
            yield log


def plot_losses(log: Path, steps: int, title: str, path: Path) -> None:
    with opening(log), log.open(encoding="utf-8") as file:
        lines = [json.loads(line) for line in islice(file, 0, None, -(-steps // MOST_POINTS))]
        at, names = [line["step"] for line in lines], list(lines[0]["losses"])
    rows = -(-len(names) // COLUMNS)
    figure = Figure((4 * COLUMNS, 2.6 * rows), layout="constrained")
    figure.suptitle(title)
    for place, name in enumerate(names, 1):
        axes = figure.add_subplot(rows, COLUMNS, place, title=name, xlabel="step")
        axes.plot(at, [line["losses"][name] for line in lines], color="#a33a2a", linewidth=0.6)
    with replacing(path) as draft:
        figure.savefig(draft, dpi=100)
