"""What the tutor notices and what beautifying gains: `teaching.py tutor|beautify [SAMPLES…]`.

`tutor` plants one fault in a character and asks whether the advice names that stroke and fault. It
tutors unfaulted writing too, for false alarms. With no SAMPLES, a made-up learner copies the
standard, on a pad and in a picture. Each of the SAMPLES is instead its own master, and has one
stroke of its real ink moved or removed.
`beautify` has OCR read each of the SAMPLES, moved toward the standard by several amounts.
"""

import argparse
import json
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np

from hanmo.core.data import Glyph
from hanmo.hand.beauty import beautified
from hanmo.hand.hand import learn_hand
from hanmo.ink.curves import resample
from hanmo.ink.raster import fill, place
from hanmo.ink.squares import centred
from hanmo.ink.trace import trace
from hanmo.ink.warp import ripple
from hanmo.judge.tutor.advice import advise, slope_fault
from hanmo.judge.tutor.lesson import Model
from hanmo.judge.tutor.match import match
from hanmo.judge.tutor.pose import as_complex, as_pairs, length
from hanmo.recognise.decompose import Decomposition, decompose
from hanmo.recognise.ocr import Reader
from hanmo.samples.pad import read_pad
from hanmo.samples.read import read_samples
from hanmo.script.charsets import gb2312
from hanmo.script.standard import has_standard, standard

SHORT, LONG, DEGREES, SHIFT = 0.6, 1.5, 22, 0.1
SHORTEST = 0.2  # a stroke whose length or slope is spoilt is at least this long
WAYS = {"left": -1, "right": 1, "high": -1j, "low": 1j}
AMOUNTS = (0, 0.25, 0.5, 1)
OF_INK = ("none", "missing", "short", "long", "slope", "place")
OF_PEN = (*OF_INK, "order", "backwards")


def plant(kind, strokes, random):
    """A stroke, the fault that should be named, and a function that spoils its points."""
    long_enough = (length(strokes) > SHORTEST) | (kind not in ("short", "long", "slope"))
    nth = random.choice(np.flatnonzero(long_enough[kind == "order" :])) + (kind == "order")
    head, middle = strokes[nth, 0], strokes[nth].mean()
    if kind in ("short", "long"):
        return nth, kind, lambda z: head + (z - head) * (SHORT if kind == "short" else LONG)
    if kind == "slope":
        turn = random.choice([-DEGREES, DEGREES])
        factor = np.exp(1j * np.radians(turn))
        return nth, slope_fault(strokes[nth], turn), lambda z: middle + (z - middle) * factor
    if kind == "place":
        way = random.choice(list(WAYS))
        return nth, way, lambda z: z + SHIFT * WAYS[way]
    return nth, kind, (lambda z: z[::-1]) if kind == "backwards" else (lambda z: z)


def unsteady(points, random):
    """As a careful copy differs: it is bent, stretched, leant and zoomed as a whole."""
    frame = random.uniform(0.55, 0.7) * (np.eye(2) + random.normal(0, 0.03, (2, 2)))
    bent = ripple(random, 0.008)
    return [(bent(as_pairs(line)) - 0.5) @ frame + 0.5 for line in points]


def wobbles(strokes, random):
    """For each stroke, a function that moves, turns and stretches it a little."""
    shifts, factors = (as_complex(random.normal(0, s, (len(strokes), 2))) for s in (0.01, 0.04))
    return [
        lambda z, m=middle, s=shift, f=factor: z + s + (z - m) * f
        for middle, shift, factor in zip(strokes.mean(1), shifts, factors, strict=True)
    ]


def on_a_pad(character, strokes, kind, random):
    nth, fault, spoil = plant(kind, strokes, random)
    paths = [move(path) for move, path in zip(wobbles(strokes, random), strokes, strict=True)]
    paths[nth] = spoil(paths[nth])
    if kind in ("missing", "order"):
        paths[max(nth - 1, 0) : nth + 1] = [paths[nth]] * (kind == "order") + paths[nth - 1 : nth]
    pressed = [
        np.c_[p, np.full(len(p), random.uniform(0.35, 0.65))] for p in unsteady(paths, random)
    ]
    pad = {"format": "hanmo-pad", "version": 1, "character": character, "pen": 0.028}
    pad["strokes"] = [path.clip(0, 1).tolist() for path in pressed]
    return read_pad(json.dumps(pad).encode(), character), nth, fault


def in_real_ink(sample, parts, kind, random):
    """The sample's own strokes, cut apart and laid down again. Their pen keeps its width."""
    strokes = as_complex(parts.strokes)
    nth, fault, spoil = plant(kind, strokes, random)
    outlines = [as_complex(outline) for outline in parts.outlines]
    spine = as_complex(resample(parts.strokes[nth, None], 200)[0])
    roots = spine[np.abs(outlines[nth][:, None] - spine).argmin(1)]
    resized = kind in ("short", "long")
    outlines[nth] = outlines[nth] - roots + spoil(roots) if resized else spoil(outlines[nth])
    outlines = [move(o) for move, o in zip(wobbles(strokes, random), outlines, strict=True)]
    if kind == "missing":
        del outlines[nth]
    ink = np.uint8(255 * fill(unsteady(outlines, random), 320, 1).cover)
    return replace(sample, ink=ink, px_per_em=200), nth, fault


def made_up_trials(count, random):
    characters = [c for c in gb2312()[:3755] if len(standard(c).types) > 2]
    for kind in OF_PEN:
        for character in random.choice(characters, count, replace=False).tolist():
            sample, nth, fault = on_a_pad(
                character, as_complex(standard(character).strokes), kind, random
            )
            model = Model.standard(character)
            yield "pad", kind, model, sample, nth, fault
            if kind in OF_INK:
                yield "picture", kind, model, replace(sample, trajectory=None), nth, fault


def real_trials(source, count, random):
    for sample in some(source, count, random):
        parts, character = decompose(sample), sample.character
        if not isinstance(parts, Decomposition) or len(parts.strokes) < 3:
            continue
        picture = place(sample.ink, sample.px_per_em, standard(character).centre, 256)
        master = Model.written(Glyph(character, 0, trace(picture), parts.strokes))
        for kind in OF_INK:
            yield "picture", kind, master, *in_real_ink(sample, parts, kind, random)
        for kind in ("none", random.choice(OF_PEN[1:])):
            yield "pad", kind, master, *on_a_pad(character, master.strokes, kind, random)
        kind, plain = random.choice(OF_INK[1:]), Model.standard(character)
        yield "picture against the standard", kind, plain, *in_real_ink(sample, parts, kind, random)
        yield "picture against the standard", "none", plain, sample, 0, "none"


def some(source, count, random):
    samples = [s for s in read_samples([source])[0] if has_standard(s.character)]
    return [samples[index] for index in random.permutation(len(samples))[:count]]


def tally(writing, trials):
    rows = defaultdict(lambda: defaultdict(list))
    for name, kind, model, sample, nth, fault in trials:
        found = match(sample, model.strokes)
        said = [(a.stroke - 1, a.fault) for a in advise(found, model.strokes)] if found else []
        row = rows[name]
        if kind == "none":
            row["unfaulted characters faulted"].append(bool(said))
            row["unfaulted strokes faulted"] += [n in dict(said) for n in range(len(model.strokes))]
        else:
            for key in (kind, "named"):
                row[key].append((nth, fault) in said)
            row["named first"].append(said[:1] == [(nth, fault)])
            row["other strokes blamed"].append(len({n for n, _ in said} - {nth}))
    for name, row in rows.items():
        means = {key: round(float(np.mean(values)), 3) for key, values in row.items()}
        print(
            json.dumps(
                {"writing": str(writing), "as": name, "planted": len(row["named"]), **means}
            ),
            flush=True,
        )


def legibility(writing, samples):
    """Samples whose strokes are not found stay as they are, and count too."""
    reader, entries, row = Reader(), learn_hand(samples).entries, {}
    for amount in AMOUNTS:
        moved = [
            beautified(sample, parts, standard(sample.character).strokes, amount)
            if isinstance(parts, Decomposition)
            else sample
            for sample, parts in entries
        ]
        seen = [reader(pixels) for pixels in centred("", moved, 128).pixels]
        row[f"read at {amount}"] = np.mean(np.equal(seen, [sample.character for sample in moved]))
    means = {key: round(float(value), 4) for key, value in row.items()}
    print(json.dumps({"writing": str(writing), "samples": len(samples), **means}), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("tutor", "beautify"))
    parser.add_argument("samples", nargs="*", type=Path)
    parser.add_argument("--count", type=int, default=40, help="characters for each fault or hand")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_intermixed_args()
    random = np.random.default_rng(options.seed)
    for source in options.samples:
        if options.what == "tutor":
            tally(source, real_trials(source, options.count, random))
        else:
            legibility(source, some(source, options.count, random))
    if not options.samples and options.what == "tutor":
        tally("made up", made_up_trials(options.count, random))
