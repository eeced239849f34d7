"""From whatever a researcher brings to the square pictures that networks see."""

from collections.abc import Sequence
from pathlib import Path

from hanmo.core.data import Skipped, Squares
from hanmo.core.progress import Progress
from hanmo.hand import store
from hanmo.ink.squares import centred
from hanmo.samples.font_file import FontFile
from hanmo.samples.listing import listed
from hanmo.samples.pictures import read_pictures
from hanmo.samples.read import is_font, is_loose, read_samples, require_pictures
from hanmo.script.charsets import gb2312

FEWEST = 5  # pictures of one font: four to train on and one to hold out


def read_squares(
    paths: Sequence[Path], side: int, wanted: set[str] | None, text: str | None, progress: Progress
) -> tuple[list[Squares], list[Skipped]]:
    """Fonts keep each character's place in the em. Samples are centred, at one scale."""
    fonts = {path: FontFile(path) for path in paths if is_font(path)}
    read = {
        path: read_centred(path, side, wanted, text, progress)
        for path in paths
        if path not in fonts
    }
    if wanted is None:
        wanted = usual_characters([squares for squares, _ in read.values()], [*fonts.values()])
    read |= {path: (font.squares(wanted, side, progress), []) for path, font in fonts.items()}
    return [read[path][0] for path in paths], [s for _, skipped in read.values() for s in skipped]


def read_centred(
    path: Path, side: int, wanted: set[str] | None, text: str | None, progress: Progress
) -> tuple[Squares, list[Skipped]]:
    if store.is_saved_hand(path):
        hand = store.load_hand(path, progress)
        samples, skipped = [s for group in hand.written.values() for s in group], hand.misfits
    elif is_font(path):
        font = FontFile(path)
        samples = font.samples(font.characters if wanted is None else wanted, progress)
        skipped = []
    elif is_loose(path):
        samples, skipped = read_samples([path], progress, text)
    else:
        require_pictures(path)
        with listed(path) as listing:
            samples, skipped = read_pictures(listing, progress, any_name=True)
    kept = [sample for sample in samples if wanted is None or sample.character in wanted]
    return centred(path.resolve().name, kept, side), skipped


def usual_characters(samples: Sequence[Squares], fonts: Sequence[FontFile]) -> set[str]:
    """GB2312 and what the samples show; for fonts of another script, all that they share."""
    shown = {key for squares in samples for key in squares.keys if len(key) == 1}
    shared = set.intersection(*(font.characters for font in fonts)) if fonts else set()
    return shown | (set(gb2312()) if len(shared.intersection(gb2312())) >= FEWEST else shared)
