"""Rebuild script/data/rare.npz: `python -m tools.build_rare LXGWWenKai-Light.ttf UNIHAN`.

It holds the characters of the named sets that have no standard form. The face is in Debian's
fonts-lxgw-wenkai, version 1.250. Unihan's stroke counts settle doubtful readings.
"""

import sys
from pathlib import Path

import numpy as np
from skimage.measure import approximate_polygon

from hanmo.api.reference import extracted
from hanmo.core.progress import silent
from hanmo.script.charsets import gbk, tgh
from hanmo.script.standard import GRID, POINTS, has_standard
from tools.stroke_table import save_table
from tools.unihan import field

OUTPUT = Path(__file__).parent.parent / "src/hanmo/script/data/rare.npz"
NOTICE = (
    "Centrelines extracted for hanmo from LXGW WenKai Light 1.250, Copyright 2021-2023 LXGW and "
    "2020 The Klee Project Authors, under the SIL Open Font License 1.1."
)
TOLERANCE = 0.003


def vertices(stroke):
    """The few points between which the rest can be interpolated."""
    kept = {0, POINTS - 1}
    for axis in stroke.T:
        graph = np.c_[np.arange(POINTS), axis]
        kept.update(approximate_polygon(graph, TOLERANCE)[:, 0].astype(int).tolist())
    return np.array(sorted(kept))


if __name__ == "__main__":
    wanted = {character for character in gbk() + tgh() if not has_standard(character)} - {"〇"}
    counts = field(sys.argv[2], "IRGSources", "kTotalStrokes")
    forms = extracted(Path(sys.argv[1]), wanted, silent, {c: counts[c] for c in wanted})
    if lacking := wanted - forms.keys():
        sys.exit(f"The face lacks {''.join(sorted(lacking))}")
    agreed = np.mean([len(form.types) in counts[c] for c, form in forms.items()])
    print(f"{agreed:.1%} have Unihan's count of strokes")
    strokes = [stroke for form in forms.values() for stroke in form.strokes]
    kept = [*map(vertices, strokes)]
    save_table(
        OUTPUT,
        NOTICE,
        {character: len(form.types) for character, form in forms.items()},
        [GRID * stroke[at] for stroke, at in zip(strokes, kept, strict=True)],
        [at / (POINTS - 1) for at in kept],
        np.concatenate([form.types for form in forms.values()]),
        np.concatenate([form.in_radical for form in forms.values()]),
        [form.meets for form in forms.values()],
    )
