"""How the strokes of a standard form meet, cross or keep clear of one another."""

import numpy as np

from hanmo.core.data import Array
from hanmo.ink.curves import norm, squared_distances, tangents
from hanmo.script.standard import POINTS, Standard
from hanmo.script.stroke_types import TYPES

WIDTH = 0.065  # of a standard stroke
NEAR = 0.16
BAR, WALLS = TYPES.index("横"), [TYPES.index("横折"), TYPES.index("横折钩")]


class Contacts:
    """Pairs of points: each `b` is the point nearest to `a` on some other stroke close by.

    Both index the strokes' points laid end to end. `way` is the direction in which a pair is
    measured, and `gap` is that measure in the standard form. Each pair is at most one of:

    - `separate`: there is paper between them (`tip`: and `a` is an end that stops just short);
    - `joint`: `a` is an end that stops in the other stroke;
    - `rung`: `a` ends a bar inside a box, and may reach the wall or not;
    - `through`: `a` is an end that sticks out beyond the other stroke.
    """

    def __init__(self, standard: Standard) -> None:
        form = standard.strokes
        count, points, heading = len(form), form.reshape(-1, 2), tangents(form).reshape(-1, 2)
        probes = np.arange(len(points)).reshape(count, POINTS)[:, ::2].ravel()
        coarse = points.astype(np.float32)
        apart = squared_distances(coarse[probes], coarse).reshape(-1, count, POINTS)
        foreign = probes[:, None] // POINTS != np.arange(count)
        probe, other = np.nonzero((apart.min(2) < NEAR**2) & foreign)
        a, b = self.a, self.b = probes[probe], other * POINTS + apart[probe, other].argmin(1)

        a_ends, b_ends = (index % POINTS % (POINTS - 1) == 0 for index in (a, b))
        offset = points[b] - points[a]
        slide = ((offset * heading[b]).sum(1) * ~b_ends).clip(-0.02, 0.02)
        across = offset - slide[:, None] * heading[b]  # to the stroke itself, between its points
        distance = norm(across)
        across /= distance[:, None] + 1e-9

        own = a // POINTS
        outward = np.where((a % POINTS == 0)[:, None], -1, 1) * heading[a]
        ahead = (across * outward).sum(1)
        from_end = norm(form[other][:, [0, -1]] - points[b, None]).min(1)

        # Kai stops a box's bars short of its right wall. Writers may not, and do close the floor.
        rung = a_ends & (ahead > 0.7) & _boxed(standard)[own, other]
        meeting = standard.meets.copy()
        meeting[own[rung], other[rung]] = meeting[other[rung], own[rung]] = True
        meets = meeting[own, other]

        # At a corner, a little overshoot is only the typeface's serif.
        overshoot = np.where(from_end < 0.04, 1.2, 0.6) * WIDTH
        self.through = a_ends & meets & (ahead < -0.5) & (distance > overshoot)
        touching = standard.meets[own, other] & ~self.through & (distance < 1.2 * WIDTH)
        self.joint = a_ends & touching | rung & (from_end < 0.13)
        self.rung = rung & ~self.joint
        # Strokes that meet may run together there, but not side by side.
        parallel = (np.abs((heading[a] * heading[b]).sum(1)) > 0.95) & ~a_ends
        beside = (np.abs(ahead) < 0.5) & ~b_ends & (distance > np.where(parallel, 0.6, 1) * WIDTH)
        self.separate = ~meets | beside & ~self.joint
        self.tip = self.separate & a_ends & ~b_ends & (ahead > 0.85) & (distance < 0.085)
        self.way = np.where(self.joint[:, None], outward, across)
        self.gap = (offset * self.way).sum(1)

        self.joined_ends = np.zeros((count, 2), bool)  # each stroke's start and finish
        self.joined_ends[own[self.joint], np.sign(a[self.joint] % POINTS)] = True

    def gaps(self, strokes: Array) -> Array:
        points = strokes.reshape(-1, 2)
        return ((points[self.b] - points[self.a]) * self.way).sum(1)

    def room(self, radii: Array) -> Array:
        """The gap at which each pair's ink would just touch."""
        return radii.ravel()[self.a] + radii.ravel()[self.b]


def _boxed(form: Standard) -> Array:
    """For each pair of strokes, whether the first is a bar in a box whose wall is the second."""
    linked = np.tril(form.meets @ form.meets, -1)
    return linked & np.outer(form.types == BAR, np.isin(form.types, WALLS))
