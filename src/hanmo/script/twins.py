"""Characters that differ only in where their strokes lie, such as 未 and 末."""

from functools import cache

import numpy as np

from hanmo.core.data import Array
from hanmo.script.standard import Standard, standard, with_stroke_count

SAME, ALIKE = 0.002, 0.05  # two twins' strokes have mean squared distances that add up to between
MOST_STROKES = 9  # longer twins differ within a component, by its bars or joints


def twins(form: Standard) -> list[Standard]:
    """The characters with this one's strokes, in nearly the same places."""
    if len(form.types) > MOST_STROKES:
        return []
    characters, table = _group(len(form.types))
    apart = ((table - _keys(form)) ** 2).sum(3).mean(2).sum(1)
    near = (standard(characters[row]) for row in np.flatnonzero((apart > SAME) & (apart < ALIKE)))
    return [other for other in near if np.array_equal(other.types, form.types)]


@cache
def _group(count: int) -> tuple[str, Array]:
    characters = with_stroke_count(count)
    return characters, np.stack([_keys(standard(character)) for character in characters])


def _keys(form: Standard) -> Array:
    keys = form.strokes[:, ::12].astype(np.float32)
    return keys - keys.mean((0, 1))
