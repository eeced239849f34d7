"""Choose which characters are shown, which are judged, and which of those are imitated."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hanmo.core.data import Sample
from hanmo.hand.hand import Hand

SHOWN, JUDGED = 20, 50
FEWEST = 20  # different characters: ten to show and ten to judge


@dataclass(frozen=True, slots=True, eq=False)
class Design:
    """`imitated` goes with `judged`. The `teacher` has no sample of any character that is judged.

    Both kinds come from the writer's own characters, so the choice of characters tells nothing.
    """

    shown: Sequence[Sample]
    judged: Sequence[Sample]
    imitated: Sequence[bool]
    teacher: Hand


def design(hand: Hand, seed: int) -> Design:
    samples = [sample for sample, _ in hand.examples]
    random = _random(samples, seed)
    unique = {samples[n].character: samples[n] for n in random.permutation(len(samples))}
    pool = [unique[character] for character in random.permutation(sorted(unique))]
    shown = min(SHOWN, len(pool) // 2)
    half = min(JUDGED, len(pool) - shown) // 2
    judged = pool[shown : shown + 2 * half]
    hidden = {sample.character for sample in judged}
    teacher = Hand(tuple(entry for entry in hand.examples if entry[0].character not in hidden))
    return Design(pool[:shown], judged, random.permutation([True, False] * half).tolist(), teacher)


def _random(samples: Sequence[Sample], seed: int) -> np.random.Generator:
    """The scans go in too, so that knowing the seed and this code gives a judge nothing."""
    digest = hashlib.sha256(b"".join(sample.ink.tobytes() for sample in samples)).digest()
    return np.random.default_rng([seed, *digest])
