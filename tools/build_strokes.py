"""Rebuild script/data/strokes.npz from three npm packages: `python -m tools.build_strokes`.

It needs `npm` on PATH.
"""

import json
import re
import subprocess
import tarfile
import tempfile
from pathlib import Path

import numpy as np
from scipy.spatial import KDTree
from scipy.stats import binom

from hanmo.ink.curves import arc_lengths, norm, resample
from hanmo.ink.trace import respace
from hanmo.script.legs import corners, shares
from hanmo.script.stroke_types import LEGS, TYPES
from tools.stroke_table import save_table

OUTPUT = Path(__file__).parent.parent / "src/hanmo/script/data/strokes.npz"
CENTRELINES = "hanzi-writer-data@2.0.1"
ORDERS = ("cnchar-trad@3.2.6", "cnchar-order@3.2.6")
NOTICE = (
    "Derived from fonts (c) 1999 Arphic Technology Co., Ltd., under the Arphic Public License. "
    "Changed for hanmo in January 2027: outlines dropped, centrelines simplified, "
    "stroke types added."
)
TOP = 900  # of the source's em square, whose y runs upward

# cnchar's letters. Where one covers two types, `split` tells them apart.
LETTERS = dict(
    zip(
        "jfskdlicerpvowaqhbguxzmnyt",
        "横 竖 撇 点 点 捺 提 横折 横撇 横折钩 横折提 横折弯 横折弯钩 横折折折钩 横折折撇 横折折折 "  # noqa: SIM905
        "竖提 竖折 竖钩 竖弯钩 竖折折 竖折折钩 撇点 撇折 斜钩 弯钩".split(),
        strict=True,
    )
)
BEZIER = {n: binom.pmf(np.arange(n + 1), n, np.linspace(0, 1, 7)[:, None]) for n in (1, 2, 3)}


def fetch(package: str, pattern: str) -> dict[str, str]:
    """The text of a package's files whose names match, by name."""
    with tempfile.TemporaryDirectory() as folder:
        name = subprocess.check_output(["npm", "pack", "-s", package], cwd=folder, text=True)
        with tarfile.open(Path(folder, name.strip())) as archive:
            wanted = (member for member in archive if Path(member.name).match(pattern))
            return {Path(m.name).stem: archive.extractfile(m).read().decode() for m in wanted}


def touching(outlines: list[str]) -> np.ndarray:
    """Which of a character's strokes share ink, from their outlines as SVG paths."""
    edges = []
    for path in outlines:
        curves, here = [], None
        for _, numbers in re.findall(r"([MLQC])([-\d. ]+)", path):
            controls = np.array(numbers.split(), float).reshape(-1, 2)
            if here is not None:
                curves.append(BEZIER[len(controls)] @ np.vstack([here, controls]))
            here = controls[-1]
        edges.append(respace(np.concatenate(curves), 8))
    owner = np.repeat(np.arange(len(edges)), [len(edge) for edge in edges])
    first, second = owner[KDTree(np.concatenate(edges)).query_pairs(8, output_type="ndarray").T]
    found = np.zeros((len(edges), len(edges)), bool)
    found[first, second] = found[second, first] = True
    return found


def read_orders() -> dict[str, str]:
    scripts = [text for package in ORDERS for text in fetch(package, "*.min.js").values()]
    return dict(re.findall(r'"([^\x00-\x7f])":"([a-z]+)"', "".join(scripts)))


def split(name: str, line: np.ndarray) -> str:
    """Tell apart, by shape, two types that share a letter."""
    if len(line) <= len(LEGS[name]):
        return name
    cuts = corners(line, name)
    legs, (width, height) = np.diff(line[cuts], axis=0), np.ptp(line, axis=0)
    match name:
        case "横撇" if norm(legs[1]) < 0.65 * norm(legs[0]):
            return "横钩"
        case "斜钩" if width > 1.2 * height:
            return "卧钩"
        case "竖折" if max(width, height) < 260 and legs[0, 0] > -0.1 * height and legs[1, 1] > -25:
            return "竖弯"
        case "竖折折" if legs[2, 0] < -0.25 * legs[2, 1] and legs[0, 1] > 1.5 * legs[2, 1]:
            return "竖折撇"
        case "横折弯" if abs(legs[1, 0]) < 0.1 * height and legs[2, 1] < -0.05 * legs[2, 0]:
            return "横折折"
        case "横折弯钩" if line[cuts[1] :, 0].min() > line[0, 0] + 0.45 * width and (
            legs[2, 0] < 0.38 * height
        ):
            return "横斜钩"
        case "横折折折钩" if legs[2, 1] > 0.3 * legs[2, 0] and legs[0, 0] > 0.6 * width:
            return "横撇弯钩"
    return name


def infer(lines: list[np.ndarray], given: np.ndarray) -> np.ndarray:
    """Fill in types (-1 in `given`) by a vote of the nearest shapes.

    A common type that none of its neighbours shares is replaced too: there the two sources
    disagree on stroke order.
    """
    shapes = np.concatenate([resample(line[None], 12) for line in lines])
    shapes -= shapes.mean(1, keepdims=True)
    size = np.sqrt((shapes**2).sum((1, 2)))[:, None]
    features = np.hstack([shapes.reshape(len(lines), -1) / size, 0.25 * np.log(size)])
    known = np.flatnonzero(given >= 0)
    votes = given[known[KDTree(features[known]).query(features, 21, workers=-1)[1][:, 1:]]]
    winners = np.array([np.bincount(row).argmax() for row in votes])
    common = np.bincount(given[known], minlength=len(TYPES))[given] > 100
    doubted = (given >= 0) & common & (votes != given[:, None]).all(1)
    print(f"{len(lines)} strokes: {(given < 0).sum()} types inferred, {doubted.sum()} replaced")
    print(f"The vote agrees with {(winners == given)[known].mean():.1%} of the given types")
    return np.where((given < 0) | doubted, winners, given)


def without_serif(line: np.ndarray, name: str) -> np.ndarray:
    """Kai enters a falling stroke from the left. That is the typeface's ink, not the pen's path."""
    if LEGS[name][0] not in "↓↙" or len(line) <= len(LEGS[name]) + 1:
        return line
    cuts, travelled = corners(line, name), arc_lengths(line)
    steps = np.diff(line @ (1, 1j))
    head = min(np.searchsorted(travelled, min(95, 0.5 * travelled[cuts[1]])), cuts[1]) - 1
    if head < 1:
        return line
    onward = (line[min(head + 2, cuts[1])] - line[head]) @ (1, 1j)
    sideways = np.flatnonzero(np.angle(onward / steps[:head]) > 0.4)
    if not len(sideways):
        return line
    kept = sideways[-1] + 1
    heading = np.array([onward.real, onward.imag]) / abs(onward)
    start = line[kept] - max((line[kept] - line[0]) @ heading, 8) * heading
    return np.vstack([np.rint(start), line[kept:]])


def main() -> None:
    entries = {c: json.loads(text) for c, text in sorted(fetch(CENTRELINES, "?.json").items())}
    centrelines = {
        character: [np.rint(np.array(median) * (1, -1) + (0, TOP)) for median in entry["medians"]]
        for character, entry in entries.items()
    }
    orders = read_orders()
    lines, given = [], []
    for character, strokes in centrelines.items():
        order = orders.get(character, "")
        lines += strokes
        if len(order) == len(strokes):
            names = (split(LETTERS[letter], s) for letter, s in zip(order, strokes, strict=True))
            given += map(TYPES.index, names)
        else:
            given += [-1] * len(strokes)
    types = infer(lines, np.array(given))
    lines = [without_serif(line, TYPES[kind]) for line, kind in zip(lines, types, strict=True)]
    save_table(
        OUTPUT,
        NOTICE,
        {character: len(strokes) for character, strokes in centrelines.items()},
        lines,
        [shares(line, TYPES[kind]) for line, kind in zip(lines, types, strict=True)],
        types,
        [i in e.get("radStrokes", ()) for e in entries.values() for i in range(len(e["medians"]))],
        [touching(entry["strokes"]) for entry in entries.values()],
    )


if __name__ == "__main__":
    main()
