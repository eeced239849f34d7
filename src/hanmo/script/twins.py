"""Characters that differ only in where their strokes lie, such as 未 and 末."""

import unicodedata
from functools import cache

import numpy as np

from hanmo.core.data import Array
from hanmo.script.standard import Standard, standard, standards

SAME, ALIKE = 0.002, 0.05  # two twins' strokes have mean squared distances that add up to between
MOST_STROKES = 9  # longer twins differ within a component, by its bars or joints


def twins(form: Standard) -> list[Standard]:
    """The characters with this one's strokes, in nearly the same places."""
    if len(form.types) > MOST_STROKES:
        return []
    characters, table = _group(len(form.types))
    apart = ((table - _centred(form.strokes[:, ::12])) ** 2).sum(3).mean(2).sum(1)
    near = (standard(characters[row]) for row in np.flatnonzero((apart > SAME) & (apart < ALIKE)))
    same = unicodedata.normalize("NFC", form.character)  # some are encoded twice
    return [
        other
        for other in near
        if other.character != same and np.array_equal(other.types, form.types)
    ]


@cache
def _group(count: int) -> tuple[str, Array]:
    characters, keys = standards().with_stroke_count(count, points=3)
    return characters, _centred(keys)


def _centred(keys: Array) -> Array:
    return (keys - keys.mean((-3, -2), keepdims=True)).astype(np.float32)
