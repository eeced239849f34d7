"""Spoil one stroke of a drawn glyph. Each returns the new ink, or None where it cannot."""

from dataclasses import replace

import numpy as np

from hanmo.ink.curves import clearance, norm, tangents
from hanmo.script.standard import POINTS


def missing(plan, ink, random):
    """Leave a stroke out, but for the ink that it shares with others."""
    return _erased(ink, _own_ink(plan, ink, random.integers(len(plan.strokes))))


def broken(plan, ink, random):
    """Cut a gap of 1.5% to 4% of the em across a stroke, where it runs free."""
    stroke, at = random.integers(len(plan.strokes)), random.integers(4, POINTS - 4)
    point, heading = plan.strokes[stroke, at], tangents(plan.strokes[stroke])[at]
    offsets, width = _pixels(ink) - point, random.uniform(0.015, 0.04)
    gap = (np.abs(offsets @ heading) < width / 2) & (
        norm(offsets) < 3 * plan.radii[stroke, at] + 0.02
    )
    inked = gap & (ink.cover.ravel() > 0.5)
    return _erased(ink, gap) if _own_ink(plan, ink, stroke)[inked].all() else None


def fused(plan, ink, random):
    """Let ink run from a stroke to a separate one, across up to 8% of the em of paper."""
    stroke, at = random.integers(len(plan.strokes)), random.integers(POINTS)
    point, radius = plan.strokes[stroke, at], plan.radii[stroke, at]
    paper = norm(plan.strokes - point) - plan.radii - radius
    paper[plan.contacts.may_meet[stroke]] = 1
    bridge = np.array([point, plan.strokes.reshape(-1, 2)[paper.argmin()]])
    blot = clearance(_pixels(ink), bridge, np.full(2, max(radius, 0.015))) < 0
    if paper.min() > 0.08 or (ink.look_up(ink.cover, np.linspace(*bridge, 30)) > 0.5).all():
        return None
    return replace(ink, cover=np.maximum(ink.cover, blot.reshape(ink.cover.shape)))


def _pixels(ink):
    return ink.to_em(np.indices(ink.cover.shape)[::-1].reshape(2, -1).T)


def _own_ink(plan, ink, stroke):
    pixels = _pixels(ink)
    outside = [
        clearance(pixels, s[::2], r[::2]) for s, r in zip(plan.strokes, plan.radii, strict=True)
    ]
    own = outside.pop(stroke)
    return np.min(outside, 0, initial=1) > np.maximum(own, 0)


def _erased(ink, where):
    return replace(ink, cover=ink.cover * ~where.reshape(ink.cover.shape))
