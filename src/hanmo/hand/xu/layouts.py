"""Retrieve a layout for a character from the characters that the writer wrote."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from hanmo.core.data import Array
from hanmo.hand.bank import Bank
from hanmo.hand.xu.cases import average, draw, stability
from hanmo.hand.xu.topology import boxes_of, fused, fusions, into_boxes, topology, topology_distance
from hanmo.ink.curves import boxes

CAP = 0.03  # on how far an unrelated character may move a side of a stroke's box [R]


class Layouts:
    """Written and standard topologies, with their stability, by stroke count after fusing."""

    def __init__(self, bank: Bank) -> None:
        found = defaultdict(list)
        for rows, steady in _with_stability(bank):
            written, kai = boxes(bank.strokes[rows]), boxes(bank.standard[rows])
            for groups in fusions(bank.strokes[rows]):
                case = (topology(fused(written, groups)), topology(fused(kai, groups)), steady)
                found[groups[-1] + 1].append(case)
        self.cases = {
            n: [np.array(c) for c in zip(*cases, strict=True)] for n, cases in found.items()
        }

    def draw(self, kai: Array, random: np.random.Generator) -> tuple[Array, Array]:
        """A box for each standard stroke, and the group that each is fused into."""
        own = boxes(kai)
        ways = [groups for groups in fusions(kai) if groups[-1] + 1 in self.cases]
        if not ways:
            return own, np.arange(len(kai))
        cases = [self.cases[groups[-1] + 1] for groups in ways]
        distances = [
            topology_distance(topology(fused(own, groups)), written)
            for groups, (written, _, _) in zip(ways, cases, strict=True)
        ]
        way = np.repeat(np.arange(len(ways)), [len(d) for d in distances])
        picked, weights = draw(
            np.concatenate(distances), np.concatenate([c[2] for c in cases]), random
        )

        # Only topologies of one size can be averaged: those fused as the leading case is.
        lead = way[picked[0]]
        alike = way[picked] == lead
        rows, weights = picked[alike] - np.searchsorted(way, lead), weights[alike]
        groups, (written, standard, _) = ways[lead], cases[lead]
        union = fused(own, groups)
        deviation = average(weights / weights.sum(), written[rows] - standard[rows])
        wanted = boxes_of(topology(union) + deviation, union.mean((0, 1)))
        moved = union + (wanted - union).clip(-CAP, CAP)
        return into_boxes(own, union[groups], moved[groups]), groups


def _with_stability(bank: Bank) -> Iterator[tuple[slice, float]]:
    """Each sample's rows, and the stability of its topology among copies of its character."""
    copies = defaultdict(list)
    for character, rows in zip(bank.characters, bank.rows, strict=True):
        copies[character].append(rows)
    for group in copies.values():
        matrices = np.array([topology(boxes(bank.strokes[rows])) for rows in group])
        yield from zip(group, stability(matrices, matrices, topology_distance), strict=True)
