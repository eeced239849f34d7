"""Which stroke each piece of a font's skeletons belongs to: what the extractor learns from."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from hanmo.core.files import replacing
from hanmo.core.progress import silent
from hanmo.core.workers import spread
from hanmo.hand.bank import Bank
from hanmo.hand.hand import learn_hand
from hanmo.hand.layered.layout import Layout
from hanmo.ink.curves import lengths, norm, refine, squared_distances, tangents
from hanmo.ink.pieces import Pieces, pieces
from hanmo.ink.skeleton import skeleton
from hanmo.recognise.decompose import SKELETON_SPACING
from hanmo.recognise.extract.clues import MIDDLE, PX_PER_EM
from hanmo.recognise.fit import Fit
from hanmo.samples.font_file import FontFile
from hanmo.script.standard import standard, standard_characters

GUIDES = 60
ASTRAY = 0.034  # a piece further than this from every stroke is a serif or a spur
LONGEST_SPUR = 0.075


@dataclass
class Labelled:
    """For each piece: its stroke or -1, how far along that it lies, whether it runs backwards, and
    where its middle is in the standard form."""

    character: str
    pieces: Pieces
    stroke: np.ndarray
    along: np.ndarray
    backwards: np.ndarray
    home: np.ndarray


def held_out(character):
    return ord(character) % 16 == 0


def labelled(path, count, work):
    """Of so many of a font's characters, those that the standard strokes explain. It is cached."""
    saved = work / f"{path.stem}.npz"
    if not saved.exists():
        font = FontFile(path)
        known = sorted(font.characters.intersection(standard_characters()))
        known = np.random.default_rng(list(path.stem.encode())).permutation(known).tolist()
        layout = Layout(Bank(learn_hand(font.samples(known[:GUIDES], silent)).examples))
        label = partial(_label, font.pen(PX_PER_EM), layout)
        found = [row for row in spread(label, known[:count], "", silent, 0.05) if row]
        characters, *columns = zip(*found, strict=True)
        with replacing(saved) as draft, draft.open("wb") as file:
            np.savez(file, characters, [*map(len, columns[0])], *map(np.concatenate, columns))
    with np.load(saved) as arrays:
        characters, counts, *columns = arrays.values()
    rows = zip(characters, *(np.split(c, counts.cumsum()[:-1]) for c in columns), strict=True)
    return [Labelled(str(row[0]), Pieces(*row[1:5]), *row[5:]) for row in rows]


def _label(pen, layout, character):
    picture, form = pen(character), standard(character)
    found = pieces(picture)
    if not len(found):
        return None
    strokes = refine(Fit(layout.place(form), skeleton(picture, SKELETON_SPACING)).strokes())
    count, inner = len(strokes), found.lines[:, 1:-1]
    apart = squared_distances(inner.reshape(-1, 2), strokes.reshape(-1, 2))
    nearest = apart.reshape(*inner.shape[:2], count, -1).argmin(3)
    offsets = inner[:, :, None] - strokes[np.arange(count), nearest]
    heading = tangents(strokes)[np.arange(count), nearest]
    beyond = (offsets * heading).sum(3).clip(-0.025, 0.025)  # a fitted stroke may stop short
    distance = norm(offsets - beyond[..., None] * heading).mean(1)
    chords = found.lines[:, -1] - found.lines[:, 0]
    agreement = (heading.mean(1) * (chords / (norm(chords)[:, None] + 1e-6))[:, None]).sum(2)
    cost = distance + 0.06 * (1 - np.abs(agreement))
    alone = np.bincount(found.blots)[found.blots] == 1  # a dot may be printed at any angle
    cost[alone] = distance[alone]

    each, stroke = np.arange(len(found)), cost.argmin(1)
    kept, length = cost.min(1) < ASTRAY, lengths(found.lines)
    covered = np.bincount(stroke[kept], length[kept] + 0.015, count)
    lacking = (lengths(strokes) - covered > 0.06 + 0.12 * lengths(strokes)) | (covered == 0)
    if lacking.any() or (length[~kept] > LONGEST_SPUR).any():
        return None
    at = nearest[each, MIDDLE - 1, stroke]
    home = refine(form.strokes)[stroke, at] + offsets[each, MIDDLE - 1, stroke]
    along = nearest[each, :, stroke].mean(1) + 100 * beyond[each, :, stroke].mean(1)
    facts = found.lines, found.radii, found.ways, found.blots
    return character, *facts, np.where(kept, stroke, -1), along, agreement[each, stroke] < 0, home
