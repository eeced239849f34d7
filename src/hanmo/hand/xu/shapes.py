"""Single strokes, as 32 evenly spaced (x, y, width) points [R]: their 50 types, and θsha."""

import numpy as np

from hanmo.core.data import Array
from hanmo.ink.curves import lengths, resample, spans, tangents
from hanmo.script.stroke_types import TYPES

POINTS = 32
STEPS = 6  # of gradient ascent

# Where the conventional types are split [R]: by heading in degrees below rightward, and by length.
SPLITS: dict[str, tuple[tuple[float, ...], tuple[float, ...]]] = {
    "横": ((), (0.22, 0.45)),
    "竖": ((), (0.22, 0.45)),
    "撇": ((115, 145), (0.3,)),
    "点": ((50, 85), ()),
    "捺": ((25,), ()),
    "提": ((-40,), ()),
    "横折": ((45,), ()),
    "横折钩": ((70,), ()),
    "横撇": ((), (0.45,)),
    "竖钩": ((), (0.6,)),
    "竖弯钩": ((), (0.6,)),
}
_SPLITS = [SPLITS.get(name, ((), ())) for name in TYPES]
FIRST_KIND = np.cumsum([0, *((len(ways) + 1) * (len(sizes) + 1) for ways, sizes in _SPLITS)])


def parametrise(centrelines: Array, radii: Array | float) -> Array:
    return resample(
        np.dstack([centrelines, np.broadcast_to(2 * radii, centrelines.shape[:2])]), POINTS
    )


def kinds(standard: Array, types: Array) -> Array:
    """Which of the 50 types each standard stroke is; a written stroke inherits its standard's."""
    headings = np.angle((standard[:, -1] - standard[:, 0]) @ (1, 1j), deg=True)
    found = []
    for kind, heading, length in zip(types, headings, lengths(standard), strict=True):
        ways, sizes = _SPLITS[kind]
        way, size = sum(heading > w for w in ways), sum(length > s for s in sizes)
        found.append(FIRST_KIND[kind] + way * (len(sizes) + 1) + size)
    return np.array(found)


def shape_distance(a: Array, b: Array) -> Array:
    """θsha = 1 − area(A ∩ T(B)) / area(A ∪ T(B)) [R], for pairs of (n, 32, 3) strokes.

    T is the shift, turn and scale that makes the overlap greatest. It starts from the best match
    of the centrelines and climbs the gradient of a softened overlap.
    """
    path_a, path_b = (np.complex64(s[..., :2] @ (1, 1j)) for s in (a, b))
    path_a, path_b = (path - path.mean(1, keepdims=True) for path in (path_a, path_b))
    (_, areas_a), (patches, areas) = _patches(a, path_a), _patches(b, path_b)
    area_a, area_b = areas_a.sum(1), areas.sum(1)
    radius = (a[..., 2].mean(1) / 2).astype(np.float32)
    extent = np.sqrt((np.abs(patches) ** 2).mean(1))
    turn = ((path_a * path_b.conj()).sum(1) + 1e-9) / ((np.abs(path_b) ** 2).sum(1) + 1e-9)
    shift, best = np.zeros_like(turn), np.zeros(len(a))

    for step in range(STEPS + 1):
        gap, away = _outside(
            turn[:, None] * patches + shift[:, None], path_a, (a[..., 2] / 2).astype(np.float32)
        )
        scale = np.abs(turn) ** 2
        shared = np.minimum(scale * (areas * (gap <= 0)).sum(1), area_a)
        best = np.maximum(best, shared / (area_a + scale * area_b - shared))

        # The overlap rises with shared / (area_a + scale * area_b), whose gradient is simpler.
        inside = 1 / (1 + np.exp((3 * gap / radius[:, None]).clip(-20, 20)))
        pull = -3 / radius[:, None] * areas * inside * (1 - inside) * away
        grow = 2 * (areas * inside).sum(1) * area_a / (area_a + scale * area_b) * turn / scale
        to_shift, to_turn = pull.sum(1), ((pull * patches.conj()).sum(1) + grow) / extent
        stride = 0.6 * 0.7**step * radius / (np.hypot(np.abs(to_shift), np.abs(to_turn)) + 1e-12)
        shift, turn = shift + stride * to_shift, turn + stride * to_turn / extent
    return 1 - best


def _patches(strokes: Array, path: Array) -> tuple[Array, Array]:
    """The middles and areas of small patches that tile each stroke."""
    kept = np.linspace(0, POINTS - 1, 12).round().astype(int)
    line, width = strokes[:, kept, :2], strokes[:, kept, 2]
    across = 1j * (tangents(line) @ (1, 1j)) * width / 3
    length = spans(line)
    length[:, [0, -1]] = length[:, [0, -1]] / 2 + np.pi / 8 * width[:, [0, -1]]
    middles = np.hstack([path[:, kept] + side * across for side in (-1, 0, 1)])
    return middles.astype(np.complex64), np.tile(length * width / 3, 3).astype(np.float32)


def _outside(points: Array, path: Array, radii: Array) -> tuple[Array, Array]:
    """How far points lie outside a stroke, and the way out."""
    rows = np.arange(len(path))[:, None]
    nearest = (
        np.abs(points[:, :, None] - path[:, None, :-1:2] / 2 - path[:, None, 1::2] / 2).argmin(2)
        * 2
    )
    before, after = (
        path[rows, np.maximum(nearest - 1, 0)],
        path[rows, np.minimum(nearest + 2, POINTS - 1)],
    )
    along = after - before
    share = (((points - before) * along.conj()).real / (np.abs(along) ** 2 + 1e-12)).clip(0, 1)
    offset = points - before - share * along
    return np.abs(offset) - radii[rows, nearest], offset / (np.abs(offset) + 1e-9)
