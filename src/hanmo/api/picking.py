"""Choose a character's form, and keep the choice in a saved hand."""

import unicodedata
from collections.abc import Callable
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
from hanmo.hand.hand import Hand, Reading, learn_hand
from hanmo.hand.writer import Writer
from hanmo.ink.trace import bounds
from hanmo.recognise.decompose import Decomposition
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
    (path,), character = as_paths(hand), one_character(character)
    require_seed(seed)
    if not store.is_saved_hand(path):
        raise HanmoError(f"{path} is not a saved hand; make one with hanmo learn.")
    if sum([number is not None, own is not None, forget, output is not None]) > 1:
        raise HanmoError("--number, --own, --forget and --output exclude each other; give one.")
    showing = number is None and own is None and not forget
    sheet = Path(output or path.with_name(f"{path.stem}-{file_stem(character)}-candidates.png"))
    if showing and sheet.suffix.lower() != ".png":
        raise HanmoError(f"{sheet} is not a name for a picture; end it in .png.")
    require_writable(sheet) if showing else require_hand_output(path)
    with reading():
        saved = store.load_hand(path, progress)

    with one_step("Studying", progress):
        writer = Writer(saved)
    if own is not None:
        return _swap_in(Path(own), character, saved, writer, path, progress)
    candidates = [] if forget else writer.candidates(character, seed)
    if not (candidates or forget):
        raise HanmoError(
            f"hanmo has no forms of {character} to choose from; give yours with --own."
        )
    if showing:
        with replacing(sheet) as draft:
            shown = [*map(writer.finished, candidates)]
            lineup(writer.write(character, 0, seed), shown).save(draft, "PNG")
    else:
        save(picked(saved, character, number, lambda: candidates), path, progress)
    return PickReport(sheet if showing else path, len(candidates))


def one_character(text: str) -> str:
    character = unicodedata.normalize("NFC", text.strip())
    if len(character) != 1 or not is_visible(character):
        raise HanmoError(f"{character[:20] or 'Nothing'} is not one character; give one at a time.")
    return character


def picked(
    hand: Hand, character: str, number: int | None, candidates: Callable[[], list[Glyph]]
) -> Hand:
    """With no number, the pick is forgotten."""
    picks = {c: glyph for c, glyph in hand.picks.items() if c != character}
    if number is None:
        return replace(hand, picks=picks)
    if not 1 <= number <= len(glyphs := candidates()):
        raise HanmoError(f"{character} has no candidate {number}; choose 1 to {len(glyphs)}.")
    return replace(hand, picks=picks | {character: glyphs[number - 1]})


def swapped(hand: Hand, sample: Sample, writer: Writer) -> tuple[Hand, Reading]:
    """The hand with this sample as a pick, and what was found in it. No other glyph changes.

    A lone picture has no scale, so it is made as large as the glyph that it replaces.
    """
    if (composer := Composer(writer)).can_write(sample.character):
        side = np.ptp(bounds(composer.write(sample.character).outline), axis=0).max()
        sample = replace(sample, px_per_em=float(max(sample.ink.shape) / side))
    ((_, found),) = learn_hand([sample]).entries
    strokes = found.strokes if isinstance(found, Decomposition) else None
    glyph = replace(writer.as_written(sample), strokes=strokes)
    return replace(hand, picks={**hand.picks, sample.character: glyph}), found


def _swap_in(
    picture: Path, character: str, hand: Hand, writer: Writer, path: Path, progress: Progress
) -> PickReport:
    with reading():
        sample = read_picture(picture, character)
    if isinstance(sample, Skipped):
        raise HanmoError(f"{sample}; give a picture of {character} alone.")
    hand, found = swapped(hand, sample, writer)
    save(hand, path, progress)
    if not isinstance(found, Misfit):
        return PickReport(path, 0)
    rival = found.rival
    return PickReport(path, 0, f"looks more like {rival}" if rival else "does not fit its strokes")
