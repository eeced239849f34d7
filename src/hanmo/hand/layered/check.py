"""Check a glyph's ink against the strokes that were planned for it."""

from dataclasses import dataclass

import numpy as np
import scipy
from PIL import Image, ImageDraw

from hanmo.core.data import Array
from hanmo.hand.layered.contacts import Contacts
from hanmo.hand.layered.twins import Twin
from hanmo.ink.curves import clearance, norm, refine, squared_distances, tangents
from hanmo.ink.raster import Picture
from hanmo.script.standard import POINTS

ACROSS = np.linspace(-0.7, 0.7, 5)  # of a stroke's radius: ink anywhere here keeps it whole
BETWEEN = np.linspace(0.1, 0.9, 17)
NEAR = 0.09  # strokes with more paper than this planned between them are not probed
SPILL = 0.5  # of the pen's radius: how far real ink may lie beyond the planned
JUT = 0.035  # an end that sticks out this far looks meant
LEAD = 0.2  # the least by which a character must differ from halfway to its twin
SMALLEST_COUNTER = 0.06**2  # measured inside the centrelines
LEAST_OPENING = 0.015**2


@dataclass(frozen=True, slots=True, eq=False)
class Plan:
    """Centrelines and radii in writing order, how they meet, and what they must not look like.

    `joins` is (n, 2): points around which separate strokes may touch, as the writer's do.
    `misfit` grows from 0 as the borrowed strokes suit their places less, or have to be thinned.
    """

    strokes: Array
    radii: Array
    contacts: Contacts
    joins: Array
    twins: list[Twin]
    misfit: float = 0.0


def faults(plan: Plan, ink: Picture) -> tuple[str, ...]:
    found = [f"stroke {stroke + 1} is missing or broken" for stroke in _broken(plan, ink)]
    nearest, away = _neighbours(plan)
    buried = np.flatnonzero(away.min(1).reshape(-1, POINTS).max(1) < 0)
    found += [f"stroke {stroke + 1} is lost in the others" for stroke in buried]
    fused = _fused(plan, ink, nearest, away)
    found += [f"strokes {a + 1} and {b + 1} run together" for a, b in fused]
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


def _neighbours(plan: Plan) -> tuple[Array, Array]:
    """For each point and each other stroke: its nearest point, and how far off its ink is."""
    count, points = len(plan.strokes), plan.strokes.reshape(-1, 2)
    coarse = points.astype(np.float32)
    nearest = squared_distances(coarse, coarse).reshape(-1, count, POINTS).argmin(2)
    nearest += POINTS * np.arange(count)
    away = norm(points[nearest] - points[:, None]) - plan.radii.ravel()[nearest]
    away[np.arange(len(points)), np.arange(len(points)) // POINTS] = 1
    return nearest, away


def _fused(plan: Plan, ink: Picture, nearest: Array, away: Array) -> Array:
    """The pairs of separate strokes with no paper between them somewhere."""
    count, points, radii = len(plan.strokes), plan.strokes.reshape(-1, 2), plan.radii.ravel()
    own = np.arange(len(points)) // POINTS
    separate = ~plan.contacts.may_meet[own]
    at_junction = np.any((away < 0.3 * radii[:, None]) & ~separate, 1)
    a, other = np.nonzero(
        (away - radii[:, None] < NEAR) & separate & ~(at_junction[:, None] & at_junction[nearest])
    )
    contacts = plan.contacts
    a, b = np.r_[a, contacts.a[contacts.hook]], np.r_[nearest[a, other], contacts.b[contacts.hook]]
    # Most pairs show paper at once, midway between their planned edges.
    middle = (1 + (radii[a] - radii[b]) / (norm(points[b] - points[a]) + 1e-9)).clip(0.2, 1.8) / 2
    inked = _cover(ink, points[a] + middle[:, None] * (points[b] - points[a])) > 0.5
    a, b = a[inked], b[inked]
    probes = points[a, None] + BETWEEN[:, None] * (points[b] - points[a])[:, None]
    closed = (_cover(ink, probes) > 0.5).all(1)
    a, b, probes = a[closed], b[closed], probes[closed]
    if not len(a):
        return np.zeros((0, 2), int)

    # Ink between two strokes is no fault if it is all a third stroke's, or a planned join's.
    flat, each = probes.reshape(-1, 2), np.arange(len(a))
    outside = np.array([clearance(flat, *s) for s in zip(plan.strokes, plan.radii, strict=True)])
    outside = outside.reshape(count, *probes.shape[:2])
    pair = np.minimum(outside[own[a], each], outside[own[b], each])
    gap = pair >= pair.max(1, keepdims=True).clip(max=0)
    outside[own[a], each] = outside[own[b], each] = 1
    from_join = norm(probes[:, :, None] - plan.joins).min(2, initial=1)
    unplanned = (outside.min(0) > SPILL * radii.mean()) & (
        from_join > (radii[a] + radii[b])[:, None]
    )
    return np.unique(np.sort(np.c_[own[a], own[b]][(gap & unplanned).any(1)]), axis=0)


def _filled_counters(plan: Plan, ink: Picture) -> int:
    """How many of the spaces that the centrelines enclose have hardly any paper left in them."""
    step = round(ink.px_per_em / 128)
    paper = ink.cover[::step, ::step] < 0.5
    lines = Image.new("1", paper.shape[::-1], 1)
    pen = ImageDraw.Draw(lines)
    contacts, strokes = plan.contacts, ink.to_px(plan.strokes) / step + 0.5
    joints = strokes.reshape(-1, 2)[np.c_[contacts.a, contacts.b][contacts.joint]]
    for line in (*strokes, *joints):
        pen.line(line.ravel().tolist(), 0, 2)
    spaces, _ = scipy.ndimage.label(np.asarray(lines))
    areas = np.bincount(spaces.ravel()) * (step / ink.px_per_em) ** 2
    left = np.bincount(spaces[paper], minlength=len(areas)) * (step / ink.px_per_em) ** 2
    return int(((areas > SMALLEST_COUNTER) & (left < LEAST_OPENING))[1:].sum())


def _wrong_ends(plan: Plan, ink: Picture) -> Array:
    """Ends that fail to stick out, as in 夫, or stick out, as not in 天; a twin's open joints."""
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
