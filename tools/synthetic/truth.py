"""Count what a reading of a synthetic photo got right."""

from collections import Counter

import cv2
import numpy as np

from hanmo.samples.page.finder import PX_PER_EM
from hanmo.samples.page.view import moved

WHOLE = 0.93  # the share of a character's ink that must be taken, and of what is taken that is its
SLACK = 0.025  # in ems, by which an edge may be off


def outcomes(photo, reading):
    """For each kept finding, the mark that it shows and "right", "torn" or "mislabelled"."""
    slack = np.ones((2 * int(np.ceil(SLACK * PX_PER_EM * reading.view.detail)) + 1,) * 2)
    for finding in reading.findings:
        if finding.fault:
            continue
        lifted = finding.lifted
        points = (np.argwhere(lifted.ink > 127)[:, ::-1] + 0.5) * PX_PER_EM / lifted.px_per_em
        points = np.rint(moved(points + lifted.bounds[0] - 0.5, reading.view.to_photo)).astype(int)
        x, y = points.clip(0, np.array(photo.owner.shape[::-1]) - 1).T
        mark = np.bincount(photo.owner[y, x], minlength=2)[1:].argmax() + 1
        own = np.nonzero((photo.owner == mark) & (photo.cover > 0.4))
        taken = np.zeros(photo.owner.shape, np.uint8)
        taken[y, x] = 1
        pure = cv2.dilate(np.uint8(photo.owner == mark), slack)[y, x].mean()
        whole = cv2.dilate(taken, slack)[own].mean() if len(own[0]) else 0
        if photo.marks[mark] != (finding.character, "written") or pure < 0.3:
            yield finding, mark, "mislabelled"
        else:
            yield finding, mark, "right" if min(pure, whole) >= WHOLE else "torn"


def tally(photo, reading):
    return Counter(outcome for _, _, outcome in outcomes(photo, reading))
