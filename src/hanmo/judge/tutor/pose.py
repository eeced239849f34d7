"""How one set of strokes lies against another. Points here are complex: x + iy, with y down."""

from dataclasses import dataclass

import numpy as np

from hanmo.core.data import Array
from hanmo.ink.curves import resample

POINTS = 25
MIDDLE = 0.5 + 0.5j
STRAY = 0.025  # a stroke this far from its place has a quarter of its say in the alignment
FIRMNESS = 0.12  # against stretching, leaning or turning the whole character


def as_complex(points: Array) -> Array:
    return points @ (1, 1j)


def as_pairs(points: Array) -> Array:
    return np.stack([points.real, points.imag], -1)


def evenly(curves: Array) -> Array:
    """(n, POINTS) points, evenly spaced along each curve."""
    return as_complex(resample(as_pairs(curves), POINTS))


def spaced(line: Array, count: int) -> Array:
    """So many points along one line of (x, y) pairs, which may be a lone point."""
    return as_complex(resample(np.r_[line, line[-1:]][None], count)[0])


def length(curves: Array) -> Array:
    return np.abs(np.diff(curves)).sum(-1)


def centred(curves: Array) -> Array:
    return curves - curves.mean(-1, keepdims=True)


def spread(points: Array) -> Array:
    return np.sqrt((np.abs(points) ** 2).mean(-1))


def turn_and_zoom(model: Array, written: Array) -> Array:
    """The complex factor that best takes each model stroke to the written one, about its middle."""
    model, written = centred(model), centred(written)
    return (written * model.conj()).sum(-1) / ((np.abs(model) ** 2).sum(-1) + 1e-9)


@dataclass(frozen=True, slots=True)
class Pose:
    """A whole character's `zoom` and `shift`, and the `stretch` and `shear` of its x and y."""

    zoom: float
    shift: complex
    stretch: float = 0.0
    shear: complex = 0j

    def __call__(self, points: Array) -> Array:
        return _terms(points) @ [
            self.zoom,
            self.shift.real,
            self.shift.imag,
            self.stretch,
            self.shear.real,
            self.shear.imag,
        ]

    @property
    def plain(self) -> "Pose":
        """Only the zoom and shift, which are no fault of the writing."""
        return Pose(self.zoom, self.shift)

    def undone(self, points: Array) -> Array:
        """Written points, brought to the model's size and place."""
        return (points - self.shift) / self.zoom + MIDDLE


def align(model: Array, written: Array) -> Pose:
    """The pose that lays most of the model's strokes on the written ones, and lets odd ones be."""
    terms, wanted = _terms(model[:, ::4]), written[:, ::4]
    prior, weights = np.diag([1e-6, 0, 0, *[FIRMNESS] * 3]), np.ones(len(model))
    say = np.sqrt(length(model) / length(model).mean())
    for reach in STRAY * np.geomspace(4, 1, 8):
        weighted = terms.conj() * (say * weights)[:, None, None] / terms.shape[1]
        normal = np.einsum("spi,spj->ij", weighted, terms).real + prior * weights.mean()
        solved = np.linalg.solve(normal, np.einsum("spi,sp->i", weighted, wanted).real)
        weights = (1 + (spread(terms @ solved - wanted) / reach) ** 2) ** -2
    zoom, x, y, stretch, across, down = solved.tolist()
    return Pose(max(zoom, 0.2), complex(x, y), stretch, complex(across, down))


def _terms(points: Array) -> Array:
    local, one = points - MIDDLE, np.ones_like(points)
    return np.stack([local, one, 1j * one, local.conj(), local.imag, 1j * local.real], -1)
