"""One character's lesson, and the model that it is held against."""

from dataclasses import dataclass

import numpy as np

from hanmo.core.data import Array, Glyph, Sample
from hanmo.ink.curves import resample
from hanmo.ink.raster import Picture, fill, sweep
from hanmo.ink.trace import painted
from hanmo.judge.tutor.advice import Advice, advise, score
from hanmo.judge.tutor.match import Match, match
from hanmo.judge.tutor.pose import as_complex, evenly
from hanmo.script.standard import standard

PEN_RADIUS, PX_PER_EM = 0.026, 256  # with which the standard is drawn
NEVER = 100.0  # as the cost of leaving out a stroke
STRETCH, LEAN = 0.07, 0.1  # of the whole character, past which it is remarked on


@dataclass(frozen=True, slots=True, eq=False)
class Model:
    """A character to copy: its ink, and its strokes as in `pose.py`, in standard order."""

    picture: Picture
    strokes: Array

    @classmethod
    def standard(cls, character: str) -> "Model":
        strokes = standard(character).strokes
        fine = resample(strokes, 80)
        outlines = sweep(fine, np.full(fine.shape[:2], PEN_RADIUS))
        return cls(fill(list(outlines), PX_PER_EM), evenly(as_complex(strokes)))

    @classmethod
    def written(cls, glyph: Glyph) -> "Model":
        """A master's form. Its strokes are found afresh in its ink, just as a learner's will be."""
        picture, strokes = painted(glyph.outline, PX_PER_EM), np.asarray(glyph.strokes)
        sample = Sample(glyph.character, (255 * picture.cover).astype(np.uint8), PX_PER_EM, "")
        given = cls(picture, evenly(as_complex(strokes)))
        found = match(sample, given.strokes, absent=NEVER)
        return cls(found.picture, found.strokes) if found else given


@dataclass(frozen=True, slots=True)
class Lesson:
    """`score` runs from 0 to 100. `advice` has the gravest first, and `source` names the sample.

    `remarks` are about the character as a whole: its proportions and its lean.
    """

    character: str
    score: float
    advice: tuple[Advice, ...]
    remarks: tuple[str, ...]
    source: str


def lesson(sample: Sample, model: Model, found: Match) -> Lesson:
    advice = advise(found, model.strokes)
    marks = score(found, model.strokes, advice)
    return Lesson(sample.character, marks, advice, _remarks(found), sample.source)


def _remarks(found: Match) -> tuple[str, ...]:
    pose = found.pose
    measures = (
        (pose.stretch / STRETCH, "is too narrow for its height", "is too wide for its height"),
        (pose.shear.real / LEAN, "leans to the right", "leans to the left"),
        (pose.shear.imag / LEAN, "rises too much to the right", "sinks to the right"),
    )
    return tuple(
        f"The whole character {ways[amount > 0]}."
        for amount, *ways in measures
        if abs(amount) > pose.zoom
    )
