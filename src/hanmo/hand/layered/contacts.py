"""How the strokes of a standard form meet, cross or keep clear of one another."""

from copy import copy

import numpy as np

from hanmo.core.data import Array
from hanmo.ink.curves import norm, squared_distances, tangents
from hanmo.script.standard import POINTS, Standard
from hanmo.script.stroke_types import TYPES

WIDTH = 0.065  # of a standard stroke
NEAR = 0.16
SLIDES = np.arange(-5, 6)  # how many points along its stroke a contact may move
HOOKED = np.array([name.endswith("钩") for name in TYPES])
BAR, WALLS = TYPES.index("横"), [TYPES.index("横折"), TYPES.index("横折钩")]


class Contacts:
    """Pairs of points: each `b` is the point nearest to `a` on some other stroke close by.

    Both index the strokes' points laid end to end. `way` is the direction in which a pair is
    measured, and `gap` is that measure in the standard form. Each pair is at most one of:

    - `separate`: there is paper between them (`tip`: and `a` is an end that stops just short;
      `hook`: and `a` is the point of a hook, on a stroke that meets the other elsewhere);
    - `joint`: `a` is an end that stops in the other stroke (`corner`: at that one's end);
    - `rung`: `a` ends a bar inside a box, and may reach the wall or not;
    - `through`: `a` is an end that sticks out beyond the other stroke.

    `may_meet` says, for each two strokes, whether they may share ink.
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
        self.may_meet = meeting | np.eye(count, dtype=bool)

        # A hook never reaches back to a stroke that its other end meets: 月 is not 目.
        point = (a % POINTS == POINTS - 1) & HOOKED[standard.types[own]]
        self.hook = point & meets & (ahead > 0) & (distance > 0.6 * WIDTH)

        # At a corner, a little overshoot is only the typeface's serif.
        overshoot = np.where(from_end < 0.04, 1.2, 0.6) * WIDTH
        self.through = a_ends & meets & (ahead < -0.5) & (distance > overshoot)
        touching = standard.meets[own, other] & ~self.through & (distance < 1.2 * WIDTH)
        self.joint = a_ends & touching & ~self.hook | rung & (from_end < 0.13)
        self.rung = rung & ~self.joint
        # Strokes that meet may run together there, but not side by side.
        parallel = (np.abs((heading[a] * heading[b]).sum(1)) > 0.95) & ~a_ends
        beside = (np.abs(ahead) < 0.5) & ~b_ends & (distance > np.where(parallel, 0.6, 1) * WIDTH)
        self.separate = ~meets | beside & ~self.joint | self.hook
        self.tip = (
            self.separate & ~self.hook & a_ends & ~b_ends & (ahead > 0.85) & (distance < 0.085)
        )
        self.corner = self.joint & (from_end < 0.04)
        # A joint is measured square to the stroke that it stops in, unless it runs on into it.
        square = heading[b, ::-1] * (1, -1)
        facing = (square * outward).sum(1, keepdims=True)
        entering = np.where(np.abs(facing) > 0.4, np.sign(facing) * square, outward)
        self.way = np.where(self.joint[:, None], entering, across)
        self.gap = (offset * self.way).sum(1)
        self._heading = heading @ (1, 1j)
        self._turns = self.joint | ~b_ends

        self.joined_ends = np.zeros((count, 2), bool)  # each stroke's start and finish
        self.joined_ends[own[self.joint], np.sign(a[self.joint] % POINTS)] = True

    def on(self, strokes: Array) -> "Contacts":
        """The same contacts, slid to where these strokes are nearest, and turned with them."""
        points, moved = strokes.reshape(-1, 2) @ (1, 1j), copy(self)
        place = self.b[:, None] % POINTS
        near = self.b[:, None] - place + (place + SLIDES).clip(0, POINTS - 1)
        nearest = np.abs(points[near] - points[self.a, None]).argmin(1)
        moved.b = near[np.arange(len(near)), nearest]
        heading = tangents(strokes).reshape(-1, 2) @ (1, 1j)
        way, offset = self.way @ (1, 1j), points[moved.b] - points[self.a]
        turn = heading[moved.b] * self._heading[self.b].conj()
        direct = offset / (np.abs(offset) + 1e-9)
        past_end = (
            ~self.joint
            & (moved.b % POINTS % (POINTS - 1) == 0)
            & ((direct * way.conj()).real > 0.3)
        )
        way = np.where(past_end, direct, np.where(self._turns & (turn.real > 0.6), way * turn, way))
        moved.way = np.c_[way.real, way.imag]
        return moved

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
