"""What `survey` and `verify` share: a hand of bounded size, and an optional picture."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from hanmo.api.hands import PathName, collect, no_samples
from hanmo.core.data import Skipped
from hanmo.core.errors import HanmoError
from hanmo.core.files import require_writable
from hanmo.core.progress import Progress
from hanmo.hand.hand import Hand, learn_hand
from hanmo.script.charsets import is_chinese
from hanmo.script.standard import has_standard

Item = TypeVar("Item")


def gather_some(
    paths: list[Path], text: str | None, most: int, progress: Progress
) -> tuple[Hand, tuple[Skipped, ...]]:
    """At most so many characters whose strokes were found, from evenly through the sources."""
    saved, samples, unread = collect(paths, text, progress)
    unknown = [
        Skipped(sample.source, f"shows {sample.character}, whose strokes hanmo does not know")
        for sample in (*(sample for sample, _ in saved.entries), *samples)
        if is_chinese(sample.character) and not has_standard(sample.character)
    ]
    known = [sample for sample in samples if has_standard(sample.character)]
    hand = saved + learn_hand(_evenly(known, most), progress)
    skipped = (*hand.misfits, *unread, *(unknown if len(hand.examples) < most // 2 else ()))
    if not hand.examples:
        raise no_samples(paths, skipped)
    return Hand(tuple(_evenly(hand.examples, most))), skipped


def picture_path(output: PathName | None, sources: Sequence[Path]) -> Path | None:
    if output is None:
        return None
    path = Path(output)
    if path.suffix.lower() != ".png":
        raise HanmoError(f"{path} is not a name for a picture; end it in .png.")
    require_writable(path)
    if path.exists() and any(path.resolve().is_relative_to(s.resolve()) for s in sources):
        raise HanmoError(f"{path} is among the inputs and would be lost; choose another name.")
    return path


def _evenly(items: Sequence[Item], most: int) -> list[Item]:
    count = min(len(items), most)
    return [items[nth * len(items) // count] for nth in range(count)]
