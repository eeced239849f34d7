"""Find where the pen stayed down between one stroke and the next."""

import numpy as np

from hanmo.core.data import Array
from hanmo.ink.curves import clearance, norm
from hanmo.ink.raster import Picture

BOWS = np.linspace(-0.3, 0.3, 9)  # how far a link may bulge sideways, as a share of its length
ALONG = np.linspace(0, 1, 25)
SHORT, LONGEST = 0.14, 0.35  # a fitted stroke often takes in most of a link, leaving it short
BREAK = 0.005  # how far a link may be from the ink, where a light thread fades


def link_paths(strokes: Array, bows: Array) -> Array:
    """Arcs from the end of each stroke to the start of the next, with these bulges."""
    start, end = strokes[:-1, -1] @ (1, 1j), strokes[1:, 0] @ (1, 1j)
    arc = ALONG + 4j * ALONG * (1 - ALONG) * bows[..., None]
    paths = start[:, None] + (end - start)[:, None] * arc
    return np.stack([paths.real, paths.imag], -1)


def find_links(
    strokes: Array, radii: Array, meets: Array, picture: Picture, depths: Array
) -> Array:
    """For each stroke, the least radius and the bow of the link that leads to it; 0 for none."""
    links = np.zeros((len(strokes), 2))
    if len(strokes) == 1:
        return links
    tried = link_paths(strokes, BOWS[:, None])
    narrowest = picture.look_up(depths, tried).min(2)
    best = (narrowest - 0.01 * np.abs(BOWS[:, None])).argmax(0)
    paths, thread = (values[best, np.arange(len(best))] for values in (tried, narrowest))
    outside = [clearance(paths.reshape(-1, 2), *own) for own in zip(strokes, radii, strict=True)]
    length = norm(paths[:, -1] - paths[:, 0])
    own_ink = (np.min(outside, 0) > 0.004).reshape(len(paths), -1).mean(1)
    linked = np.where(length < SHORT, ~meets.diagonal(1), (own_ink > 0.2) & (length < LONGEST))
    links[1:] = np.c_[thread.clip(0.001), BOWS[best]] * (linked & (thread > -BREAK))[:, None]
    return links
