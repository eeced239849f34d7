"""From the strokes that were found to advice and a score."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from hanmo.core.data import Array
from hanmo.ink.curves import smooth
from hanmo.judge.tutor.match import Match
from hanmo.judge.tutor.pose import as_complex, as_pairs, centred, length, spread, turn_and_zoom

FAULTS = {
    "missing": "is missing",
    "extra": "has an extra stroke beside it",
    "order": "was written out of order",
    "backwards": "was written backwards",
    "joined": "runs on",
    "short": "is too short",
    "long": "is too long",
    "steep": "is too steep",
    "flat": "is too flat",
    "tilted": "is tilted",
    "left": "is too far left",
    "right": "is too far right",
    "high": "is too high",
    "low": "is too low",
    "shape": "bends differently from the model's",
}
# What passes without remark. A small stroke's ends may also be off by `END` each.
LENGTH, DEGREES, PLACE, SHAPE, END = 1.2, 11.0, 0.06, 0.035, 0.02
HALF_MARKS = 0.1  # for a stroke that lies this far from the model's
GRAVE = 3.0  # times what passes: the severity of a missing or an extra stroke


@dataclass(frozen=True, slots=True)
class Advice:
    """`stroke` counts from 1, in the standard order, and `fault` is a key of `FAULTS`.

    `severity` is 1 for a fault that is only just worth naming, and 2 for one twice as large.
    """

    stroke: int
    fault: str
    text: str
    severity: float


def advise(found: Match, model: Array) -> tuple[Advice, ...]:
    """The gravest first."""
    expected, written = (s / found.pose.zoom for s in (found.pose(model), found.strokes))
    advice = [_advice(nth, "missing", GRAVE) for nth in np.flatnonzero(~found.present)]
    for nth in np.flatnonzero(found.present).tolist():
        advice += _of_form(nth, model[nth], expected[nth], written[nth])
    for stray in found.strays:
        nearest = np.abs(found.pose(model) - stray.mean()).min(1).argmin()
        advice.append(_advice(nearest, "extra", GRAVE))
    if found.times is not None:
        advice += _of_timing(found.times, found.paths, found.present, written)
    return tuple(sorted(advice, key=lambda item: (-item.severity, item.stroke)))


def _advice(nth: int | np.integer, fault: str, severity: float, detail: str = "") -> Advice:
    text = f"Stroke {nth + 1} {FAULTS[fault]}{detail}."
    return Advice(int(nth) + 1, fault, text, round(float(severity), 2))


def _of_form(nth: int, model: Array, expected: Array, written: Array) -> list[Advice]:
    wanted, made = length(as_complex(smooth(as_pairs(np.array([expected, written])), 2)))
    factor, advice = complex(turn_and_zoom(expected, written)), []
    allowed = np.hypot(np.log(LENGTH), 2.5 * END / wanted)
    if abs(growth := np.log((made + END) / (wanted + END))) > allowed:
        detail = f", at {made / wanted:.0%} of the model's length"
        advice.append(
            _advice(nth, "long" if growth > 0 else "short", abs(growth) / allowed, detail)
        )
    allowed = np.hypot(DEGREES, np.degrees(1.5 * END / (min(wanted, made) + 1e-9)))
    if abs(turn := np.angle(factor, deg=True)) > allowed:
        detail = f"; turn it {abs(turn):.0f}° {'anticlockwise' if turn > 0 else 'clockwise'}"
        advice.append(_advice(nth, slope_fault(model, turn), abs(turn) / allowed, detail))
    moves = as_pairs(written - expected)
    # A stroke that is merely short or askew has its middle elsewhere, but some part in its place.
    shift = np.clip(0, moves.min(0), moves.max(0)) if advice else moves.mean(0)
    for amount, ways in zip(shift, (("left", "right"), ("high", "low")), strict=True):
        if abs(amount) > PLACE:
            detail = f", by {abs(amount):.0%} of the square"
            advice.append(_advice(nth, ways[int(amount > 0)], abs(amount) / PLACE, detail))
    if (bend := spread(centred(written) - factor * centred(expected))) > SHAPE:
        advice.append(_advice(nth, "shape", float(bend) / SHAPE))
    return advice


def slope_fault(model: Array, turn: float) -> str:
    """What to call turning a stroke so many degrees clockwise. Uprights and corners are tilted."""
    chord = model[-1] - model[0]
    before, after = (abs(np.sin(np.angle(chord) + np.radians(degrees))) for degrees in (0, turn))
    if before > np.sin(np.radians(75)) or length(model) > 1.2 * abs(chord):
        return "tilted"
    return "steep" if after > before else "flat"


def _of_timing(times: Array, paths: Array, present: Array, written: Array) -> Iterator[Advice]:
    for nth in np.flatnonzero(
        present & (times[:, 0] > times[:, 1]) & (length(written) > 0.05)
    ).tolist():
        yield _advice(nth, "backwards", 2, "; start from its other end")
    strokes = np.flatnonzero(present)
    order = strokes[np.argsort(times[strokes].min(1))].tolist()
    for nth, after in pairwise(order):
        if paths[nth] == paths[after]:
            yield _advice(nth, "joined", 1, f" into stroke {after + 1}; lift the pen between them")
    for nth in _out_of_turn(order):
        earlier = strokes[strokes < nth]
        place = f"after stroke {earlier[-1] + 1}" if len(earlier) else "first"
        yield _advice(nth, "order", 2, f"; it comes {place}")


def _out_of_turn(order: list[int]) -> set[int]:
    """The fewest strokes that must move; of two that were swapped, the one that came early."""
    runs: list[list[int]] = [[]]  # the longest rising run that ends at each
    for nth in order:
        longest = max((run for run in runs[::-1] if run[-1:] < [nth]), key=len)
        runs.append([*longest, nth])
    longest = max(runs[::-1], key=len)
    return set(order) - set(longest)


def score(found: Match, model: Array, advice: tuple[Advice, ...]) -> float:
    """From 0 to 100: how near the strokes lie to the model's, less a share for each grave fault."""
    apart = spread(found.pose.undone(found.strokes) - model)
    nearness = (found.present / (1 + (apart / HALF_MARKS) ** 2)).mean()
    severity = np.linalg.norm([min(item.severity, GRAVE) for item in advice])
    return round(float(100 * nearness * np.exp(-0.06 * severity)), 1)
