"""From whatever a person brings to a hand."""

from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from hanmo.core.data import Skipped
from hanmo.core.errors import HanmoError
from hanmo.core.files import reading, require_writable
from hanmo.core.progress import Progress, silent
from hanmo.gan.run import is_run
from hanmo.hand import store
from hanmo.hand.hand import Hand, learn_hand
from hanmo.samples.read import read_samples

PathName = str | PathLike[str]
Sources = PathName | Iterable[PathName]


@dataclass(frozen=True, slots=True)
class HandReport:
    """Where a hand was saved, the characters it holds, and the samples that were left out."""

    path: Path
    written: str
    skipped: tuple[Skipped, ...]


def learn(samples: Sources, output: PathName, *, progress: Progress = silent) -> HandReport:
    """Learn a hand from folders, zips, pictures, fonts or saved hands, and save it as `.hanmo`."""
    path = Path(output)
    if path.suffix.lower() != store.SUFFIX:
        raise HanmoError(f"{path} is not a name for a saved hand; end it in {store.SUFFIX}.")
    require_writable(path)
    hand, skipped = gather(as_paths(samples), progress)
    store.save_hand(hand, path)
    return HandReport(path, "".join(sorted(hand.written)), skipped)


def as_paths(sources: Sources) -> list[Path]:
    paths = list(map(Path, [sources] if isinstance(sources, str | PathLike) else sources))
    if not paths:
        raise HanmoError("No samples were given; name a folder of pictures such as 永.png.")
    with reading():
        for path in paths:
            path.stat()
    return paths


def gather(paths: list[Path], progress: Progress) -> tuple[Hand, tuple[Skipped, ...]]:
    paths = list(dict.fromkeys(paths))
    for run in filter(is_run, paths):
        raise HanmoError(f"{run} is a training run, not samples; give it alone to hanmo font.")
    saved = list(filter(store.is_saved_hand, paths))
    with reading():
        hands = [store.load_hand(path, progress) for path in saved]
        samples, unread = read_samples([path for path in paths if path not in saved], progress)
    hand = sum([*hands, learn_hand(samples, progress)], Hand())
    skipped = (*hand.misfits, *unread)
    if hand.examples:
        return hand, skipped

    if hand.written and not skipped:
        cause = f"hanmo does not know the strokes of {next(iter(hand.written))}"
    elif skipped:
        cause = f"{skipped[0]}" + (
            f" (and {len(skipped) - 1:,} more were left out)" if skipped[1:] else ""
        )
    else:
        cause = "it holds no Chinese characters"
    where = f"{paths[0]}" + (" or the rest" if paths[1:] else "")
    raise HanmoError(
        f"No usable samples in {where}: {cause}; give a picture of each character, named for it."
    )
