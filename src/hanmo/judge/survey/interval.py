"""How far a survey's accuracy can be trusted."""

import numpy as np
import scipy

from hanmo.core.data import Array


def interval(right: Array, imitated: Array) -> tuple[float, float]:
    """At 95%, for the mean of a (people, characters) table, had others of both been chosen.

    Answers are not independent: one poor imitation is caught by everyone. So this is Wilson's
    interval for as many independent answers as would have the same variance, with Satterthwaite's
    degrees of freedom. With one judge, it speaks for that judge alone.
    """
    people, characters = right.shape
    mean = float(right.mean())
    kinds = [right[:, imitated == kind] for kind in (True, False)]
    centred = np.hstack([answers - answers.mean(1, keepdims=True) for answers in kinds])
    by_character, by_person = (centred.mean(0) ** 2).sum() / (characters - 2) / characters, 0
    if people > 1:
        noise = centred.var(0, ddof=1).sum() / (characters - 2) / characters
        by_person = max(0, right.mean(1).var(ddof=1) - noise) / people
    variance, count, degrees = by_character + by_person, characters, characters - 2
    if variance > 1e-12:
        count = min(right.size, mean * (1 - mean) / variance)
        degrees = variance**2 / (by_character**2 / degrees + by_person**2 / max(people - 1, 1))
    t = scipy.special.stdtrit(degrees, 0.975)
    centre = (count * mean + t**2 / 2) / (count + t**2)
    half = t * (count * mean * (1 - mean) + t**2 / 4) ** 0.5 / (count + t**2)
    return float(np.clip(centre - half, 0, mean)), float(np.clip(centre + half, mean, 1))
