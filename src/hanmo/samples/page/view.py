"""A photo, seen flat and upright."""

from dataclasses import dataclass, replace
from typing import Self

import cv2
import numpy as np

from hanmo.core.data import Array
from hanmo.samples.page.tone import resized

Box = tuple[slice, slice]


@dataclass(frozen=True, slots=True, eq=False)
class View:
    """`to_photo` is a homography from the view's pixels, and `size` its (width, height).

    `photo` has dark ink, so that of a rubbing is `inverted`.
    """

    photo: Array
    to_photo: Array
    size: tuple[int, int]
    inverted: bool = False

    @classmethod
    def whole(cls, photo: Array, light_ink: bool) -> Self:
        size = photo.shape[1], photo.shape[0]
        return cls(255 - photo if light_ink else photo, np.eye(3), size, light_ink)

    @property
    def detail(self) -> float:
        """How many of the photo's pixels lie along one of the view's, in its middle."""
        here, right, below = moved(np.divide(self.size, 2) + np.eye(3)[:, 1:], self.to_photo)
        return float(np.sqrt(abs(np.linalg.det([right - here, below - here]))))

    def through(self, change: Array, around: Array, margin: float) -> Self:
        """The view after a homography, framed around some of this one's points."""
        points = moved(around, change)
        corner = points.min(0) - margin
        width, height = np.ceil(points.max(0) + margin - corner).astype(int).tolist()
        to_photo = self.to_photo @ np.linalg.inv(change) @ scaling(1, corner)
        return replace(self, to_photo=to_photo, size=(width, height))

    def zoomed(self, zoom: float, box: Box | None = None) -> Self:
        down, across = box or (slice(0, self.size[1]), slice(0, self.size[0]))
        width, height = (max(1, round(zoom * (s.stop - s.start))) for s in (across, down))
        to_photo = self.to_photo @ scaling(1 / zoom, (across.start, down.start))
        return replace(self, to_photo=to_photo, size=(width, height))

    def cuts_off(self, bounds: Array) -> bool:
        """Whether the photo ends at or within the box between two of the view's points."""
        (left, top), (right, bottom) = bounds
        sides = np.array(
            [
                (left, (top + bottom) / 2),
                (right, (top + bottom) / 2),
                ((left + right) / 2, top),
                ((left + right) / 2, bottom),
            ]
        )
        points = moved(sides, self.to_photo)
        return bool(((points < 1) | (points + 2 > self.photo.shape[1::-1])).any())

    def within_photo(self) -> Array:
        """A mask of the pixels that the photo has."""
        height, width = self.photo.shape[:2]
        frame = np.ones((height // 4 + 1, width // 4 + 1), np.uint8)
        matrix = scaling(np.divide(frame.shape[::-1], (width, height))) @ self.to_photo
        return cv2.warpPerspective(frame, matrix, self.size, None, cv2.WARP_INVERSE_MAP) > 0

    def colours(self) -> Array:
        shrink = min(1, 1.4 / self.detail)
        photo = resized(self.photo, shrink) if shrink < 1 else self.photo
        zooms = np.divide(photo.shape[1::-1], self.photo.shape[1::-1])
        flags = cv2.WARP_INVERSE_MAP | cv2.INTER_CUBIC
        matrix = scaling(zooms) @ self.to_photo
        return cv2.warpPerspective(photo, matrix, self.size, None, flags, cv2.BORDER_REPLICATE)


def scaling(zoom: float | Array, shift: tuple[float, float] | Array = (0, 0)) -> Array:
    """The homography that resizes a picture, whose pixels' centres are whole numbers."""
    matrix = np.diag([*np.broadcast_to(zoom, 2), 1.0])
    matrix[:2, 2] = np.add(shift, (np.asarray(zoom) - 1) / 2)
    return matrix


def moved(points: Array, homography: Array) -> Array:
    projected = points @ homography[:, :2].T + homography[:, 2]
    return projected[..., :2] / projected[..., 2:]
