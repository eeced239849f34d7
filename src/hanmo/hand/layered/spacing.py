"""Keep a plan true to its character, whatever the writer's habits would make of it."""

import numpy as np

from hanmo.core.data import Array
from hanmo.hand.layered.contacts import BAR, Contacts
from hanmo.ink.curves import arc_lengths, lengths, norm
from hanmo.script.standard import POINTS, Standard

ROUNDS = 8
PAPER = 0.018  # wanted between separate strokes
THINNEST = 0.45  # of its width, that a crowded stroke keeps


def keep_longer_bars(strokes: Array, form: Standard, contacts: Contacts) -> Array:
    """Of two free bars, one above the other, the longer stays longer: 土 is not 士, nor 未 末."""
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


def arrange(strokes: Array, radii: Array, bulks: Array, contacts: Contacts) -> Array:
    """Nudge strokes until those that meet still meet, and separate ones have paper between."""
    gap, room = contacts.gap, contacts.room(radii)
    kinds = [contacts.joint, contacts.through, contacts.separate, contacts.rung]
    clear = np.minimum(contacts.room(bulks) + PAPER, 1.4 * gap) * np.where(contacts.tip, 0.9, 1)
    low = np.select(
        kinds, [np.minimum(gap, 0) / 2, np.maximum(0.7 * gap, np.minimum(gap, room)), clear, 0], -1
    )
    high = np.select(kinds[:2], [0.4 * room, 1.4 * gap + 0.01], 1)
    share = np.where(contacts.separate, 0.5, 0.85)  # of a correction that falls to `a`

    both, sway = np.r_[contacts.a, contacts.b], _sway(strokes)
    ways = np.r_[-share[:, None] * contacts.way, (1 - share[:, None]) * contacts.way]
    for _ in range(ROUNDS):
        now = contacts.gaps(strokes)
        wrong = np.tile(now.clip(low, high) - now, 2)
        x, y, pushes = (
            np.bincount(both, amounts, radii.size).reshape(radii.shape)
            for amounts in (*(wrong * ways.T), wrong != 0)
        )
        felt = sway @ np.stack([x, y, pushes], -1)
        strokes = strokes + felt[..., :2] / np.maximum(felt[..., 2:], 1)
    return strokes


def thinning(strokes: Array, radii: Array, contacts: Contacts) -> Array:
    """The share of its width that the pen keeps at each point, where strokes still crowd."""
    allowed = ((np.abs(contacts.gaps(strokes)) - PAPER) / contacts.room(radii)).clip(THINNEST, 1)
    crowded, lift = contacts.separate & ~contacts.tip, np.zeros(radii.size)
    for points in (contacts.a, contacts.b):
        np.maximum.at(lift, points[crowded], 1 - allowed[crowded])
    travelled = arc_lengths(strokes)
    fade = np.exp(-(((travelled[:, :, None] - travelled[:, None]) / 0.14) ** 2))
    return 1 - (fade * lift.reshape(len(strokes), 1, -1)).max(2)


def _sway(strokes: Array) -> Array:
    """How far each point of a stroke goes along when another is pushed."""
    size = np.maximum(norm(np.ptp(strokes, axis=1)), 0.2)[:, None, None]
    path = strokes @ (1, 1j)
    return np.exp(-2.5 * (np.abs(path[:, :, None] - path[:, None]) / size) ** 2)
