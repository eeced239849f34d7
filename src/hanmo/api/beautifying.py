"""From samples to a saved hand that is nearer to a master's, or to the standard."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from hanmo.api.hands import PathName, Sources, as_paths, gather, require_apart
from hanmo.api.learning import require_hand_output, save
from hanmo.api.masters import master_glyphs
from hanmo.core.data import Array, Sample, Skipped
from hanmo.core.errors import HanmoError
from hanmo.core.files import replacing, require_writable
from hanmo.core.progress import Progress, silent
from hanmo.core.workers import spread
from hanmo.hand import store
from hanmo.hand.beauty import beautified
from hanmo.hand.hand import Hand, learn_hand
from hanmo.hand.notes import Notes
from hanmo.ink import squares
from hanmo.recognise.decompose import Decomposition
from hanmo.recognise.label import Misfit
from hanmo.script.charsets import is_chinese
from hanmo.script.standard import standard

SHOWN, SIDE_PX = 48, 160  # on the sheet


@dataclass(frozen=True, slots=True)
class BeautifyReport:
    """The saved hand, its before-and-after sheet, the characters it holds, and what was left out.

    `unmoved` names those of its Chinese characters that stay as written: their strokes do not fit.
    """

    path: Path
    sheet: Path
    written: str
    skipped: tuple[Skipped, ...]
    unmoved: str = ""


def beautify(
    samples: Sources,
    output: PathName,
    *,
    master: Sources | None = None,
    amount: float = 0.5,
    text: str | None = None,
    progress: Progress = silent,
) -> BeautifyReport:
    """Move each stroke `amount` of the way to a master's, or the standard's, and save the hand.

    The arguments are those of `hanmo beautify`. A mistake in them, or a file, raises `HanmoError`.
    """
    path, sources = Path(output), as_paths(samples)
    masters = [] if master is None else as_paths(master)
    if not 0 <= amount <= 1:
        raise HanmoError(f"The amount cannot be {amount:g}; choose 0 to 1.")
    require_hand_output(path)
    require_writable(sheet := path.with_name(f"{path.stem}-beautified.png"))
    for target in (path, sheet):
        require_apart(target, sources + masters)
    if path.exists() and store.has_picks(path):
        raise HanmoError(f"{path} holds picked glyphs, which would be lost; choose another name.")

    hand, skipped = gather(sources, text, progress)
    before = [sample for sample, _ in hand.examples]
    models = {sample.character: standard(sample.character).strokes for sample in before}
    if masters:
        glyphs, unused = master_glyphs(masters, models, progress)
        models = {character: np.asarray(glyph.strokes) for character, glyph in glyphs.items()}
        skipped += tuple(unused)
    jobs = [(sample, parts, models[sample.character]) for sample, parts in hand.examples]
    after = spread(partial(_moved, amount), jobs, "Beautifying", progress, seconds_each=0.02)
    moved = dict(zip(before, learn_hand(after, progress).entries, strict=True))
    # A sample whose strokes can no longer be found would teach nothing, so it stays as it was.
    kept = {sample: entry for sample, entry in moved.items() if not isinstance(entry[1], Misfit)}
    result = replace(hand, entries=tuple(kept.get(e[0], e) for e in hand.entries), notes=Notes())
    save(result, path, progress)
    with replacing(sheet) as draft:
        _sheet(hand, result, amount).save(draft, "PNG")
    written = hand.written
    unmoved = {c for c in written if is_chinese(c)} - {sample.character for sample in kept}
    return BeautifyReport(path, sheet, "".join(sorted(written)), skipped, "".join(sorted(unmoved)))


def _moved(amount: float, job: tuple[Sample, Decomposition, Array]) -> Sample:
    return beautified(*job, amount)


def _sheet(before: Hand, after: Hand, amount: float) -> Image.Image:
    rows = {
        name: squares.centred(name, squares.evenly([s for s, _ in hand.examples], SHOWN), SIDE_PX)
        for name, hand in (("Before", before), ("After", after))
    }
    return squares.sheet({name: row.pixels for name, row in rows.items()}, f"Amount {amount:g}")
