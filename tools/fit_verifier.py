"""Fit the verifier: `python -m tools.fit_verifier WORK FONT...`.

Each font gives made-up people, cached in WORK. The weights of the traits are fitted to trials
among fonts that the covariances were not, so that they allow for meeting new writers.
The fonts that the shipped file learned from are in NOTICE.
"""

import argparse
from dataclasses import replace
from itertools import permutations
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from benchmarks.verification import equal_error_rate
from hanmo.judge.verifier import model
from hanmo.judge.verifier.model import Rows, Trait
from hanmo.judge.verifier.traits import TRAITS
from tools.verifier_data import people

FOLDS, LOOKALIKES = 3, 2
NARROWING = 0.06  # of the variance among all people; it gave the least loss on held-out lookalikes
SIZES = ((24, 10), (24, 10), (24, 3), (10, 10), (8, 5), (24, 1), (24, 24))  # known, questioned
LEAST_DRIFT = 0.02  # of the variance among characters, from one sitting to the next


def shrunk(covariance, share):
    values, vectors = np.linalg.eigh(covariance)
    covariance = (vectors * values.clip(0)) @ vectors.T
    return (1 - share) * covariance + share * np.diag(covariance.diagonal())


def deviations(rows):
    """From their mean, and 0 where a measure is missing."""
    return np.nan_to_num(rows - np.nanmean(rows, 0))


def fit_trait(name, persons):
    sittings = [sitting for person in persons for sitting in person]
    contents = np.concatenate([deviations(s.contents) for s in sittings])
    values = np.concatenate([s.measures[name] - np.nanmean(s.measures[name], 0) for s in sittings])
    seen = np.isfinite(values)
    sway = np.transpose(
        [np.linalg.lstsq(contents[k], v[k])[0] for v, k in zip(values.T, seen.T, strict=True)]
    )
    rows = [[s.measures[name] - s.contents @ sway for s in person] for person in persons]
    left = np.concatenate([deviations(sitting) for person in rows for sitting in person])
    characters = left.T @ left / np.sqrt(np.outer(seen.sum(0), seen.sum(0)))
    shares = np.concatenate([np.isfinite(s) / np.isfinite(s).sum(0) for p in rows for s in p])
    chance = characters * (shares.T @ shares) / len(sittings)

    means = np.array([[np.nanmean(sitting, 0) for sitting in person] for person in rows])
    drifts = np.concatenate([*map(deviations, means)])
    drift = drifts.T @ drifts / (len(drifts) - len(means))
    unit = np.sqrt(np.outer(characters.diagonal(), characters.diagonal()))
    among = np.cov(means.mean(1).T) - drift / means.shape[1]
    return Trait(
        sway,
        shrunk(characters / unit, 0.05) * unit,
        (shrunk((drift - chance) / unit, 0.2) + LEAST_DRIFT * np.eye(len(unit))) * unit,
        NARROWING * shrunk(among / unit, 0.3) * unit,
        np.ones(1),
    )


def fit(fonts):
    persons = [person for font in fonts for person in font]
    return {name: fit_trait(name, persons) for name in TRAITS}


def lookalikes(fitted, person, others):
    """The strangers who write most like this person. Nobody asks about a brush and a ballpoint."""

    def likeness(other):
        return sum(model.compare(fitted, a, b)[0].sum() for a, b in zip(person, other, strict=True))

    return sorted(others, key=likeness)[-LOOKALIKES:]


def trials(fitted, fonts, random):
    """Each trial's raw evidence, whether it has one writer, and which of `SIZES` it is."""
    for font in fonts:
        others = [other for another in fonts if another is not font for other in another]
        for person in font:
            strangers = [s for other in lookalikes(fitted, person, others) for s in other]
            for known, own in permutations(person, 2):
                for size, (many, few) in enumerate(SIZES):
                    stranger = strangers[random.integers(len(strangers))]
                    first = known[random.permutation(len(known))[:many]]
                    for side in (own, stranger):
                        second = side[random.permutation(len(side))[:few]]
                        yield model.compare(fitted, first, second)[0], side is own, size


def fit_trust(raw, same):
    """Logistic regression, drawn towards equal weights, and with none below zero."""

    def loss(trust):
        total = model.levelled(raw * trust).sum(1)
        return np.logaddexp(0, np.where(same, -total, total)).mean() + 2 * trust.var()

    return minimize(loss, np.full(raw.shape[1], 0.5), bounds=[(0, None)] * raw.shape[1]).x


def calibrate(fonts):
    """Neighbours in name are often one designer's, so they are held out together."""
    random, found = np.random.default_rng(0), []
    for fold in np.array_split(range(len(fonts)), FOLDS):
        fitted = fit([font for nth, font in enumerate(fonts) if nth not in fold])
        found += trials(fitted, [fonts[nth] for nth in fold], random)
    raw, same, sizes = map(np.array, zip(*found, strict=True))
    trust = fit_trust(raw, same)
    scores = model.levelled(raw * trust).sum(1)
    for size in dict.fromkeys(SIZES):
        these = np.array([SIZES[nth] == size for nth in sizes])
        rate = equal_error_rate(scores[these & same], scores[these & ~same])
        print(f"{size[0]} known and {size[1]} questioned: equal error rate {rate:.1%}")
    return trust


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("fonts", type=Path, nargs="+")
    arguments = parser.parse_args()
    arguments.work.mkdir(exist_ok=True)
    fonts = [
        [[Rows.of(hand.examples) for hand in person] for person in people(path, arguments.work)]
        for path in sorted(arguments.fonts, key=lambda path: path.name.lower())
    ]
    trusted = zip(fit(fonts).items(), calibrate(fonts), strict=True)
    fitted = {name: replace(trait, trust=np.array([trust])) for (name, trait), trust in trusted}
    print({name: trait.trust.round(2).item() for name, trait in fitted.items()})
    Path(model.__file__).with_name(model.FILE).write_bytes(model.pack(fitted))


if __name__ == "__main__":
    main()
