"""Write any character in a hand."""

from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

import numpy as np
from threadpoolctl import threadpool_limits

from hanmo.core.data import Glyph, Sample
from hanmo.hand.bank import Bank
from hanmo.hand.hand import Hand
from hanmo.hand.layered.engine import Layered
from hanmo.hand.xu.engine import Xu
from hanmo.ink.raster import FINE_PX_PER_EM, PX_PER_EM, place
from hanmo.ink.trace import trace
from hanmo.script.marks import is_narrow, usual_across
from hanmo.script.standard import Standard, has_standard, standard

EDGE = 0.005  # of the em square, which ink leaves free
SIDE_BEARING = 0.05
USUAL_CENTRE = np.array([0.5, 0.49])


class Method(Protocol):
    def draw(self, form: Standard, random: np.random.Generator) -> Glyph:
        """Return a character with its centrelines. It may reach beyond the em."""
        ...


METHODS: dict[str, Callable[[Bank], Method]] = {"default": Layered, "xu": Xu}


class Writer:
    """An `Engine`. A character's first variants are its samples; the rest come from a method."""

    def __init__(self, hand: Hand, method: str = "default") -> None:
        self.written = hand.written
        with threadpool_limits(1):  # the last digits of a sum depend on how it is shared out
            self.method = METHODS[method](Bank(hand.examples))

    def can_write(self, character: str) -> bool:
        return character in self.written or has_standard(character)

    def write(self, character: str, variant: int = 0, seed: int = 0) -> Glyph:
        samples = self.written.get(character, [])
        if variant < len(samples) or not has_standard(character):
            return _as_written(samples[variant % len(samples)], variant)
        random = np.random.default_rng([seed, ord(character), variant])
        return _within_em(replace(self.method.draw(standard(character), random), variant=variant))


def _as_written(sample: Sample, variant: int) -> Glyph:
    """Latin letters, digits and their punctuation take only the width that they need."""
    character, advance = sample.character, 1.0
    centre = standard(character).centre if has_standard(character) else USUAL_CENTRE
    if sample.drop is not None:
        centre = np.array([usual_across(character), USUAL_CENTRE[1] + sample.drop])
        if is_narrow(character):
            advance = min(sample.ink.shape[1] / sample.px_per_em + 2 * SIDE_BEARING, 1)
            centre[0] = advance / 2
    px_per_em = min(max(sample.px_per_em, PX_PER_EM), FINE_PX_PER_EM)
    outline = trace(place(sample.ink, sample.px_per_em, centre, px_per_em))
    return _within_em(Glyph(character, variant, outline, advance=advance))


def _within_em(glyph: Glyph) -> Glyph:
    """Move ink that would reach into a neighbour's square, and shrink it only if that fails."""
    points = np.concatenate([*glyph.outline, [USUAL_CENTRE]])
    low, high = points.min(0), points.max(0)
    zoom = (1 - 2 * EDGE) / max((high - low).max(), 1 - 2 * EDGE)
    half, centre = zoom * (high - low) / 2, (low + high) / 2
    shift = centre.clip(EDGE + half, 1 - EDGE - half) - zoom * centre
    moved = tuple(zoom * contour + shift for contour in glyph.outline)
    strokes = None if glyph.strokes is None else zoom * glyph.strokes + shift
    return replace(glyph, outline=moved, strokes=strokes)
