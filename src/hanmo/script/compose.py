"""Marks that are made of others: accented, full-width, circled and vertical forms.

Working on finished glyphs, this gives a person's own 。 a vertical form, and their a its tones.
"""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from hanmo.core.data import Array, Engine, Glyph
from hanmo.ink.curves import resample
from hanmo.ink.raster import FINE_PX_PER_EM, area
from hanmo.ink.trace import bounds, painted, trace
from hanmo.script.marks import CEILING, FOOT, STOPS, VERTICAL, is_narrow
from hanmo.script.standard import POINTS, USUAL_CENTRE

ALIKE = dict(zip("ɑɡ―─⋯•・‧〜‐‑−", "ag——…···～---", strict=True))
FILLED = dict(zip("●■▲◆★【】", "○□△◇☆〖〗", strict=True))
HORIZONTAL = {form: mark for mark, form in reversed(VERTICAL.items())}
MOST_PARTS = 5
ABOVE, CORNER = 230, 0.75  # an accent's combining class; how far across the Mainland puts its stops


@dataclass(frozen=True, slots=True)
class Recipe:
    parts: str
    join: Callable[..., Glyph]


class Composer:
    """An `Engine` that writes what another can, and whatever can be made of that.

    It also takes a letter with combining accents. With `centred`, stops are as in Taiwan.
    """

    def __init__(self, engine: Engine, centred: bool = False) -> None:
        self.engine, self.centred = engine, centred

    def can_write(self, character: str) -> bool:
        return can_compose(character, self.engine.can_write)

    def write(self, character: str, variant: int = 0, seed: int = 0) -> Glyph:
        glyph = self._write(character, variant, seed)
        if self.centred and HORIZONTAL.get(character, character) in STOPS:
            return moved_to(glyph, USUAL_CENTRE)
        return glyph

    def _write(self, character: str, variant: int, seed: int) -> Glyph:
        if len(character) == 1 and self.engine.can_write(character):
            return self.engine.write(character, variant, seed)
        recipe = _recipe(character)
        assert recipe, "`can_write` was asked first"
        parts = (self._write(part, variant, seed) for part in recipe.parts)
        return replace(recipe.join(*parts), character=character)


def can_compose(text: str, can_write: Callable[[str], bool]) -> bool:
    if len(text) == 1 and can_write(text):
        return True
    recipe = _recipe(text)
    return recipe is not None and all(can_compose(part, can_write) for part in recipe.parts)


def moved_to(glyph: Glyph, centre: Array | tuple[float, float]) -> Glyph:
    return glyph.scaled(1, centre - bounds(glyph.outline).mean(0))


def _recipe(text: str) -> Recipe | None:
    letters = unicodedata.normalize("NFD", text)
    base, accents = letters[0], letters[1:]
    if len(letters) > MOST_PARTS:
        return None
    if accents:
        fit = is_narrow(base) and base.isalpha() and all(map(unicodedata.combining, accents))
        return Recipe(letters.replace("i", "ı"), _accented) if fit else None
    if base != text:  # a compatibility ideograph
        return Recipe(base, _same)
    if text in HORIZONTAL:
        return Recipe(HORIZONTAL[text], _upright)
    if text in ALIKE:
        return Recipe(ALIKE[text], _same)
    if text in FILLED:
        return Recipe(FILLED[text], _filled)
    tag, *codes = unicodedata.decomposition(text).split(" ")
    parts = "".join(chr(int(code, 16)) for code in codes)
    if len(parts) > MOST_PARTS:
        return None
    match tag:
        case "<wide>" | "<small>" | "<square>" | "<compat>":
            return Recipe(parts, _same if is_narrow(text) and len(parts) == 1 else _in_a_square)
        case "<circle>":
            return Recipe("○" + parts, _circled)
        case "<super>" | "<sub>":
            return Recipe(parts, partial(_small, 0.12 if tag == "<super>" else 0.48))
    return None


def _same(glyph: Glyph) -> Glyph:
    return glyph


def _upright(glyph: Glyph) -> Glyph:
    """Stops move to the right, and the small ones up; brackets and dashes turn clockwise."""
    if glyph.character not in STOPS:
        return glyph.mapped(lambda points: points[:, ::-1] * (-1, 1) + (1, 0))
    low, high = bounds(glyph.outline)
    small = glyph.character in "，、。"
    return moved_to(glyph, (CORNER, 0.1 + (high - low)[1] / 2 if small else USUAL_CENTRE[1]))


def _filled(glyph: Glyph) -> Glyph:
    return replace(glyph, outline=(max(glyph.outline, key=area),))


def _accented(letter: Glyph, *accents: Glyph) -> Glyph:
    for accent in accents:
        (low, high), height = bounds(letter.outline), np.ptp(bounds(accent.outline)[:, 1])
        points = letter.points
        head = points[points[:, 1] < low[1] + 0.25, 0]
        above = unicodedata.combining(accent.character) == ABOVE
        level = low[1] - 0.035 - height / 2 if above else high[1] + height / 2 - 0.03
        letter = _union(letter, moved_to(accent, ((head.min() + head.max()) / 2, level)))
    left, right = bounds(letter.outline)[:, 0]
    room = max(0, -left), max(0, right - letter.advance)
    letter = replace(letter.scaled(1, (room[0], 0)), advance=letter.advance + sum(room))
    squash = min(1, (FOOT - CEILING) / (FOOT - bounds(letter.outline)[0, 1]))
    return letter.scaled((1, squash), (0, FOOT * (1 - squash)))


def _row(glyphs: Sequence[Glyph]) -> Glyph:
    starts = np.cumsum([0, *(glyph.advance for glyph in glyphs)])
    placed = [glyph.scaled(1, (x, 0)) for glyph, x in zip(glyphs, starts, strict=False)]
    return replace(_union(*placed), advance=starts[-1])


def _in_a_square(*glyphs: Glyph) -> Glyph:
    row = _row(glyphs)
    if not row.outline:
        return row
    left, right = bounds(row.outline)[:, 0]
    squeeze, middle = min(1, 0.94 / (right - left)), 0.26 if row.character in ".," else 0.5
    row = row.scaled((squeeze, 1), (middle - squeeze * (left + right) / 2, 0))
    return replace(row, advance=1.0)


def _circled(ring: Glyph, *glyphs: Glyph) -> Glyph:
    row, box = _row(glyphs), bounds(ring.outline)
    zoom = np.minimum(0.56 * np.ptp(box, axis=0) / np.ptp(bounds(row.outline), axis=0), 0.72)
    return _union(ring, moved_to(row.scaled(zoom), box.mean(0)))


def _small(top: float, *glyphs: Glyph) -> Glyph:
    row = _row(glyphs)
    return replace(row.scaled(0.58, (0, top)), advance=0.58 * row.advance)


def _union(first: Glyph, *others: Glyph) -> Glyph:
    if not others:
        return first
    glyphs = [first, *others]
    outline = trace(painted([c for glyph in glyphs for c in glyph.outline], FINE_PX_PER_EM))
    paths = [resample(glyph.strokes, POINTS) for glyph in glyphs if glyph.strokes is not None]
    strokes = np.concatenate(paths) if len(paths) == len(glyphs) else None
    return replace(first, outline=outline, strokes=strokes)
