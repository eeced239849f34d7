"""From samples to a saved hand."""

from dataclasses import dataclass, replace
from pathlib import Path

from hanmo.api.hands import PathName, Sources, as_paths, gather
from hanmo.core.data import Skipped
from hanmo.core.errors import HanmoError
from hanmo.core.files import require_writable
from hanmo.core.progress import Progress, one_step, silent
from hanmo.hand import store
from hanmo.hand.hand import Hand
from hanmo.hand.manner import Manner
from hanmo.hand.writer import Writer


@dataclass(frozen=True, slots=True)
class HandReport:
    """Where a hand was saved, the characters it holds, and the samples that were left out."""

    path: Path
    written: str
    skipped: tuple[Skipped, ...]


def learn(
    samples: Sources,
    output: PathName,
    *,
    text: str | None = None,
    weight: float | None = None,
    slant: float | None = None,
    neatness: float | None = None,
    progress: Progress = silent,
) -> HandReport:
    """Learn a hand from pages, pictures, fonts or saved hands, and save it as `.hanmo`."""
    path, sources = Path(output), as_paths(samples)
    require_hand_output(path)
    manner = {"weight": weight, "slant": slant, "neatness": neatness}
    Manner().changed(**manner)
    if path.exists() and not any(map(path.samefile, sources)) and store.has_picks(path):
        raise HanmoError(
            f"{path} holds picked glyphs, which would be lost; give it as a source too, "
            "or choose another name."
        )
    hand, skipped = gather(sources, text, progress)
    save(replace(hand, manner=hand.manner.changed(**manner)), path, progress)
    return HandReport(path, "".join(sorted(hand.written)), skipped)


def require_hand_output(path: Path) -> None:
    if path.suffix.lower() != store.SUFFIX:
        raise HanmoError(f"{path} is not a name for a saved hand; end it in {store.SUFFIX}.")
    require_writable(path)


def save(hand: Hand, path: Path, progress: Progress) -> None:
    """With the default engine's notes on it, so that writing can start at once."""
    with one_step("Studying", progress):
        Writer(hand)
    store.save_hand(hand, path)
