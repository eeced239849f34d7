"""From a learner's characters to scores, advice and a sheet of overlays."""

from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from hanmo.api.hands import PathName, Sources, as_paths, collect, no_samples, require_apart
from hanmo.api.masters import master_glyphs
from hanmo.core.data import Glyph, Sample, Skipped
from hanmo.core.errors import HanmoError
from hanmo.core.files import replacing, require_writable
from hanmo.core.progress import Progress, silent
from hanmo.core.workers import spread
from hanmo.judge.tutor.lesson import Lesson, Model, lesson
from hanmo.judge.tutor.match import match
from hanmo.judge.tutor.overlay import overlay, sheet
from hanmo.script.standard import has_standard

MOST_LESSONS = 200


@dataclass(frozen=True, slots=True)
class TutorReport:
    """The sheet of overlays, a lesson for each in the same order, and what was left out."""

    path: Path
    lessons: tuple[Lesson, ...]
    skipped: tuple[Skipped, ...]


def tutor(
    samples: Sources,
    output: PathName,
    *,
    master: Sources | None = None,
    text: str | None = None,
    progress: Progress = silent,
) -> TutorReport:
    """Compare each character in the samples with a master's, or with the standard.

    The arguments are those of `hanmo tutor`. A mistake in them, or in a file, raises `HanmoError`.
    """
    path, sources = Path(output), as_paths(samples)
    masters = [] if master is None else as_paths(master)
    _require_sheet(path, sources + masters)
    saved, found, skipped = collect(sources, text, progress)
    found = [sample for sample, _ in saved.entries] + found
    known = [sample for sample in found if has_standard(sample.character)]
    skipped += [
        Skipped(sample.source, f"shows {sample.character}, which has no standard strokes")
        for sample in found
        if not has_standard(sample.character)
    ]
    if not known:
        raise no_samples(sources, skipped)
    if len(known) > MOST_LESSONS:
        raise HanmoError(
            f"{sources[0]}{' and the rest hold' if sources[1:] else ' holds'} {len(known):,} "
            f"characters, over the limit of {MOST_LESSONS} for one sheet; give fewer at a time."
        )
    glyphs: dict[str, Glyph] = {}
    if masters:
        glyphs, unused = master_glyphs(masters, {sample.character for sample in known}, progress)
        skipped += unused
    pairs = [(sample, glyphs.get(sample.character)) for sample in known]
    results = spread(_taught, pairs, "Tutoring", progress, seconds_each=0.3)
    skipped += [result for result in results if isinstance(result, Skipped)]
    taught = [result for result in results if not isinstance(result, Skipped)]
    if not taught:
        raise no_samples(sources, skipped[::-1])
    lessons, cells = zip(*taught, strict=True)
    with replacing(path) as draft:
        sheet(cells).save(draft, "PNG")
    return TutorReport(path, lessons, tuple(skipped))


def _require_sheet(path: Path, sources: list[Path]) -> None:
    if path.suffix.lower() != ".png":
        raise HanmoError(f"{path} is not a name for a picture; end it in .png.")
    require_apart(path, sources)
    if path.exists() and any(source.resolve() in path.resolve().parents for source in sources):
        raise HanmoError(f"{path} is among the samples and would be lost; choose another name.")
    require_writable(path)


def _taught(pair: tuple[Sample, Glyph | None]) -> tuple[Lesson, Image.Image] | Skipped:
    sample, glyph = pair
    model = Model.standard(sample.character) if glyph is None else Model.written(glyph)
    if (found := match(sample, model.strokes)) is None:
        return Skipped(sample.source, "is a blot or a scribble; write it larger, or in a finer pen")
    taught = lesson(sample, model, found)
    return taught, overlay(taught, model, found)
