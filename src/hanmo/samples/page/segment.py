"""Divide a page's lines into characters, and match those with its wording.

The finder's clusters are read first. Wherever they do not plainly follow the wording, other ways
to group their pieces are read too, and the best way through all of them wins.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np

from hanmo.core.data import Array
from hanmo.samples.page.align import Span, align
from hanmo.samples.page.candidates import Candidate, Wording, candidates
from hanmo.samples.page.finder import PX_PER_EM
from hanmo.samples.page.lines import closer_in_columns, is_small, lines, side_by_side
from hanmo.samples.page.pieces import Patch, joined

SURE = 9.0  # evidence that leaves no doubt
LONGEST = 1.6  # in ems, of a candidate
MOST_DISCORD = 9.0
DOUBT = 0.13  # of a vote, in ems


@dataclass(frozen=True, slots=True, eq=False)
class Match:
    """A candidate on the chosen way, and its `place` in the wording, if it has one."""

    candidate: Candidate
    line: int
    place: int | None
    evidence: float


def segment(clusters: Sequence[Sequence[Patch]], wording: Wording) -> tuple[list[Match], bool]:
    """The page's characters in reading order, and whether that is in columns."""
    likelier = closer_in_columns([joined(cluster) for cluster in clusters])
    ways = (likelier, not likelier) if wording.text else (likelier,)
    read: dict[frozenset[Patch], Candidate] = {}
    lattices = [_Lattice(side_by_side(clusters, way), read, way, wording) for way in ways]
    lattice = max(lattices, key=lambda lattice: lattice.score)
    lattice.reconsider()
    return lattice.matches(), lattice.vertical


class _Lattice:
    """Pieces in reading order, and runs of them that may be characters."""

    def __init__(
        self,
        clusters: Sequence[Sequence[Patch]],
        read: dict[frozenset[Patch], Candidate],
        vertical: bool,
        wording: Wording,
    ) -> None:
        self.vertical, self._wording, self._axis = vertical, wording, int(vertical)
        self._read = read  # by their pieces, the candidates that OCR has seen
        patches = [joined(cluster) for cluster in clusters]
        rows = lines(patches, vertical)
        order = [index for row in rows for index in row]
        self._usual_area = np.median([patch.area for patch in patches if not is_small(patch)])
        self._pieces = [
            piece
            for i in order
            for piece in sorted(clusters[i], key=lambda p: p.centre[self._axis])
        ]
        self._line = [n for n, row in enumerate(rows) for index in row for _ in clusters[index]]
        self._breaks = set(accumulate(sum(len(clusters[i]) for i in row) for row in rows))
        self._spans: list[Span] = []
        self._found: list[tuple[Candidate, Array]] = []
        ends = accumulate((len(clusters[index]) for index in order), initial=0)
        self._add(list(pairwise(ends)))

    def reconsider(self) -> None:
        self._add([run for window in self._doubtful() for run in self._regroupings(window)])

    def matches(self) -> list[Match]:
        found = []
        for number, place in self._path:
            candidate = self._found[number][0]
            evidence = 0.0 if place is None else self._wording.evidence_at(candidate, place)
            found.append(Match(candidate, self._line[self._spans[number].start], place, evidence))
        return found

    def _add(self, runs: Sequence[tuple[int, int]]) -> None:
        parts = [self._pieces[start:end] for start, end in runs]
        new = [pieces for pieces in parts if frozenset(pieces) not in self._read]
        self._read |= zip(map(frozenset, new), candidates(list(map(joined, new))), strict=True)
        for (start, end), pieces in zip(runs, parts, strict=True):
            candidate = self._read[frozenset(pieces)]
            discord = self._discord(pieces)
            weight = min(1, candidate.patch.area / self._usual_area) ** 0.5
            foreign = candidate.foreign
            illegible = 0 if self._wording.text else min(-2 * candidate.sureness, 3)
            loss = weight * (2 * (1 - foreign) + illegible)
            self._spans.append(Span(start, end, -discord - loss))
            self._found.append(
                (candidate, self._wording.evidence(candidate) - discord - 4 * foreign)
            )
        kinds = self._wording.kinds
        self.score, self._path = align(
            self._spans, lambda number: self._found[number][1][kinds], len(kinds), self._breaks
        )

    def _discord(self, pieces: Sequence[Patch]) -> float:
        """How much these pieces' votes, and their size, speak against their being one character."""
        bounds = np.concatenate([piece.bounds for piece in pieces])
        low, high = bounds.min(0), bounds.max(0)
        misses = np.linalg.norm([p.vote - (low + high) / 2 for p in pieces], axis=1) / PX_PER_EM
        weights = (np.array([piece.area for piece in pieces]) / self._usual_area).clip(0, 1)
        overlong = max((high - low)[self._axis] / PX_PER_EM - 1.25, 0)
        return float((0.15 + weights) @ np.log1p((misses / DOUBT) ** 2) * 1.5 + 10 * overlong)

    def _doubtful(self) -> Iterator[list[int]]:
        """The ends of the clusters in each stretch of a line that is not plainly right."""
        matches = self.matches()
        if self._wording.text:
            doubted = np.array([match.evidence < SURE for match in matches])
            for n, (one, other) in enumerate(pairwise(matches)):
                if one.place is not None and other.place not in (None, one.place + 1):
                    doubted[n : n + 2] = True
            worded = {match.line for match in matches if match.place is not None}
            doubted &= [match.line in worded for match in matches]
        else:
            narrow = [match.candidate.patch.size[self._axis] < 0.55 for match in matches]
            doubted = np.array([match.candidate.sureness < -0.1 for match in matches]) | narrow
            doubted &= [match.candidate.printed < 0.5 for match in matches]
        near = np.convolve(doubted, np.ones(3))[1:-1] > 0
        ends: list[int] = []
        for (number, _), wanted in zip(self._path, near, strict=True):
            span = self._spans[number]
            if wanted:
                ends += [span.end] if ends else [span.start, span.end]
            if ends and (not wanted or span.end in self._breaks):
                yield ends
                ends = []

    def _regroupings(self, ends: list[int]) -> Iterator[tuple[int, int]]:
        cuts = list(ends)
        for start, end in pairwise(ends):
            low, high = np.transpose([p.bounds[:, self._axis] for p in self._pieces[start:end]])
            overlap = np.maximum.accumulate(high)[:-1] - np.minimum.accumulate(low[::-1])[::-1][1:]
            cuts += (start + 1 + np.flatnonzero(overlap < 0.2 * PX_PER_EM)).tolist()
        cuts.sort()
        known = set(pairwise(ends))
        for first, start in enumerate(cuts):
            for end in cuts[first + 1 : first + 9]:
                pieces = self._pieces[start:end]
                if np.ptp([p.bounds[:, self._axis] for p in pieces]) > LONGEST * PX_PER_EM:
                    break
                if (start, end) not in known and self._discord(pieces) < MOST_DISCORD:
                    yield start, end
