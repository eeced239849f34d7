"""Choose a way through a page's candidate characters, and through its wording, at once."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

import numpy as np

from hanmo.core.data import Array

MISSING = 2.5  # the cost of passing over a character of the wording
LEAP = 5.0  # of starting a line anywhere in the wording, besides that of saying where


@dataclass(frozen=True, slots=True)
class Span:
    """A candidate: the pieces from `start` up to `end`, and its score if it is left unmatched."""

    start: int
    end: int
    unmatched: float


def align(
    spans: Sequence[Span], matched: Callable[[int], Array], length: int, breaks: Collection[int]
) -> tuple[float, list[tuple[int, int | None]]]:
    """The best score, and the spans that cover every piece, each with its place in the wording.

    `matched(n)` scores span n as each of the wording's `length` characters. A page may start and
    end anywhere in the wording. `breaks` are the pieces that start lines.
    """
    places = np.arange(length + 1)
    slope, leap = np.float32(MISSING * places), LEAP + np.log(length + 1)
    best = {0: np.zeros(length + 1, np.float32)}
    arriving: dict[int, list[int]] = {}
    for number, span in enumerate(spans):
        arriving.setdefault(span.end, []).append(number)

    def ways(node: int) -> tuple[list[int], Array]:
        """For each span that ends here, its scores unmatched and then matched."""
        numbers = [n for n in arriving[node] if spans[n].start in best]
        scores = np.full((len(numbers), 2, length + 1), -np.inf, np.float32)
        for row, n in zip(scores, numbers, strict=True):
            row[0] = best[spans[n].start] + spans[n].unmatched
            row[1, 1:] = best[spans[n].start][:-1] + matched(n)
        return numbers, scores

    for node in sorted(arriving):
        numbers, scores = ways(node)
        if numbers:
            here = np.maximum.accumulate(scores.max((0, 1)) + slope) - slope
            best[node] = np.maximum(here, here.max() - leap) if node in breaks else here

    node = max(best)
    total, place = float(best[node].max()), int(best[node].argmax())
    path: list[tuple[int, int | None]] = []
    while node:
        numbers, scores = ways(node)
        costs = np.where(places <= place, MISSING * (place - places), np.inf)
        scores -= np.minimum(costs, leap) if node in breaks else costs
        row, is_match, place = map(int, np.unravel_index(scores.argmax(), scores.shape))
        place -= is_match
        path.append((numbers[row], place if is_match else None))
        node = spans[numbers[row]].start
    return total, path[::-1]
