"""Keep a plan true to its character: strokes that meet still meet, and separate ones stay apart."""

import numpy as np

from hanmo.core.data import Array
from hanmo.hand.layered.tune import T
from hanmo.ink.curves import arc_lengths, norm, resample, smooth, squared_distances, tangents
from hanmo.script.standard import POINTS

TOUCHING = 0.047  # standard centrelines this close share ink
NEAR = 0.16
ROUNDS = 8


class Spacing:
    """Pairs of points on different strokes that face each other in the standard form."""

    def __init__(self, form: Array) -> None:
        count = len(form)
        points = form.reshape(-1, 2)
        probes = np.arange(len(points)).reshape(count, POINTS)[:, ::2].ravel()
        apart = squared_distances(np.float32(points[probes]), np.float32(points)).reshape(
            -1, count, POINTS
        )
        probe, other = np.nonzero(
            (apart.min(2) < NEAR**2) & (probes[:, None] // POINTS != np.arange(count))
        )
        self.a = probes[probe]
        self.b = other * POINTS + apart[probe, other].argmin(1)

        heading = tangents(form).reshape(-1, 2)
        offset = points[self.b] - points[self.a]
        inner = ~np.isin(self.b % POINTS, (0, POINTS - 1))
        slide = (offset * heading[self.b]).sum(1) * inner
        offset -= slide[:, None].clip(-0.02, 0.02) * heading[self.b]
        self.distance = norm(offset)
        self.way = offset / (self.distance[:, None] + 1e-9)

        pair = self.a // POINTS * count + other
        closest = np.full(count * count, 1.0)
        np.minimum.at(closest, pair, self.distance)
        closest = np.minimum(closest, closest.reshape(count, count).T.ravel())
        meets = closest[pair] < TOUCHING
        head_on = np.abs((self.way * heading[self.a]).sum(1))
        is_end = np.isin(self.a % POINTS, (0, POINTS - 1))
        self.joint = is_end & (self.distance < TOUCHING)
        # Strokes that meet may run together near the meeting, but not side by side.
        self.separate = ~meets | ((self.distance > 1.4 * TOUCHING) & (head_on < 0.5))
        self.tip = is_end & (head_on > 0.85) & (self.distance < 0.085) & inner
        self.joint_way = np.where((self.a % POINTS == 0)[:, None], -1, 1) * heading[self.a]
        self.joint_gap = ((points[self.b] - points[self.a]) * self.joint_way).sum(1)
        self.sway = _sway(form)

    def arrange(self, strokes: Array, radii: Array) -> Array:
        """Nudge strokes until each pair is as it should be."""
        radius = radii.ravel()
        room = radius[self.a] + radius[self.b]
        least = np.minimum(room + T["gap"], T.get("least", 1.0) * self.distance)
        least = np.where(self.tip, T.get("tip", 0.7) * least, least)
        s, j = self.separate, self.joint
        a, b = np.r_[self.a[s], self.a[j]], np.r_[self.b[s], self.b[j]]
        way = np.r_[self.way[s], self.joint_way[j]]
        low = np.r_[least[s], np.minimum(self.joint_gap[j], 0) - 0.004]
        high = np.r_[
            np.ones(s.sum()), np.maximum(self.joint_gap[j], 0.7 * room[j]) + T.get("loose", 0.0)
        ]
        ends = np.r_[a, b]
        for _ in range(ROUNDS):
            points = strokes.reshape(-1, 2)
            gap = ((points[b] - points[a]) * way).sum(1)
            wrong = gap.clip(low, high) - gap
            share = np.r_[np.full(s.sum(), 0.5), np.full(j.sum(), 0.85)]
            pushes = np.r_[-share * wrong, (1 - share) * wrong][:, None] * np.r_[way, way]
            force = np.stack([np.bincount(ends, p, len(points)) for p in pushes.T], -1).reshape(
                strokes.shape
            )
            active = np.bincount(ends, np.r_[wrong, wrong] != 0, len(points)).reshape(
                *radii.shape, 1
            )
            strokes = strokes + self.sway @ force / np.maximum(np.abs(self.sway) @ active, 1)
        return strokes

    def thinning(self, strokes: Array, radii: Array) -> Array:
        """By how much the pen must lift at each point to leave paper between separate strokes."""
        kept = self.separate & ~self.tip
        a, b = self.a[kept], self.b[kept]
        points, radius = strokes.reshape(-1, 2), radii.ravel()
        gap = np.abs(((points[b] - points[a]) * self.way[kept]).sum(1))
        allowed = ((gap - T["gap"]) / (radius[a] + radius[b])).clip(T["thin"], 1)
        factor = np.ones(len(points))
        np.minimum.at(factor, np.r_[a, b], np.r_[allowed, allowed])
        lift = 1 - factor.reshape(radii.shape)
        travelled = arc_lengths(strokes)
        fade = np.exp(-(((travelled[:, :, None] - travelled[:, None]) / 0.09) ** 2))
        return 1 - (fade * lift[:, None]).max(2)


def _sway(form: Array) -> Array:
    """How far each point of a stroke goes along when another is pushed."""
    offsets = np.abs(form[:, :, None] - form[:, None])
    size = np.maximum(norm(np.ptp(form, axis=1)), 0.2)[:, None, None]
    return (1 - norm(offsets) / size).clip(0)
