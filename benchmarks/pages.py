"""How much of a synthetic photo comes out whole, clean and rightly labelled.

    python -m benchmarks.pages SAMPLES... --print FONT [--pages N] [--no-wording]

Each of SAMPLES is one hand. Every page draws its paper, ink, wear, lighting and camera at random.
Its wording differs from it by a skipped, an added and a crossed-out character.
"""

import argparse
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np

from hanmo.samples.page.errors import PageError
from hanmo.samples.page.read import read_photo
from hanmo.samples.read import read_samples
from hanmo.script.charsets import is_chinese
from tools.synthetic import writers
from tools.synthetic.noise import between
from tools.synthetic.pages import any_conditions, photo_of
from tools.synthetic.sheet import STRUCK
from tools.synthetic.truth import tally

LENGTH = 70


def page(samples, printer, seed):
    """A photo, its conditions, its wording, and how many of its characters are in that wording."""
    random = np.random.default_rng(seed)
    size = random.permutation([11, 14])
    conditions = any_conditions(between(40, 110, random), tuple(size), random)
    conditions = replace(
        conditions, turns=random.integers(4), desk=max(conditions.desk, conditions.tilt / 100)
    )
    text = list(random.choice([sample.character for sample in samples], LENGTH, replace=False))
    for place in range(7, LENGTH, 9) if random.random() < 0.5 else ():
        text[place] = "，。"[place % 2]
    text[random.integers(8, 16) * 2 // 9 * 9 + 3] += STRUCK
    photo = photo_of("".join(text), writers.from_samples(samples), printer, conditions, random)
    wording = list(photo.wording)
    del wording[random.integers(len(wording))]
    wording.insert(random.integers(len(wording)), "缺")
    return photo, conditions, "".join(wording)


def show(name, counts):
    kept = max(counts["right"] + counts["torn"] + counts["mislabelled"], 1)
    print(
        f"{name:16}{counts['pages']:4} pages {counts['refused']:3} refused "
        f"{counts['right'] / counts['wanted']:7.1%} right {counts['reached']:4} pages at the mark; "
        f"of those kept {counts['mislabelled'] / kept:5.1%} mislabelled {counts['torn'] / kept:5.1%} torn"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", nargs="+", type=Path)
    parser.add_argument("--print", required=True, help="a font for headings and guide characters")
    parser.add_argument("--pages", type=int, default=12, help="for each hand")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--no-wording", action="store_true")
    options = parser.parse_args()
    groups = defaultdict(Counter)
    for number, path in enumerate(options.samples):
        samples = read_samples([path])[0]
        for index in range(options.pages):
            seed = [options.seed, number, index]
            photo, conditions, wording = page(samples, writers.typeface(options.print), seed)
            wanted = sum(map(is_chinese, photo.wording)) if options.no_wording else len(wording) - 1
            try:
                counts = tally(
                    photo, read_photo(photo.colours, "" if options.no_wording else wording)
                )
            except PageError:
                counts = Counter(refused=1)
            mark = 0.8 if options.no_wording else 0.85 if conditions.ink == "rubbing" else 0.95
            counts.update(pages=1, wanted=wanted, reached=int(counts["right"] >= mark * wanted))
            for name in (
                str(path)[-16:],
                conditions.paper,
                conditions.ink,
                *conditions.wear,
                "all",
            ):
                groups[name].update(counts)
    for name in sorted(groups, key="all".__eq__):
        show(name, groups[name])


if __name__ == "__main__":
    main()
