"""Join the pieces of a skeleton into strokes.

A network has learned how the known characters' components are written. It says which pieces are one
stroke, of what type, which way and in what order they go, and where Kai would put them.
"""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.special import expit, log_softmax, softmax

from hanmo.core.data import Array
from hanmo.ink.curves import lengths, norm, squared_distances
from hanmo.ink.pieces import Pieces, pieces
from hanmo.ink.raster import Picture
from hanmo.recognise.extract.clues import MIDDLE, centre, clues, downhill
from hanmo.recognise.extract.tidy import tidy
from hanmo.recognise.models import network
from hanmo.script.standard import USUAL_CENTRE, Standard
from hanmo.script.stroke_types import TYPES

WEIGHTS = Path(__file__).with_name("extractor.onnx")
MOST_PIECES = 400  # the densest characters have about 170
SURE = 0.35  # with more doubt than this, the skeleton is broken up in other ways too
SECOND_LOOKS = ((0.012, 0), (0.026, 0.3), (0.018, 0.45), (0.012, 0.45))  # bows, and shares of wear
WHOLE = 0.94  # with less of the skeleton left than this, the wear has cost a stroke
LONGEST_SPUR, SHORTEST_STROKE = 0.085, 0.05
ODDS_PER_EM = 80  # against a way round that leaves a piece's neighbours further off
RESHAPING = 0.28  # the reach of the smooth move toward Kai's proportions


@dataclass(frozen=True, slots=True, eq=False)
class Opinion:
    """Pieces, and the network's outputs, which `tools/train_extractor.py` describes."""

    found: Pieces
    flags: Array
    types: Array
    moves: Array
    same: Array
    first: Array

    @classmethod
    def of(cls, found: Pieces) -> "Opinion":
        found, _ = downhill(found)
        return cls(found, *network(WEIGHTS, 1).run(None, clues(found)))

    @property
    def doubt(self) -> float:
        """About how much length it expects to get wrong, in pairing, type and order."""
        share = np.minimum(lengths(self.found.lines), 0.1) * expit(self.flags[:, 0])
        pairs = expit(-np.abs([self.same, self.first])) * (1 - np.eye(len(share)))
        unsure = pairs.max(2).sum(0) + 1 - softmax(self.types, 1).max(1)
        return float(share @ unsure)


def extract(character: str, picture: Picture, counts: Container[int] = ()) -> Standard | None:
    """The form of a printed character, or None if its ink can be no character.

    Of readings that are about as likely, one with any of these `counts` of strokes is preferred.
    """
    plain = pieces(picture)
    if not 0 < len(plain) <= MOST_PIECES:
        return None
    readings = []
    for found in _breakings(picture, plain):
        opinion = Opinion.of(found)
        form = _joined(character, opinion, picture)
        miscounted = bool(counts) and len(form.types) not in counts
        readings.append((2 * opinion.doubt + SURE if miscounted else opinion.doubt, form))
        if readings[-1][0] < SURE:
            break
    return min(readings, key=lambda reading: reading[0])[1]


def _breakings(picture: Picture, plain: Pieces) -> Iterator[Pieces]:
    yield plain
    for bow, wear in SECOND_LOOKS:
        found = pieces(picture, bow, wear * np.median(plain.radii))
        left = lengths(found.lines).sum() / (lengths(plain.lines).sum() + 1e-9)
        if left > WHOLE and len(found) <= MOST_PIECES:
            yield found


def _joined(character: str, opinion: Opinion, picture: Picture) -> Standard:
    found = opinion.found
    wanted, backwards, radical = opinion.flags.T
    length = lengths(found.lines)
    longest = np.array([length[found.blots == blot].max() for blot in found.blots])
    kept = (wanted > 0) | (length > LONGEST_SPUR) | (length == longest)

    runs = [
        run
        for group in _in_order(_groups(np.flatnonzero(kept), opinion.same), opinion.first)
        for run in _unbroken(
            found, _in_order(list(group[:, None]), opinion.first), backwards, picture
        )
    ]
    runs = [
        (rows, line)
        for rows, line in runs
        if length[rows].sum() > SHORTEST_STROKE or (length == longest)[rows].any()
    ]
    odds = log_softmax(opinion.types, 1) * (length[:, None] + 0.02)
    types = np.array([odds[rows].sum(0).argmax() for rows, _ in runs])
    junctions = found.lines[:, [0, -1]][found.ways > 2]
    strokes = np.array(
        [tidy(line, TYPES[kind], junctions) for (_, line), kind in zip(runs, types, strict=True)]
    )
    strokes += _toward_kai(strokes, found.lines[kept, MIDDLE], opinion.moves[kept])
    in_radical = np.array([radical[rows].mean() > 0 for rows, _ in runs])
    meets = _meeting(found, [rows for rows, _ in runs])
    return Standard(character, strokes - centre(found) + USUAL_CENTRE, types, in_radical, meets)


def _groups(rows: Array, same: Array) -> list[Array]:
    if len(rows) == 1:
        return [rows]
    unlike = expit(-same[np.ix_(rows, rows)])[np.triu_indices(len(rows), 1)]
    labels = fcluster(linkage(unlike, "average"), 0.5, "distance")
    return [rows[labels == label] for label in np.unique(labels)]


def _in_order(groups: list[Array], first: Array) -> list[Array]:
    """By how many of the others each is likely to follow."""
    members = np.zeros((len(groups), len(first)))
    for row, group in zip(members, groups, strict=True):
        row[group] = 1 / len(group)
    return [groups[k] for k in expit(members @ first @ members.T).sum(0).argsort()]


def _unbroken(
    found: Pieces, steps: list[Array], backwards: Array, picture: Picture
) -> list[tuple[Array, Array]]:
    """A stroke's pieces and the line through them; or several, if that would cross bare paper."""
    rows = np.concatenate(steps)
    lines, odds = found.lines[rows], backwards[rows]
    ends = lines[:, [0, -1]]
    gaps = norm(ends[:-1, :, None] - ends[1:, None])
    odds[:-1] += ODDS_PER_EM * np.diff(gaps.min(2))[:, 0]
    odds[1:] -= ODDS_PER_EM * np.diff(gaps.min(1))[:, 0]
    lines = np.where(odds[:, None, None] > 0, lines[:, ::-1], lines)
    bridges = np.linspace(lines[:-1, -1], lines[1:, 0], 12, axis=1)
    bare = (picture.look_up(picture.cover, bridges) < 0.2).mean(1) * lengths(bridges)
    cuts = np.flatnonzero(bare > 0.012) + 1
    parts = zip(np.split(rows, cuts), np.split(lines, cuts), strict=True)
    return [(own, line.reshape(-1, 2)) for own, line in parts]


def _toward_kai(strokes: Array, middles: Array, moves: Array) -> Array:
    """The pieces' moves, made so smooth that strokes keep their contacts."""

    def alike(points: Array) -> Array:
        near = np.exp(-squared_distances(points, middles) / (2 * RESHAPING**2))
        return 4 + 8 * (points - 0.5) @ (middles - 0.5).T + near

    weights = np.linalg.solve(alike(middles) + 0.5 * np.eye(len(middles)), moves)
    return (alike(strokes.reshape(-1, 2)) @ weights).reshape(strokes.shape)


def _meeting(found: Pieces, strokes: list[Array]) -> Array:
    """Which strokes share ink. In a skeleton, that is where a piece of one ends."""
    count, ends = len(found), found.lines[:, [0, -1]].reshape(-1, 2)
    reach = found.radii[:, [0, -1]].ravel()
    close = squared_distances(ends, ends) < (reach[:, None] + reach + 0.004) ** 2
    close = close.reshape(count, 2, count, 2).any((1, 3)) & (found.blots[:, None] == found.blots)
    members = np.array([np.isin(np.arange(count), rows) for rows in strokes])
    return members @ close @ members.T | np.eye(len(strokes), dtype=bool)
