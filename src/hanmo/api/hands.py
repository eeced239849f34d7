"""From whatever a person brings to a hand."""

from collections.abc import Iterable, Sequence
from itertools import filterfalse
from os import PathLike
from pathlib import Path

from hanmo.core.data import Sample, Skipped
from hanmo.core.errors import HanmoError
from hanmo.core.files import reading
from hanmo.core.progress import Progress
from hanmo.gan.run import is_run
from hanmo.hand import store
from hanmo.hand.hand import Hand, learn_hand
from hanmo.samples.read import read_samples

PathName = str | PathLike[str]
Sources = PathName | Iterable[PathName]


def as_paths(sources: Sources) -> list[Path]:
    paths = list(map(Path, [sources] if isinstance(sources, str | PathLike) else sources))
    if not paths:
        raise HanmoError("No samples were given; name a photo of a page, or a folder of pictures.")
    with reading():
        for path in paths:
            path.stat()
    return paths


def require_apart(path: Path, sources: Sequence[Path]) -> None:
    if path.exists() and any(map(path.samefile, sources)):
        raise HanmoError(f"{path} is one of the samples and would be lost; choose another name.")


def gather(
    paths: list[Path], text: str | None, progress: Progress
) -> tuple[Hand, tuple[Skipped, ...]]:
    saved, samples, unread = collect(paths, text, progress)
    hand = saved + learn_hand(samples, progress)
    skipped = (*hand.misfits, *unread)
    if hand.examples:
        return hand, skipped
    if hand.written:
        raise HanmoError(
            f"hanmo does not know the strokes of {''.join(hand.written)[:8]} as {paths[0]} has "
            "them; add some common characters, plainly written."
        )
    raise no_samples(paths, skipped)


def collect(
    paths: list[Path], text: str | None, progress: Progress, reports: Path | None = None
) -> tuple[Hand, list[Sample], list[Skipped]]:
    """The saved hands among the sources, as one, and what the other sources hold."""
    paths = list(dict.fromkeys(paths))
    for run in filter(is_run, paths):
        raise HanmoError(
            f"{run} is a training run, not samples; give it alone to hanmo font or hanmo write."
        )
    with reading():
        hands = [store.load_hand(path, progress) for path in filter(store.is_saved_hand, paths)]
        others = list(filterfalse(store.is_saved_hand, paths))
        return sum(hands, Hand()), *read_samples(others, progress, text, reports)


def no_samples(paths: list[Path], skipped: Sequence[Skipped]) -> HanmoError:
    more = f" ({len(skipped) - 1:,} more were left out too)" if skipped[1:] else ""
    if skipped and ";" in skipped[0].reason:  # it says how to mend it
        return HanmoError(f"{skipped[0]}{more}.")
    cause = f"{skipped[0]}{more}" if skipped else "it holds no Chinese characters"
    where = f"{paths[0]}" + (" or the rest" if paths[1:] else "")
    return HanmoError(
        f"No usable samples in {where}: {cause}; give a picture of each character, named for it, "
        "or a photo of a page under any other name."
    )
