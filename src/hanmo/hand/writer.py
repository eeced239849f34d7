"""Write any character in a hand."""

from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

import numpy as np

from hanmo.core.data import Array, Glyph, Sample
from hanmo.core.workers import one_thread
from hanmo.hand.bank import Bank
from hanmo.hand.hand import Hand
from hanmo.hand.layered.engine import Layered
from hanmo.hand.marks import Marks, seated
from hanmo.hand.repertoire import Repertoire
from hanmo.hand.xu.engine import Xu
from hanmo.ink.raster import FINE_PX_PER_EM, PX_PER_EM, place
from hanmo.ink.trace import bounds, trace
from hanmo.ink.warp import ripple
from hanmo.script.charsets import is_chinese
from hanmo.script.compose import moved_to
from hanmo.script.marks import CEILING, FLOOR, is_narrow
from hanmo.script.standard import USUAL_CENTRE, Standard, has_standard, standard

EM_ROOM = np.array([(0.005, 0.005), (0.995, 0.995)])  # where a character's ink may lie
LINE_ROOM = np.array([(-1, CEILING), (2, FLOOR)])  # and a Latin letter's
MOST_REMEMBERED = 20_000
UNSTEADY = 0.019
CANDIDATES, AUDITIONS = 8, range(100, 120)  # so many are offered, from these variants


class Method(Protocol):
    def draw(self, form: Standard, random: np.random.Generator, freely: bool) -> Glyph:
        """Return a character with its centrelines. It may reach beyond the em.

        Drawn `freely`, it is less bound to the likeliest strokes, and so unlike its other forms.
        """
        ...

    def draw_mark(self, strokes: Array, random: np.random.Generator) -> tuple[Array, ...]:
        """Return the outline that the writer's pen leaves along these centrelines."""
        ...


METHODS: dict[str, Callable[[Bank], Method]] = {"default": Layered, "xu": Xu}


class Writer:
    """An `Engine`. A character's first variants are its pick and samples; a method draws more."""

    def __init__(
        self, hand: Hand, method: str = "default", repertoire: Repertoire | None = None
    ) -> None:
        self.written, self.picks, self.manner = hand.written, hand.picks, hand.manner
        self.repertoire = repertoire or Repertoire()
        self.memory: dict[tuple[str, int, int], Glyph] | None = None
        self.found = {sample: parts.strokes for sample, parts in hand.examples}
        with one_thread():
            bank = Bank(hand.examples, hand.notes)
            self.method, self.marks = METHODS[method](bank), Marks(bank)

    def can_write(self, character: str) -> bool:
        return (
            character in self.written or character in self.picks or self.repertoire.has(character)
        )

    def write(self, character: str, variant: int = 0, seed: int = 0) -> Glyph:
        own = self._own(character, variant + 1)
        if variant < len(own):
            glyph = own[variant]
        elif own and not (is_chinese(character) and self.repertoire.has(character)):
            glyph = _varied(own[variant % len(own)], _random(character, variant, seed))
        else:
            glyph = self._remembered(character, variant, seed)
        return replace(self.finished(glyph), variant=variant)

    def candidates(self, character: str, seed: int) -> list[Glyph]:
        """Forms to pick from, not yet `finished`: the samples, and then the likeliest first."""
        written = [*map(self.as_written, self.written.get(character, [])[:CANDIDATES])]
        drawn = [
            self._draw(character, n, seed) for n in AUDITIONS if self.repertoire.has(character)
        ]
        return written + sorted(drawn, key=lambda g: (len(g.faults), g.strain))[:CANDIDATES]

    def finished(self, glyph: Glyph) -> Glyph:
        """In the hand's manner, and within its cell."""
        form = self.repertoire.form(glyph.character) if self.manner.neatness else None
        fits = form and glyph.strokes is not None and len(glyph.strokes) == len(form.strokes)
        glyph = self.manner.apply(glyph, form.strokes if form and fits else None)
        if is_narrow(glyph.character):
            return _within(seated(glyph), LINE_ROOM)
        return _within(glyph, EM_ROOM)

    def as_written(self, sample: Sample) -> Glyph:
        character = sample.character
        centre = standard(character).centre if has_standard(character) else USUAL_CENTRE
        px_per_em = min(max(sample.px_per_em, PX_PER_EM), FINE_PX_PER_EM)
        outline = trace(place(sample.ink, sample.px_per_em, centre, px_per_em))
        glyph = Glyph(character, 0, outline, self.found.get(sample))
        return glyph if is_chinese(character) or not outline else seated(glyph, sample.drop or 0)

    def _own(self, character: str, most: int) -> list[Glyph]:
        pick = self.picks.get(character)
        written = [*map(self.as_written, self.written.get(character, [])[: most + bool(pick)])]
        return [pick, *(g for g in written if not _alike(g, pick))] if pick else written

    def _remembered(self, *form: *tuple[str, int, int]) -> Glyph:
        """A writer that is given a `memory` draws each glyph once, whatever its manner becomes."""
        if self.memory is None or len(self.memory) > MOST_REMEMBERED:
            return self._draw(*form)
        if form not in self.memory:
            self.memory[form] = self._draw(*form)
        return self.memory[form]

    def _draw(self, character: str, variant: int, seed: int) -> Glyph:
        random = _random(character, variant, seed)
        if form := self.repertoire.form(character):
            glyph = self.method.draw(form, random, freely=variant > 0)
            return _varied(glyph, random) if variant else glyph
        strokes = self.marks.plan(character, random)
        return seated(Glyph(character, variant, self.method.draw_mark(strokes, random), strokes))


def _random(character: str, variant: int, seed: int) -> np.random.Generator:
    return np.random.default_rng([seed, ord(character), variant])


def _varied(glyph: Glyph, random: np.random.Generator) -> Glyph:
    """No one gives a character quite the same proportions twice."""
    return moved_to(glyph.mapped(ripple(random, UNSTEADY)), bounds(glyph.outline).mean(0))


def _alike(a: Glyph, b: Glyph) -> bool:
    return a.points.shape == b.points.shape and np.allclose(a.points, b.points, atol=1e-3)


def _within(glyph: Glyph, room: Array) -> Glyph:
    """Move ink that would reach into a neighbour's place, and shrink it only if that fails."""
    low, high = bounds([*glyph.outline, USUAL_CENTRE[None]])
    zoom = 1 / max(1, ((high - low) / (room[1] - room[0])).max())
    half, centre = zoom * (high - low) / 2, (low + high) / 2
    shift = centre.clip(room[0] + half, room[1] - half) - zoom * centre
    return glyph.scaled(zoom, shift)
