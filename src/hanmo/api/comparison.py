"""Line up generated pictures with true ones, character by character."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from hanmo.api.runs import choose_target, draw
from hanmo.api.squares import read_centred, read_squares
from hanmo.core.data import Array, Skipped, Squares
from hanmo.core.errors import HanmoError
from hanmo.core.progress import Progress
from hanmo.gan.run import Run
from hanmo.samples.datasets import read_dataset, read_framed
from hanmo.samples.listing import fingerprint, listed
from hanmo.samples.read import is_font, is_loose

SIDE = 128  # as in the paper; a run is scored at its own size


@dataclass(frozen=True, slots=True)
class Comparison:
    """Picture k of every row shows `keys[k]`."""

    keys: list[str]
    rows: dict[str, Array]
    skipped: list[Skipped]


def held_out_of(
    run: Run,
    path: Path | None,
    wanted: set[str] | None,
    text: str | None,
    step: int | None,
    name: str | None,
    device: str | None,
    progress: Progress,
) -> Comparison:
    """Any other truth than the run's own is framed as its pictures were."""
    (source, *targets), skipped = run.fonts(), list[Skipped]()
    held_out = set(run.split().test if wanted is None else run.split().test & wanted)
    checksum = path and fingerprint(path)
    if checksum in run.inputs.sources[1:] and name is None:
        truth = style = targets[run.inputs.sources[1:].index(checksum or "")]
    else:
        truth = style = choose_target(run, targets, name)
        if path and run.inputs.framed and (path.is_dir() or path.suffix.lower() == ".zip"):
            with listed(path) as listing:
                dataset = read_dataset(listing, run.settings.size, progress)
                truth = (
                    choose_target(run, dataset.fonts[1:], name)
                    if dataset
                    else read_framed(listing, run.settings.size, progress)[0]
                )
        elif path:
            (truth,), skipped = read_squares([path], run.settings.size, held_out, text, progress)
    keys = _common([source.only(held_out), truth], f"the held-out part of {run.path}", path)
    pictures = source.of(keys)
    drawn = draw(run, pictures, style, step, device, progress)
    rows = {"source": pictures, "generated": drawn, "truth": truth.of(keys)}
    return Comparison(keys, rows, skipped)


def shared_by(
    truth: Path, made: Path, wanted: set[str] | None, text: str | None, progress: Progress
) -> Comparison:
    """Two fonts, or two sets of framed pictures, stay as they are. Any other two are centred."""
    paths, skipped = [made, truth], list[Skipped]()
    if all(map(is_font, paths)):
        sets, skipped = read_squares(paths, SIDE, wanted, text, progress)
    elif not (sets := _framed(paths, wanted, progress)):
        read: dict[Path, Squares] = {}
        for path in sorted(paths, key=is_font):  # a font draws only what the pictures show
            read[path], left_out = read_centred(path, SIDE, wanted, text, progress)
            wanted, skipped = set(read[path].keys), skipped + left_out
        sets = [read[path] for path in paths]
    keys = _common(sets, made, truth)
    if absent := len(set(sets[1].keys)) - len(keys):
        skipped.append(
            Skipped(f"{absent:,} of the true characters", f"could not be found in {made}")
        )
    return Comparison(keys, {"generated": sets[0].of(keys), "truth": sets[1].of(keys)}, skipped)


def _framed(paths: Sequence[Path], wanted: set[str] | None, progress: Progress) -> list[Squares]:
    sets = []
    for path in paths:
        if is_loose(path):
            return []
        with listed(path) as listing:
            squares, framed = read_framed(listing, SIDE, progress)
        if not framed:
            return []
        sets.append(squares if wanted is None else squares.only(wanted))
    return sets


def _common(sets: Sequence[Squares], made: object, truth: Path | None) -> list[str]:
    keys = sorted(set(sets[0].keys) & set(sets[1].keys))
    if len(keys) < 2:
        raise HanmoError(
            f"There are {len(keys)} characters in both {made} and {truth or 'its target'}, and "
            "scores compare at least 2; give the same characters, or pictures the same names."
        )
    return keys
