"""Photograph a sheet that lies on a desk."""

from dataclasses import dataclass

import cv2
import numpy as np
from scipy.spatial.transform import Rotation

from tools.synthetic.noise import between, field


@dataclass(frozen=True)
class View:
    """Where on the sheet each pixel of a photo looks."""

    across: np.ndarray
    down: np.ndarray

    def __call__(self, layer, exact=False):
        return cv2.remap(
            layer, self.across, self.down, cv2.INTER_NEAREST if exact else cv2.INTER_LINEAR
        )


def any_view(shape, margin, tilt, curl, random):
    """`margin` is the share of desk around the sheet, and `tilt` the camera's in degrees."""
    size = np.array(shape[::-1])
    seen = np.int32(size * (1 + margin))
    focal = random.uniform(0.7, 1.1) * seen.max()
    turn = Rotation.from_rotvec(random.uniform(-tilt, tilt, 3) * (1, 0.6, 0.4), degrees=True)
    lens = np.array([[focal, 0, seen[0] / 2], [0, focal, seen[1] / 2], [0, 0, 1]])
    pose = np.c_[turn.as_matrix()[:, :2], (0, 0, focal) - turn.apply((*size / 2, 0))]
    pixels = np.dstack(np.meshgrid(*(np.arange(n, dtype=np.float32) for n in seen)))
    across, down = cv2.split(cv2.perspectiveTransform(pixels, np.linalg.inv(lens @ pose)))
    spine = (np.abs(across / size[0] - random.integers(2)) - 1).clip(-1, 0) ** 2
    down = down + np.float32(curl) * spine**2 * (down - size[1] * random.uniform(0.3, 1.2))
    return View(across, down.astype(np.float32))


def photograph(colours, view, em, shade, random):
    """Float RGB on a desk, under uneven light whose shadows take up to `shade` of it."""
    sheet = view(np.ones(colours.shape[:2], np.float32))
    shape = sheet.shape
    picture = view(colours)
    if sheet.min() < 1:
        picture += _desk(shape, em, random) * (1 - sheet)[..., None]
    ys, xs = (np.linspace(-1, 1, n, dtype=np.float32) for n in shape)
    light = 1 - shade * random.uniform(0, 0.35) * (ys[:, None] ** 2 + xs**2)
    edge = field(shape, max(shape) * random.uniform(0.3, 1), random) * between(2, 80, random)
    light *= 1 - shade * random.uniform(0, 0.9) * edge.clip(0, 1)
    cast = 1 - shade * random.random() * np.float32(random.choice([(0, 0.2, 0.5), (0.25, 0.1, 0)]))
    return picture * light[..., None] * cast * np.float32(1 - 0.3 * shade * random.random())


def _desk(shape, em, random):
    grains = [(em * between(0.03, 0.3, random), em * between(0.05, 8, random)) for _ in range(2)]
    flip = random.choice([1, -1])
    wood = 1 + between(0.02, 0.25, random) * sum(field(shape, g[::flip], random) for g in grains)
    colour = random.choice(
        [(0.45, 0.25, 0.12), (0.7, 0.55, 0.35), (0.2, 0.2, 0.22), random.random(3)]
    )
    desk = wood[..., None] * np.float32(colour)
    if random.random() < 0.25:  # a checked cloth, or a cutting mat
        pitch, duty = em * between(0.3, 2, random), between(0.05, 0.5, random)
        ys, xs = (np.arange(n) / pitch % 1 < duty for n in shape)
        desk += np.float32(random.uniform(-0.25, 0.25) * (1.0 * ys[:, None] + xs))[..., None]
    for _ in range(random.integers(0, 8)):
        ends = np.int32(random.random((2, 2)) * shape[::-1]).tolist()
        cv2.line(desk, *ends, random.random(3).tolist(), int(em * between(0.03, 2, random)) + 1)
    return desk.clip(0, 1)


def developed(picture, zoom, blur, quality, random):
    """As a phone saves it: shrunk, softened, noisy, sharpened and compressed to uint8 RGB."""
    picture = cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    picture = cv2.GaussianBlur(picture, (0, 0), blur)
    picture += between(0.002, 0.02, random) * random.standard_normal(picture.shape, np.float32)
    picture += random.uniform(0, 0.7) * (picture - cv2.GaussianBlur(picture, (0, 0), 1.5))
    pixels = np.uint8(255 * picture.clip(0, 1))[..., ::-1]
    data = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, int(quality)])[1]
    return cv2.imdecode(data, cv2.IMREAD_COLOR_RGB)
