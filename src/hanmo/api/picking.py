"""Choose a character's form, and keep the choice in a saved hand."""

import unicodedata
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from hanmo.api.authors import require_seed
from hanmo.api.hands import PathName, as_paths
from hanmo.api.learning import require_hand_output, save
from hanmo.core.data import Glyph, Sample, Skipped
from hanmo.core.errors import HanmoError
from hanmo.core.files import reading, replacing, require_writable
from hanmo.core.progress import Progress, one_step, silent
from hanmo.fonts.specimen import lineup
from hanmo.hand import store
from hanmo.hand.hand import Hand, learn_hand
from hanmo.hand.writer import Writer
from hanmo.ink.trace import bounds
from hanmo.recognise.label import Misfit
from hanmo.samples.names import file_stem
from hanmo.samples.pictures import read_picture
from hanmo.script.charsets import is_visible
from hanmo.script.compose import Composer


@dataclass(frozen=True, slots=True)
class PickReport:
    """The sheet of so many `candidates` that was drawn, or else the hand that was changed.

    `doubt` says what seems wrong with a picture that was swapped in, if anything does.
    """

    path: Path
    candidates: int
    doubt: str = ""


def pick(
    hand: PathName,
    character: str,
    *,
    number: int | None = None,
    own: PathName | None = None,
    forget: bool = False,
    output: PathName | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> PickReport:
    """Draw a sheet of a character's candidates; or keep one by `number`, or your `own` picture.

    The arguments are those of `hanmo pick`. A mistake in them, or in a file, raises `HanmoError`.
    """
    (path,), character = as_paths(hand), unicodedata.normalize("NFC", character.strip())
    require_seed(seed)
    if not store.is_saved_hand(path):
        raise HanmoError(f"{path} is not a saved hand; make one with hanmo learn.")
    if len(character) != 1 or not is_visible(character):
        raise HanmoError(f"{character or 'Nothing'} is not one character; pick one at a time.")
    if sum([number is not None, own is not None, forget, output is not None]) > 1:
        raise HanmoError("--number, --own, --forget and --output exclude each other; give one.")
    showing = number is None and own is None and not forget
    sheet = Path(output or path.with_name(f"{path.stem}-{file_stem(character)}-candidates.png"))
    if showing and sheet.suffix.lower() != ".png":
        raise HanmoError(f"{sheet} is not a name for a picture; end it in .png.")
    require_writable(sheet) if showing else require_hand_output(path)
    with reading():
        saved = store.load_hand(path, progress)

    if forget:
        picks = {c: glyph for c, glyph in saved.picks.items() if c != character}
        save(replace(saved, picks=picks), path, progress)
        return PickReport(path, 0)
    with one_step("Studying", progress):
        writer = Writer(saved)
    if own is not None:
        return _swap_in(_sample(Path(own), character, writer), saved, writer, path, progress)
    candidates = writer.candidates(character, seed)
    if not candidates:
        raise HanmoError(
            f"hanmo has no forms of {character} to choose from; give yours with --own."
        )
    if number is None:
        with replacing(sheet) as draft:
            shown = [*map(writer.finished, candidates)]
            lineup(writer.write(character, 0, seed), shown).save(draft, "PNG")
        return PickReport(sheet, len(candidates))
    if not 1 <= number <= len(candidates):
        raise HanmoError(f"{character} has no candidate {number}; choose 1 to {len(candidates)}.")
    save(_with_pick(saved, candidates[number - 1]), path, progress)
    return PickReport(path, len(candidates))


def _sample(picture: Path, character: str, writer: Writer) -> Sample:
    """A lone picture has no scale, so it is made as large as the glyph that it replaces."""
    with reading():
        sample = read_picture(picture, character)
    if isinstance(sample, Skipped):
        raise HanmoError(f"{sample}; give a picture of {character} alone.")
    if (composer := Composer(writer)).can_write(character):
        side = np.ptp(bounds(composer.write(character).outline), axis=0).max()
        sample = replace(sample, px_per_em=float(max(sample.ink.shape) / side))
    return sample


def _swap_in(
    sample: Sample, hand: Hand, writer: Writer, path: Path, progress: Progress
) -> PickReport:
    learned = learn_hand([sample])
    ((_, found),) = learned.entries
    glyph, doubt = writer.as_written(sample), ""
    if isinstance(found, Misfit):
        doubt = f"looks more like {found.rival}" if found.rival else "does not fit its strokes"
    elif found:
        glyph = replace(glyph, strokes=found.strokes)
    save(_with_pick(hand + learned, glyph), path, progress)
    return PickReport(path, 0, doubt)


def _with_pick(hand: Hand, glyph: Glyph) -> Hand:
    return replace(hand, picks={**hand.picks, glyph.character: glyph})
