"""How often `hanmo verify` errs: `python -m benchmarks.verification WORK --brushes HAND…`.

Each HAND is a folder or zip of one writer's characters. A trial takes 24 of them as known, and
questions others, so no character is on both sides. The strokes that are found are cached in WORK.
"""

import argparse
from dataclasses import replace
from itertools import combinations, product
from pathlib import Path

import numpy as np
import scipy
import skimage

from hanmo.core.data import Sample
from hanmo.hand import store
from hanmo.hand.hand import Hand, learn_hand
from hanmo.hand.writer import Writer
from hanmo.ink.raster import place
from hanmo.ink.trace import painted
from hanmo.judge.verifier.model import Rows, calibrated, compare, shipped
from hanmo.samples.read import read_samples
from hanmo.script.standard import has_standard

KNOWN, POOL, ALTERED, IMITATED = 24, 120, 60, 30
TRIALS = 140  # of each hand with itself; it has about as many with the others together


def equal_error_rate(same, different):
    thresholds = np.r_[same, different]
    missed = np.searchsorted(np.sort(same), thresholds) / len(same)
    passed = 1 - np.searchsorted(np.sort(different), thresholds) / len(different)
    return (missed + passed)[np.abs(missed - passed).argmin()] / 2


def cropped(sample, cover, px_per_em):
    (box,) = scipy.ndimage.find_objects(np.uint8(cover > 0.1))
    return replace(sample, ink=np.uint8(255 * cover[box].clip(0, 1)), px_per_em=px_per_em)


def rescanned(sample):
    """In a pen 0.008 em wider, at 80 pixels to the em."""
    cover = place(sample.ink, sample.px_per_em, np.zeros(2), 250).cover
    wider = scipy.ndimage.grey_dilation(cover, footprint=skimage.morphology.disk(1))
    return cropped(sample, place(np.uint8(255 * wider), 250, np.zeros(2), 80).cover, 80)


def in_one_pen(sample):
    """Its skeleton, in a round pen 0.04 em wide, at 160 pixels to the em."""
    ink = np.pad(place(sample.ink, sample.px_per_em, np.zeros(2), 160).cover > 0.5, 4)
    away = scipy.ndimage.distance_transform_edt(~skimage.morphology.skeletonize(ink))
    return cropped(sample, scipy.ndimage.gaussian_filter((3.7 - away).clip(0, 1), 0.7), 160)


def imitations(hand):
    """Of other characters, from the first 24, at the resolution of the samples."""
    writer = Writer(Hand(tuple(hand.examples[:KNOWN])))
    for sample, _ in hand.examples[KNOWN : KNOWN + IMITATED]:
        cover = painted(writer.write(sample.character).outline, sample.px_per_em).cover
        yield cropped(Sample(sample.character, cover, 1, "imitation"), cover, sample.px_per_em)


def versions(path, work):
    """Each version of a hand, as its characters and their measures."""

    def learned(version, samples):
        file = work / f"{path.stem}-{version}.hanmo"
        if not file.exists():
            store.save_hand(learn_hand(list(samples())), file)
        return store.load_hand(file)

    def pool():
        found = {s.character: s for s in read_samples([path])[0] if has_standard(s.character)}
        return [found[c] for c in np.random.default_rng(0).permutation(sorted(found))[:POOL]]

    hand = learned("plain", pool)
    samples = [sample for sample, _ in hand.entries]
    hands = {
        "plain": hand,
        "rescanned": learned("rescanned", lambda: map(rescanned, samples[-ALTERED:])),
        "one pen": learned("one-pen", lambda: map(in_one_pen, samples[:ALTERED])),
        "imitated": learned("imitated", lambda: imitations(hand)),
    }
    return {
        version: (np.array([s.character for s, _ in hand.examples]), Rows.of(hand.examples))
        for version, hand in hands.items()
    }


def scores(known, questioned, count, trials, first=False):
    """Log likelihood ratios. With `first`, the known characters are always the first 24."""
    random, model, found = np.random.default_rng(0), shipped(), []
    for _ in range(trials):
        rows = np.arange(KNOWN) if first else random.permutation(len(known[0]))[:KNOWN]
        others = np.flatnonzero(~np.isin(questioned[0], known[0][rows]))
        raw, _ = compare(model, known[1][rows], questioned[1][random.permutation(others)[:count]])
        found.append(calibrated(model, raw).sum())
    return np.array(found)


def report(title, table, names):
    same = np.concatenate([table[name, name] for name in names])
    other = np.concatenate([table[a, b] for a, b in product(names, names) if a != b])
    cost = (np.logaddexp(0, -same).mean() + np.logaddexp(0, other).mean()) / np.log(4)
    print(
        f"{title:42} EER {equal_error_rate(same, other):5.1%}  Cllr {cost:.2f}  at even odds: "
        f"{(same < 0).mean():5.1%} refused, {(other > 0).mean():5.1%} of others passed"
    )
    return same, other


def reliability(same, other):
    edges = scipy.special.logit([0, 0.02, 0.1, 0.5, 0.9, 0.98, 1])
    own, strange = (np.histogram(side, edges)[0] / len(side) for side in (same, other))
    print("  By probability, split at 2, 10, 50, 90 and 98%")
    print("    share of trials:", ((own + strange) / 2).round(3))
    print("    by one writer:  ", (own / (own + strange + 1e-12)).round(3))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    for kind in ("brushes", "pens", "fonts"):
        parser.add_argument(f"--{kind}", type=Path, nargs="+", default=[])
    given = parser.parse_args()
    given.work.mkdir(exist_ok=True)
    real = given.brushes + given.pens
    groups = {"all": real + given.fonts, "real": real, "brushes": given.brushes}
    hands = {path: versions(path, given.work) for path in groups["all"]}

    settings = [("plain", "plain", count) for count in (10, 3, 24)]
    for known, questioned, count in [
        *settings,
        ("plain", "rescanned", 10),
        ("one pen", "one pen", 10),
    ]:
        table = {
            (a, b): scores(
                hands[a][known], hands[b][questioned], count, TRIALS // (1 if a == b else 5)
            )
            for a, b in product(hands, hands)
        }
        for group, names in groups.items():
            if len(names) > 1:
                sides = report(f"{count} {questioned} characters, {group}", table, names)
                if (questioned, count) == ("plain", 10):
                    reliability(*sides)
        if (questioned, count) == ("plain", 10):
            for a, b in combinations(given.brushes, 2):
                report(f"  {a.stem} and {b.stem}", table, [a, b])

    for path, hand in hands.items():
        own, forged = (
            scores(hand["plain"], hand[v], 10, TRIALS, True) for v in ("plain", "imitated")
        )
        print(
            f"{path.stem:20} passed: {(own > 0).mean():4.0%} genuine, {(forged > 0).mean():4.0%} "
            f"imitated  EER {equal_error_rate(own, forged):4.0%}  "
            f"({len(hand['plain'][0])} of {POOL} characters usable)"
        )


if __name__ == "__main__":
    main()
