"""How much of a synthetic photo comes out whole, clean and rightly labelled.

    python -m benchmarks.pages KIND SAMPLES... --print FONT [--pages N] [--no-wording]

Each of SAMPLES is one hand. Every page draws its paper, ink and direction at random. KIND is
`single`, for one hardship on each page; `mixed`, for any number together; or `template`. A free
page holds random characters, and differs from its wording by a skipped, an added and a crossed-out
one.
"""

import argparse
import tempfile
from collections import Counter, defaultdict
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

import hanmo
from hanmo.core.progress import silent
from hanmo.core.workers import spread
from hanmo.samples.page.errors import PageError
from hanmo.samples.page.read import read_photo
from hanmo.samples.read import read_samples
from hanmo.script.charsets import is_chinese
from tools.synthetic import printing, writers
from tools.synthetic.noise import between
from tools.synthetic.pages import Conditions, any_conditions, photo_of
from tools.synthetic.sheet import STRUCK
from tools.synthetic.templates import photo_of_template
from tools.synthetic.truth import tally

LENGTH = 70
HARDSHIPS = {
    "perspective": {"desk": 0.35, "tilt": 25},
    "quarter turn": {"turns": 1},
    "curl": {"desk": 0.15, "curl": 0.08},
    "shadows": {"shade": 0.7},
    "chat app": {"px_per_em": 48, "quality": 55},  # a character fills 40 pixels of such an em
    "heading": {"headings": 2},
    "guides": {"guides": True},
    **{kind: {"wear": (kind,)} for kind in printing.WEAR},
}


def free_page(samples, printer, conditions, random):
    text = list(random.choice([sample.character for sample in samples], LENGTH, replace=False))
    for place in range(7, LENGTH, 9) if random.random() < 0.5 else ():
        text[place] = "，。"[place % 2]
    text[random.choice([3, 12, 21])] += STRUCK
    photo = photo_of("".join(text), writers.from_samples(samples), printer, conditions, random)
    wording = list(photo.wording)
    del wording[random.integers(len(wording))]
    wording.insert(random.integers(len(wording)), "缺")
    return photo, "".join(wording)


def page(options, samples, seed):
    """A photo, its wording, and the names of its conditions."""
    random = np.random.default_rng(seed)
    mixed = any_conditions(between(48, 110, random), tuple(random.permutation([11, 14])), random)
    mixed = replace(mixed, turns=random.integers(4), desk=max(mixed.desk, mixed.tilt / 100))
    if options.kind == "template":
        ink = mixed.ink.replace("rubbing", "black")
        wear = tuple(set(mixed.wear) - {"codes", "seals"})
        conditions = replace(
            mixed,
            ink=ink,
            wear=wear,
            px_per_em=min(mixed.px_per_em, 85),
            curl=mixed.curl / 3,
            blur=min(mixed.blur, 1),
        )
        writer = writers.from_samples(samples)
        return photo_of_template(options.template, seed[-1] % 2, writer, conditions, random), "", []
    conditions, names = mixed, []
    if options.kind == "single":
        names = [list(HARDSHIPS)[seed[-1] % len(HARDSHIPS)]]
        plain = Conditions(
            100, mixed.size, mixed.paper, mixed.ink, mixed.vertical, shade=0.2, blur=0.8
        )
        conditions = replace(plain, **HARDSHIPS[names[0]])
    photo, wording = free_page(samples, writers.typeface(options.print), conditions, random)
    return photo, "" if options.no_wording else wording, [*names, mixed.paper, mixed.ink]


def measure(options, hands, seed):
    photo, wording, names = page(options, hands[seed[1]], seed)
    wanted = len(wording) - 1 if wording else sum(map(is_chinese, photo.wording))
    try:
        counts = tally(photo, read_photo(photo.colours, wording))
    except PageError:
        counts = Counter(refused=1)
    mark = 0.8 if options.no_wording else 0.85 if "rubbing" in names else 0.95
    counts.update(pages=1, wanted=wanted, reached=int(counts["right"] >= mark * wanted))
    return [f"hand {seed[1] + 1}", *names, "all"], counts


def show(name, counts):
    kept = max(counts["right"] + counts["torn"] + counts["mislabelled"], 1)
    print(
        f"{name:13}{counts['pages']:4} pages,{counts['reached']:4} at the mark,"
        f"{counts['refused']:2} refused;{counts['right'] / counts['wanted']:7.1%} right; "
        f"of those kept{counts['mislabelled'] / kept:6.1%} mislabelled,"
        f"{counts['torn'] / kept:6.1%} torn"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=("single", "mixed", "template"))
    parser.add_argument("samples", nargs="+", type=Path)
    parser.add_argument("--print", help="a font for headings and guide characters")
    parser.add_argument("--pages", type=int, default=len(HARDSHIPS), help="for each hand")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--no-wording", action="store_true")
    options = parser.parse_args()
    if options.kind != "template" and not options.print:
        parser.error("free pages need --print")
    hands = [read_samples([path])[0] for path in options.samples]
    seeds = [(options.seed, hand, n) for hand in range(len(hands)) for n in range(options.pages)]
    groups = defaultdict(Counter)
    with tempfile.TemporaryDirectory() as folder:
        options.template = hanmo.template(Path(folder, "a.pdf"), count=128).path
        for names, counts in spread(partial(measure, options, hands), seeds, "", silent, 3):
            for name in names:
                groups[name].update(counts)
    for name in sorted(groups, key=lambda name: (name == "all", name in HARDSHIPS, name)):
        show(name, groups[name])


if __name__ == "__main__":
    main()
