"""How well strokes are extracted from typefaces: `python -m benchmarks.extraction FONT...`.

The characters are those that the extractor never saw, and the truth is their standard form, so a
face's regional forms count as mistakes.
"""

import sys
from pathlib import Path

import numpy as np
from scipy.optimize import linear_sum_assignment

from hanmo.api.reference import extracted
from hanmo.core.progress import silent
from hanmo.ink.curves import norm
from hanmo.script.standard import standard, standard_characters
from tools.extractor_data import held_out

NEAR = 0.1  # the mean distance within which two strokes are the same


def agreement(form):
    true = standard(form.character)
    apart = norm((form.strokes - form.centre)[:, None] - (true.strokes - true.centre)).mean(2)
    ours, theirs = linear_sum_assignment(apart)
    found = apart[ours, theirs] < NEAR
    whole = found.all() and len(form.types) == len(true.types)
    return {
        "strokes found": found.sum() / max(apart.shape),
        "of the right type": (form.types[ours] == true.types[theirs]).mean(),
        "right count": len(form.types) == len(true.types),
        "all strokes": whole,
        "all, in order": whole and np.array_equal(ours, theirs),
    }


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        unseen = [*filter(held_out, standard_characters())]
        told = {character: [len(standard(character).types)] for character in unseen}
        for name, counts in (("alone", None), ("told the count", told)):
            rows = [*map(agreement, extracted(path, unseen, silent, counts).values())]
            means = (f"{key} {np.mean([row[key] for row in rows]):.1%}" for key in rows[0])
            print(f"{path.name}, {len(rows)} characters, {name}:", ", ".join(means))
