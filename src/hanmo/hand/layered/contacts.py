"""How the strokes of a standard form meet, cross or keep clear of one another."""

import numpy as np

from hanmo.core.data import Array
from hanmo.ink.curves import norm, squared_distances, tangents
from hanmo.script.standard import POINTS, Standard

WIDTH = 0.065  # of a standard stroke
NEAR = 0.16


class Contacts:
    """Pairs of points: each `b` is the point nearest to `a` on some other stroke close by.

    Both index the strokes' points laid end to end. `way` is the direction in which a pair is
    measured, and `gap` is that measure in the standard form. Each pair is at most one of:

    - `separate`: there is paper between them (`tip`: and `a` is an end that stops just short);
    - `joint`: `a` is an end that stops in the other stroke;
    - `through`: `a` is an end that sticks out beyond the other stroke.
    """

    def __init__(self, standard: Standard) -> None:
        form = standard.strokes
        count, points, heading = len(form), form.reshape(-1, 2), tangents(form).reshape(-1, 2)
        probes = np.arange(len(points)).reshape(count, POINTS)[:, ::2].ravel()
        apart = squared_distances(np.float32(points[probes]), np.float32(points)).reshape(
            -1, count, POINTS
        )
        foreign = probes[:, None] // POINTS != np.arange(count)
        probe, other = np.nonzero((apart.min(2) < NEAR**2) & foreign)
        a, b = self.a, self.b = probes[probe], other * POINTS + apart[probe, other].argmin(1)

        a_ends, b_ends = (index % POINTS % (POINTS - 1) == 0 for index in (a, b))
        offset = points[b] - points[a]
        slide = ((offset * heading[b]).sum(1) * ~b_ends).clip(-0.02, 0.02)
        across = offset - slide[:, None] * heading[b]  # to the stroke itself, between its points
        distance = norm(across)
        across /= distance[:, None] + 1e-9

        meets = standard.meets[a // POINTS, other]
        outward = np.where((a % POINTS == 0)[:, None], -1, 1) * heading[a]
        ahead = (across * outward).sum(1)

        # At a corner, a little overshoot is only the typeface's serif.
        corner = norm(form[other][:, [0, -1]] - points[b, None]).min(1) < 0.04
        self.through = (
            a_ends & meets & (ahead < -0.5) & (distance > np.where(corner, 1.2, 0.6) * WIDTH)
        )
        self.joint = a_ends & meets & ~self.through & (distance < 1.2 * WIDTH)
        # Strokes that meet may run together there, but not side by side.
        self.separate = ~meets | ((distance > WIDTH) & (np.abs(ahead) < 0.5) & ~self.joint)
        self.tip = self.separate & a_ends & ~b_ends & (ahead > 0.85) & (distance < 0.085)
        self.way = np.where(self.joint[:, None], outward, across)
        self.gap = (offset * self.way).sum(1)

    def gaps(self, strokes: Array) -> Array:
        points = strokes.reshape(-1, 2)
        return ((points[self.b] - points[self.a]) * self.way).sum(1)

    def room(self, radii: Array) -> Array:
        """The gap at which each pair's ink would just touch."""
        return radii.ravel()[self.a] + radii.ravel()[self.b]
