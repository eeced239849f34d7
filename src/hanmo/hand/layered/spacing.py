"""Keep a plan true to its character, whatever the writer's habits would make of it."""

from dataclasses import dataclass

import numpy as np

from hanmo.core.data import Array
from hanmo.hand.bank import Bank
from hanmo.hand.layered.contacts import Contacts
from hanmo.ink.curves import arc_lengths, norm
from hanmo.script.standard import POINTS

PASSES, ROUNDS = 2, 4  # contacts slide to where the strokes now are before each pass
LEAST_PAPER, MOST_PAPER, MOST_AJAR = 0.011, 0.017, 0.03
MOST_SAMPLES = 200
SETTLED = 0.002
FADE = 0.4  # how far along a stroke its thinning reaches


@dataclass(frozen=True, slots=True)
class Care:
    """The `paper` wanted between separate strokes, and the liberties that may be taken.

    `tips_touch` lets an end that stops just short of a stroke reach it, and `ajar` is how much
    paper a joint may show.
    """

    paper: float
    tips_touch: bool = False
    ajar: float = -1

    @classmethod
    def of(cls, bank: Bank) -> "Care":
        """The writer's own, by the paper that they leave at each kind of contact."""
        side, tip, joint = bank.recall("care", lambda: [_papers(bank)])[0].tolist()
        return cls(min(max(side, LEAST_PAPER), MOST_PAPER), tip < 0, min(joint, MOST_AJAR))


def _papers(bank: Bank) -> list[float]:
    """Between separate strokes at their closest, before a tip, and in a joint at its widest."""
    sides, tips, joints = [np.r_[MOST_PAPER]], [np.r_[MOST_PAPER]], [np.r_[-MOST_PAPER]]
    for row in range(0, len(bank.rows), -(-len(bank.rows) // MOST_SAMPLES)):
        rows = bank.rows[row]
        contacts = Contacts(bank.forms[row]).on(bank.strokes[rows])
        paper = contacts.gaps(bank.strokes[rows]) - contacts.room(bank.radii[rows])
        clean_a, clean_b = (bank.flaws[rows][at // POINTS] < 0.5 for at in (contacts.a, contacts.b))
        close = contacts.separate & clean_a & clean_b & (contacts.gap < 0.11)
        sides.append(paper[close & ~contacts.tip])
        tips.append(paper[close & contacts.tip])
        joints.append(paper[contacts.joint & clean_a])
    ranked = ((sides, 15), (tips, 30), (joints, 85))
    return [float(np.percentile(np.concatenate(papers), rank)) for papers, rank in ranked]


def arrange(strokes: Array, radii: Array, bulks: Array, contacts: Contacts, care: Care) -> Array:
    """Nudge strokes until those that meet still meet, and separate ones have paper between."""
    sway, shares = _sway(strokes), np.select([contacts.separate, contacts.joint], [0.5, 1], 0.85)
    for _ in range(PASSES):
        here = contacts.on(strokes)
        low, high = _limits(here, radii, bulks, care)
        both = np.r_[here.a, here.b]
        ways = np.r_[-shares[:, None] * here.way, (1 - shares[:, None]) * here.way]
        for _ in range(ROUNDS):
            now = here.gaps(strokes)
            wrong = np.tile(now.clip(low, high) - now, 2)
            if np.abs(wrong).max(initial=0) < SETTLED:
                break
            x, y, pushes = (
                np.bincount(both, amounts, radii.size).reshape(radii.shape)
                for amounts in (*(wrong * ways.T), wrong != 0)
            )
            felt = sway @ np.array([(x, pushes), (y, pushes)]).transpose(0, 2, 3, 1)
            strokes = strokes + (felt[..., 0] / np.maximum(felt[..., 1], 1)).transpose(1, 2, 0)
    return strokes


def thinning(strokes: Array, radii: Array, contacts: Contacts, care: Care, least: float) -> Array:
    """The share of its width that the pen keeps at each point, where strokes still crowd."""
    allowed = (np.abs(contacts.gaps(strokes)) - 0.8 * care.paper) / contacts.room(radii)
    crowded, lift = contacts.separate & ~(contacts.tip & care.tips_touch), np.zeros(radii.size)
    for points in (contacts.a, contacts.b):
        np.maximum.at(lift, points[crowded], 1 - allowed[crowded].clip(least, 1))
    travelled = arc_lengths(strokes)
    fade = np.exp(-(((travelled[:, :, None] - travelled[:, None]) / FADE) ** 2))
    return 1 - (fade * lift.reshape(len(strokes), 1, -1)).max(2)


def _limits(contacts: Contacts, radii: Array, bulks: Array, care: Care) -> tuple[Array, Array]:
    """The least and the greatest gap that each contact may have."""
    gap, room = contacts.gap, contacts.room(radii)
    flush = radii.ravel()[contacts.b] - radii.ravel()[contacts.a]  # the end just shows beyond
    overshoot = np.minimum(gap, 0) / 2 - np.where(
        contacts.corner, 0.04, np.minimum(flush + 0.02, 0.005)
    )
    jut = np.maximum(np.maximum(0.6 * gap, np.minimum(gap, room)), flush + 0.025)
    clear = np.minimum(contacts.room(bulks), 1.4 * gap) + care.paper
    clear = np.maximum(clear, 0.7 * gap * contacts.hook)
    free = contacts.rung | contacts.tip & care.tips_touch
    kinds = [contacts.joint, contacts.through, free, contacts.separate]
    most = [np.maximum(0.6 * room, room + care.ajar), np.maximum(jut, 1.6 * gap + 0.02)]
    return np.select(kinds, [overshoot, jut, 0, clear], -1), np.select(kinds[:2], most, 1)


def _sway(strokes: Array) -> Array:
    """How far each point of a stroke goes along when another is pushed, across and then down.

    Points that are level with the pushed one follow it down, so that bars stay level.
    """
    axes = np.moveaxis(strokes, -1, 0) / np.maximum(norm(np.ptp(strokes, axis=1)), 0.2)[:, None]
    apart = (axes[..., None] - axes[:, :, None]) ** 2
    return np.exp(-2.5 * apart - 0.5 * apart[::-1])
