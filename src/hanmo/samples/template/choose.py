"""Which characters teach the most about a hand.

A character shows features: strokes of a type and size, runs of strokes, which are components,
a layout and a density. Each is worth as much as it is common, and less each time it is shown.
"""

import heapq
from collections import Counter
from collections.abc import Hashable, Iterable

import numpy as np

from hanmo.script.charsets import big5, commonest, gb2312
from hanmo.script.standard import Standard, has_standard, standard

AGAIN = 0.45  # what a feature is still worth after each showing
EFFORT = 12  # strokes' worth of trouble in starting a character; its own strokes add to that
WEIGHTS: dict[Hashable, int] = {"type": 2, "density": 4}  # other kinds of feature weigh 1
CONTACT = 0.35  # strokes that meet are harder to tell apart, and so teach less
UNFAMILIAR = 3500  # a character this far down the list is twice the trouble, and comes out stiff


def repertoire(traditional: bool) -> str:
    """A script's characters that have a standard form, the most familiar first."""
    listed = big5() if traditional else gb2312()
    known = set(filter(has_standard, listed))
    return "".join(c for c in dict.fromkeys(commonest() + listed) if c in known)


def most_useful(count: int, traditional: bool, written: Iterable[str] = ()) -> str:
    """In order, given those that are `written` already. There may be fewer than `count` left."""
    listed, written = repertoire(traditional), set(filter(has_standard, written))
    forms = {character: standard(character) for character in {*listed, *written}}
    features = {character: _features(form) for character, form in forms.items()}
    uses = Counter(feature for character in listed for feature in features[character])
    worth = {feature: WEIGHTS.get(feature[0], 1) * float(times) for feature, times in uses.items()}
    effort = {character: _effort(forms[character], rank) for rank, character in enumerate(listed)}

    def show(character: str) -> None:
        for feature in features[character]:
            worth[feature] = AGAIN * worth.get(feature, 0)

    def gain(character: str) -> float:
        return sum(worth[feature] for feature in features[character]) / effort[character]

    for character in written:
        show(character)
    queue = sorted((-gain(c), c) for c in effort if c not in written)
    chosen = ""
    while queue and len(chosen) < count:
        _, character = heapq.heappop(queue)  # gains only fall, so a stale one is an upper bound
        if queue and gain(character) < -queue[0][0]:
            heapq.heappush(queue, (-gain(character), character))
        else:
            chosen += character
            show(character)
    return chosen


def _effort(form: Standard, rank: int) -> float:
    return (EFFORT + len(form.types) + CONTACT * form.meets.sum()) * (1 + (rank / UNFAMILIAR) ** 4)


def _features(form: Standard) -> list[tuple[Hashable, ...]]:
    types, middles = form.types.tolist(), form.strokes.mean(1)
    sizes = np.rint(np.log2(np.ptp(form.strokes, axis=1) + 0.08)).astype(int).tolist()
    places = (3 * middles).clip(0, 2).astype(int).tolist()
    steps = np.rint(np.diff(middles, axis=0) / 0.2).astype(int).tolist()
    radical = form.strokes[form.in_radical] if form.in_radical.any() else form.strokes
    layout = tuple(np.rint(3 * np.r_[radical.min((0, 1)), radical.max((0, 1))]).tolist())
    return list(
        dict.fromkeys(
            [
                *(("stroke", kind, *size) for kind, size in zip(types, sizes, strict=True)),
                *(("place", kind, *place) for kind, place in zip(types, places, strict=True)),
                *(("pair", *types[n : n + 2], *step) for n, step in enumerate(steps)),
                *(("run", *types[n : n + 3], places[n][0]) for n in range(len(types) - 2)),
                ("radical", *form.types[form.in_radical].tolist(), layout),
                ("layout", layout),
                *(("type", kind) for kind in types),
                ("density", min(len(types) // 3, 5)),
            ]
        )
    )
