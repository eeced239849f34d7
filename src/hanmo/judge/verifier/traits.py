"""Measure how a character was written, apart from which character it is.

Most measures are departures from the standard form, so those of different characters can be
compared. One is NaN where the character has no stroke to show it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from hanmo.core.data import Array, Sample
from hanmo.ink.curves import lengths, norm, smooth, spans, tangents
from hanmo.ink.raster import following, place
from hanmo.ink.trace import contours, respace_all
from hanmo.recognise.decompose import Decomposition
from hanmo.script.standard import CORNERS, standard
from hanmo.script.stroke_types import LEGS, TYPES

EDGE_PX_PER_EM, EDGE_STEP = 96, 0.012  # coarse, so that a finer scan shows nothing more
WAYS = np.linspace(0, np.pi, 12, endpoint=False)
PLAIN = ("横", "竖", "撇", "点", "捺")
HOOKED = np.array([name.endswith("钩") for name in TYPES])
BENT = np.array([len(LEGS[name]) for name in TYPES]) - HOOKED > 1


@dataclass(frozen=True)
class Writing:
    """A character beside its standard form. Points are complex, about the ink's centre."""

    sample: Sample
    parts: Decomposition

    @cached_property
    def types(self) -> Array:
        return standard(self.sample.character).types

    @cached_property
    def own(self) -> Array:
        return _centred(self.parts.strokes)

    @cached_property
    def kai(self) -> Array:
        return _centred(standard(self.sample.character).strokes)

    @cached_property
    def fitted(self) -> Array:
        """The standard form, stretched and sheared to lie on this one."""
        terms = np.c_[self.kai.real.ravel(), self.kai.imag.ravel(), np.ones(self.kai.size)]
        return (terms @ np.linalg.lstsq(terms, self.own.ravel())[0]).reshape(self.kai.shape)

    @cached_property
    def trust(self) -> Array:
        return 1 / (1 + 4 * self.parts.flaws**2)

    def mean(self, values: Array, weights: Array | float = 1) -> float:
        """Of one value for each stroke."""
        weights = weights * self.trust
        return float(values @ weights / weights.sum()) if weights.any() else np.nan

    def by_type(self, values: Array, names: Sequence[str] = PLAIN) -> list[float]:
        reach = np.abs(_chords(self.kai))
        return [self.mean(values, reach * (self.types == TYPES.index(name))) for name in names]

    def spread(self, values: Array, weights: Array | float = 1) -> float:
        return self.mean(np.abs(values - self.mean(values, weights)), weights)


def slant(w: Writing) -> list[float]:
    """How each kind of stroke leans, and whether level and upright ones fan out."""
    lean = np.angle(_turned(w)).clip(-0.6, 0.6)
    middles = w.kai.mean(1)
    return [
        *w.by_type(lean),
        *w.by_type(lean * middles.imag, ["横"]),
        *w.by_type(lean * middles.real, ["竖"]),
    ]


def proportion(w: Writing) -> list[float]:
    """The character's shape as a whole, and where its strokes crowd."""
    own, kai = (np.log((p.real.std() + 0.03) / (p.imag.std() + 0.03)) for p in (w.own, w.kai))
    x, y, moved = w.kai.real, w.kai.imag, w.own - w.fitted
    fields = [(moved * term).mean() for term in (x * x, x * y, y * y)]
    corners = [np.abs(p.real * p.imag).mean() / np.mean(np.abs(p) ** 2) for p in (w.own, w.kai)]
    peaks = [np.mean(np.abs(p) ** 4) / np.mean(np.abs(p) ** 2) ** 2 for p in (w.own, w.kai)]
    return [
        own - kai,
        (own - kai) * np.tanh(4 * kai),
        *np.real(fields),
        *np.imag(fields),
        corners[0] - corners[1],
        np.log(peaks[0] / peaks[1]),
        np.log(w.mean(np.abs(moved).mean(1)) + 0.01),
    ]


def reach(w: Writing) -> list[float]:
    """How long each kind of stroke is made, and how far long ones outdo short ones."""
    own, usual = (np.abs(np.diff(p)) for p in (w.own, w.fitted))
    longer = np.log((own.sum(1) + 0.02) / (usual.sum(1) + 0.02)).clip(-1, 1)
    size = np.log(usual.sum(1) + 0.02)
    hooks = np.log((own[:, -4:].sum(1) + 0.02) / (usual[:, -4:].sum(1) + 0.02))
    return [
        *w.by_type(longer),
        w.mean(longer, BENT[w.types]),
        w.mean(hooks, HOOKED[w.types]),
        w.mean(longer * (size - w.mean(size))),
        w.spread(longer),
    ]


def curvature(w: Writing) -> list[float]:
    """How strokes bow, waver and turn their corners."""
    strokes, kai = w.parts.strokes, standard(w.sample.character).strokes
    bow = (_bows(w.own) - _bows(w.kai)).clip(-0.2, 0.2)
    waver = np.log(norm(strokes - smooth(strokes, 3)).mean(1) / (lengths(strokes) + 0.05) + 0.001)
    own, usual = (tangents(points) @ (1, 1j) for points in (strokes, kai))
    turns = [np.abs(np.angle(way[:, 4:] * way[:, :-4].conj())).max(1) for way in (own, usual)]
    corner = CORNERS[w.types, 1:].argmax(1) + 1
    rows, before, after = np.arange(len(own)), corner - 3, np.minimum(corner + 3, own.shape[1] - 1)
    opening = np.angle(own[rows, after] * own[rows, before].conj())
    opening -= np.angle(usual[rows, after] * usual[rows, before].conj())
    ends = np.angle(own[:, [1, -2]] * usual[:, [1, -2]].conj() * _turned(w).conj()[:, None])
    return [
        *w.by_type(bow),
        *w.by_type(np.abs(bow), ["横", "竖"]),
        *w.by_type(waver, ["横", "竖", "撇"]),
        *w.by_type(ends[:, 0].clip(-1, 1), ["横", "竖", "撇"]),
        *w.by_type(ends[:, 1].clip(-1, 1), ["横", "竖", "撇"]),
        w.mean(turns[0] - turns[1], BENT[w.types]),
        w.mean(turns[0] - turns[1], HOOKED[w.types]),
        w.mean(opening.clip(-1, 1), BENT[w.types]),
    ]


def pressure(w: Writing) -> list[float]:
    """Where the line swells and thins, whatever the pen's own width."""
    widths = np.log(w.parts.radii + 0.003)
    widths = widths - w.mean(widths.mean(1), lengths(w.parts.strokes) + 1e-9)
    start, middle, end = widths[:, :5].mean(1), widths[:, 8:17].mean(1), widths[:, -5:].mean(1)
    return [
        *w.by_type(middle),
        *w.by_type(start - middle),
        *w.by_type(end - middle),
        w.mean(end - middle, HOOKED[w.types]),
        np.log(w.mean(widths.std(1)) + 0.02),
        np.log(w.spread(middle) + 0.02),
    ]


def joins(w: Writing) -> list[float]:
    """Whether strokes are run together, kept apart or left out."""
    meets = standard(w.sample.character).meets
    points, radii = w.own[:, ::2], w.parts.radii[:, ::2]
    apart = np.abs(points[:, None, :, None] - points[None, :, None])
    gaps = (apart - radii[:, None, :, None] - radii[None, :, None]).min((2, 3))
    others = ~np.eye(len(gaps), dtype=bool)
    lifts = [np.abs(p[1:, 0] - p[:-1, -1]) for p in (w.own, w.fitted)]
    return [
        _mean(w.parts.links[1:, 0] > 0),
        _mean(gaps[meets & others] > 0.005),
        _mean(gaps[~meets & others & (gaps < 0.08)] < 0.005),
        _mean(np.log((lifts[0] + 0.05) / (lifts[1] + 0.05))),
        _mean(np.sqrt(w.parts.flaws.clip(0, 1))),
    ]


def direction(w: Writing) -> list[float]:
    """Which ways the ink's edge runs. This needs no strokes, so it holds for running script."""
    picture = place(w.sample.ink, w.sample.px_per_em, np.zeros(2), EDGE_PX_PER_EM)
    points, sizes = respace_all(contours(picture) or w.parts.outlines, EDGE_STEP)
    after = following(sizes)
    headings = np.angle(points[after[after]] - points)
    nearness = np.exp(12 * np.cos(2 * (headings[:, None] - WAYS)))
    return np.sqrt((nearness / nearness.sum(1, keepdims=True)).mean(0)).tolist()


def weight(w: Writing) -> list[float]:
    """The line's width against the character's size."""
    width = w.mean(np.median(w.parts.radii, 1), lengths(w.parts.strokes) + 1e-9)
    return [np.log((width + 0.002) * np.abs(w.kai).mean() / np.abs(w.own).mean())]


TRAITS: dict[str, Callable[[Writing], list[float]]] = {
    trait.__name__: trait
    for trait in (slant, proportion, reach, curvature, pressure, joins, direction, weight)
}


def measure(examples: Sequence[tuple[Sample, Decomposition]]) -> dict[str, Array]:
    """For each trait, a row of measures for each character."""
    writings = [Writing(*example) for example in examples]
    return {name: np.array([*map(trait, writings)]) for name, trait in TRAITS.items()}


@cache
def content(character: str) -> Array:
    """What sways the measures whoever writes: how dense the character is, and how its lines run."""
    strokes = standard(character).strokes
    length, points = spans(strokes).ravel(), _centred(strokes)
    ways = np.exp(2j * np.outer([1, 2, 3, 4], np.angle(tangents(strokes) @ (1, 1j))))
    mix = ways @ length / length.sum()
    aspect = np.log((points.real.std() + 0.03) / (points.imag.std() + 0.03))
    return np.r_[np.log(len(strokes)), np.log(length.sum()), aspect, mix.real, mix.imag]


def _centred(strokes: Array) -> Array:
    points = strokes @ (1, 1j)
    return points - points.mean()


def _chords(strokes: Array) -> Array:
    return strokes[:, -3] - strokes[:, 2] + 1e-9


def _turned(w: Writing) -> Array:
    return _chords(w.own) * _chords(w.kai).conj()


def _bows(strokes: Array) -> Array:
    return ((strokes[:, 9:16].mean(1) - strokes[:, 2]) / _chords(strokes)).imag


def _mean(values: Array) -> float:
    return float(values.mean()) if values.size else np.nan
