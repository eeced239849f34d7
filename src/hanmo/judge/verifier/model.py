"""Weigh the difference between two sets of characters, trait by trait.

The difference in a trait's mean measures is taken to be Student-distributed about zero. From one
writer it has two parts: the chance of which characters were seen, and the change from one sitting
to the next. From two it has a third, the spread among people of a like style. The ratio of
those two densities is the trait's evidence. `tools/fit_verifier.py` fits the parts, and how far to
trust each trait.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cache
from importlib.resources import files

import numpy as np
from safetensors.numpy import load, save

from hanmo.core.data import Array, Sample
from hanmo.judge.verifier.traits import TRAITS, content, measure
from hanmo.recognise.decompose import Decomposition

FILE = "verifier.safetensors"
PRIOR_CHARACTERS = 8  # a hand's own steadiness outweighs the usual after so many
DEGREES = 30  # of freedom
SUREST = np.log(1000)  # no more could be checked on the writers that it was fitted to


@dataclass(frozen=True, slots=True, eq=False)
class Rows:
    """Characters, as each trait's measures and the `content` of each."""

    measures: Mapping[str, Array]
    contents: Array

    @classmethod
    def of(cls, examples: Sequence[tuple[Sample, Decomposition]]) -> "Rows":
        return cls(measure(examples), np.array([content(s.character) for s, _ in examples]))

    def __len__(self) -> int:
        return len(self.contents)

    def __getitem__(self, which: Array | slice) -> "Rows":
        return Rows({t: rows[which] for t, rows in self.measures.items()}, self.contents[which])


@dataclass(frozen=True, slots=True, eq=False)
class Trait:
    """`sway` maps content to measures. Then come covariances, and the weight of its evidence."""

    sway: Array
    characters: Array
    sittings: Array
    people: Array
    trust: Array

    def compare(self, sides: Sequence[tuple[Array, Array]]) -> tuple[float, float]:
        """From two sides' measures and contents: the log ratio before `trust`, and how far apart
        they are, where 1 is usual for one writer."""
        rows = [measures - contents @ self.sway for measures, contents in sides]
        shown = np.logical_and(*(np.isfinite(side).any(0) for side in rows))
        if not shown.any():
            return 0, 0
        rows, block = [side[:, shown] for side in rows], np.ix_(shown, shown)
        first, second = (np.nanmean(side, 0) for side in rows)
        one = _chance(rows, self.characters[block]) + 2 * self.sittings[block]
        (same, apart), (other, _) = (
            _density(first - second, spread) for spread in (one, one + 2 * self.people[block])
        )
        return same - other, apart


Model = Mapping[str, Trait]


def compare(model: Model, known: Rows, questioned: Rows) -> Array:
    """`Trait.compare` for each trait, as two rows."""
    sides = known, questioned
    return np.transpose(
        [model[name].compare([(s.measures[name], s.contents) for s in sides]) for name in model]
    )


def calibrated(model: Model, raw: Array) -> Array:
    """Each trait's share of the log likelihood ratio, which levels off at `SUREST`."""
    return levelled(raw * np.concatenate([trait.trust for trait in model.values()]))


def levelled(shares: Array) -> Array:
    total = np.abs(shares.sum(-1, keepdims=True)) / SUREST + 1e-12
    return shares * np.tanh(total) / total


def pack(model: Model) -> bytes:
    return save(
        {
            f"{name}.{field.name}": np.ascontiguousarray(getattr(trait, field.name))
            for name, trait in model.items()
            for field in fields(Trait)
        }
    )


@cache
def shipped() -> Model:
    arrays = load((files(__package__) / FILE).read_bytes())
    return {name: Trait(*(arrays[f"{name}.{f.name}"] for f in fields(Trait))) for name in TRAITS}


def _chance(sides: Sequence[Array], usual: Array) -> Array:
    """The covariance that the choice of characters alone gives to a difference of means."""
    seen = [np.isfinite(side).astype(float) for side in sides]
    squares = sum(np.nansum((side - np.nanmean(side, 0)) ** 2, 0) for side in sides)
    free = sum(side.sum(0) - 1 for side in seen)
    scale = np.sqrt((squares / usual.diagonal() + PRIOR_CHARACTERS) / (free + PRIOR_CHARACTERS))
    shares = np.concatenate([side / side.sum(0) for side in seen]) * scale
    return usual * (shares.T @ shares)


def _density(difference: Array, covariance: Array) -> tuple[float, float]:
    """Its logarithm, to within a constant, and the root mean square of the whitened difference."""
    size, distance = len(difference), difference @ np.linalg.solve(covariance, difference)
    volume = np.linalg.slogdet(covariance).logabsdet
    density = -(volume + (DEGREES + size) * np.log1p(distance / DEGREES)) / 2
    return float(density), float(np.sqrt(distance / size))
