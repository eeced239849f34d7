"""Keep a character from turning into a near twin: 土 is not 士, 未 not 末, 日 not 曰."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from hanmo.core.data import Array
from hanmo.hand.layered.contacts import BAR, Contacts
from hanmo.ink.curves import lengths
from hanmo.script.standard import POINTS, Standard
from hanmo.script.twins import twins

MARGIN = 0.45  # how far from halfway a layout starts, in differences between the standard forms


@dataclass(frozen=True, slots=True, eq=False)
class Twin:
    """How the standard form differs from a twin's, and the point between the writer's two.

    `closed` marks the pairs of strokes that meet here but not in the twin, as in 巳 against 已.
    """

    character: str
    difference: Array
    halfway: Array
    closed: Array

    def lead(self, strokes: Array) -> float:
        """How far the strokes are from halfway, away from the twin; the standard's lead is 0.5."""
        return float(
            ((strokes - self.halfway) * self.difference).sum() / (self.difference**2).sum()
        )


def set_apart(form: Standard, place: Callable[[Standard], Array]) -> tuple[Array, list[Twin]]:
    """The layout that `place` gives, moved clear of those that it gives the character's twins."""
    layout, found = place(form), []
    for other in twins(form):
        difference = form.strokes - other.strokes
        difference -= difference.mean((0, 1))
        halfway = (layout + place(other)) / 2
        found.append(Twin(other.character, difference, halfway, form.meets & ~other.meets))
    for twin in found:
        layout = layout + twin.difference * max(0, MARGIN - twin.lead(layout))
    return layout, found


def keep_longer_bars(strokes: Array, form: Standard, contacts: Contacts) -> Array:
    """Of two free bars, one above the other, the longer stays longer, in any component."""
    free = (form.types == BAR) & ~contacts.joined_ends.any(1)
    offsets = np.abs(form.strokes[:, None, POINTS // 2] - form.strokes[:, POINTS // 2])
    stacked = np.outer(free, free) & (offsets[..., 0] < 0.08) & (offsets[..., 1] < 0.45)
    wanted, planned = (
        np.subtract.outer(size, size) for size in np.log([lengths(form.strokes), lengths(strokes)])
    )
    lacking = (np.minimum(0.8 * wanted, 0.35) - planned).clip(0) * (stacked & (wanted > 0.1))
    middle = strokes.mean(1, keepdims=True)
    return (
        middle + (strokes - middle) * np.exp((lacking.max(1) - lacking.max(0)) / 2)[:, None, None]
    )
