"""Check a glyph's ink against the strokes that were planned for it."""

from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

from hanmo.core.data import Array
from hanmo.hand.layered.contacts import Contacts
from hanmo.hand.layered.twins import Twin
from hanmo.ink.curves import clearance, norm, refine, squared_distances, tangents
from hanmo.ink.raster import Picture
from hanmo.script.standard import POINTS

ACROSS = np.linspace(-0.7, 0.7, 5)  # of a stroke's radius: ink anywhere here keeps it whole
BETWEEN = np.linspace(0.1, 0.9, 17)
NEAR = 0.06  # strokes with more paper than this planned between them are not probed
JUT = 0.035  # an end that sticks out this far looks meant
LEAD = 0.2  # the least by which a character must differ from halfway to its twin
SMALLEST_COUNTER = 0.06**2  # measured inside the centrelines
LEAST_OPENING = 0.015**2


@dataclass(frozen=True, slots=True, eq=False)
class Plan:
    """Centrelines and radii in writing order, how they meet, and what they must not look like.

    `joins` is (n, 2): points around which separate strokes may touch, as the writer's do.
    """

    strokes: Array
    radii: Array
    contacts: Contacts
    joins: Array
    twins: list[Twin]


def faults(plan: Plan, ink: Picture) -> tuple[str, ...]:
    found = [f"stroke {stroke + 1} is missing or broken" for stroke in _broken(plan, ink)]
    found += [f"strokes {a + 1} and {b + 1} run together" for a, b in _fused(plan, ink)]
    found += ["a counter is filled in"] * _filled_counters(plan, ink)
    found += [f"stroke {stroke + 1} ends in the wrong place" for stroke in _wrong_ends(plan, ink)]
    found += [f"it is too like {t.character}" for t in plan.twins if t.lead(plan.strokes) < LEAD]
    return tuple(found)


def _broken(plan: Plan, ink: Picture) -> Array:
    """The strokes with bare paper right across them somewhere, short of their tips."""
    lines = refine(np.dstack([plan.strokes, plan.radii]))[:, 3:-3]
    normals = tangents(lines[..., :2])[..., ::-1] * (1, -1) * lines[..., 2:]
    probes = lines[:, :, None, :2] + ACROSS[:, None] * normals[:, :, None]
    return np.flatnonzero((_cover(ink, probes).max(2) < 0.5).any(1))


def _fused(plan: Plan, ink: Picture) -> Array:
    """The pairs of separate strokes with no paper between them somewhere."""
    count, points, radii = len(plan.strokes), plan.strokes.reshape(-1, 2), plan.radii.ravel()
    coarse = points.astype(np.float32)
    apart = squared_distances(coarse, coarse).reshape(-1, count, POINTS)
    own, nearest = np.arange(len(points)) // POINTS, apart.argmin(2) + POINTS * np.arange(count)
    paper = np.sqrt(apart.min(2)) - radii[:, None] - radii[nearest]
    a, other = np.nonzero((paper < NEAR) & ~plan.contacts.may_meet[own])
    b = nearest[a, other]
    probes = points[a, None] + BETWEEN[:, None] * (points[b] - points[a])[:, None]
    closed = (_cover(ink, probes) > 0.5).all(1)
    a, b = a[closed], b[closed]
    if not len(a):
        return np.zeros((0, 2), int)

    # Ink between two strokes is no fault if it is a third stroke's, or that of a planned join.
    between = points[a] + (points[b] - points[a]) * (radii[a] / (radii[a] + radii[b]))[:, None]
    outside = np.array(
        [clearance(between, *stroke) for stroke in zip(plan.strokes, plan.radii, strict=True)]
    )
    outside[own[a], np.arange(len(a))] = outside[own[b], np.arange(len(a))] = 1
    from_join = norm(between[:, None] - plan.joins).min(1, initial=1)
    wrong = (outside.min(0) > 0.6 * radii.mean() + 0.005) & (from_join > radii[a] + radii[b] + 0.01)
    return np.unique(np.sort(np.c_[own[a], own[b]][wrong]), axis=0)


def _filled_counters(plan: Plan, ink: Picture) -> int:
    """How many of the spaces that the centrelines enclose have hardly any paper left in them."""
    step = round(ink.px_per_em / 128)
    paper = ink.cover[::step, ::step] < 0.5
    lines = Image.new("1", paper.shape[::-1], 1)
    pen = ImageDraw.Draw(lines)
    for stroke in ink.to_px(plan.strokes) / step + 0.5:
        pen.line(stroke.ravel().tolist(), 0, 2)
    spaces, _ = ndimage.label(np.asarray(lines))
    areas = np.bincount(spaces.ravel()) * (step / ink.px_per_em) ** 2
    left = np.bincount(spaces[paper], minlength=len(areas)) * (step / ink.px_per_em) ** 2
    return int(((areas > SMALLEST_COUNTER) & (left < LEAST_OPENING))[1:].sum())


def _wrong_ends(plan: Plan, ink: Picture) -> Array:
    """Ends that fail to stick out, as 夫's must, or do, as 天's must not; and a twin's open joints."""
    contacts, points, radii = plan.contacts, plan.strokes.reshape(-1, 2), plan.radii.ravel()
    gaps, stands_out = contacts.gaps(plan.strokes), radii[contacts.a] - radii[contacts.b]
    wrong = contacts.through & (stands_out + gaps < JUT / 3)
    wrong |= (
        contacts.joint & ~contacts.corner & (stands_out - gaps > JUT - np.minimum(contacts.gap, 0))
    )
    for twin in plan.twins:
        start, end = points[contacts.a, None], points[contacts.b, None]
        ajar = (_cover(ink, start + BETWEEN[:, None] * (end - start)) < 0.5).any(1)
        wrong |= ajar & contacts.joint & twin.closed[contacts.a // POINTS, contacts.b // POINTS]
    return np.unique(contacts.a[wrong] // POINTS)


def _cover(ink: Picture, points: Array) -> Array:
    return ink.look_up(ink.cover, points)
