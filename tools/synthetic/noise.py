import cv2
import numpy as np


def field(shape, grain, random):
    """Smooth noise of deviation about 1. `grain` is its size in pixels, or (down, across)."""
    rows, columns = (np.array(shape[:2]) / grain).astype(int) + 2
    coarse = random.standard_normal((rows, columns), np.float32)
    return cv2.resize(coarse, shape[1::-1], interpolation=cv2.INTER_CUBIC)


def between(low, high, random):
    """Evenly likely on a logarithmic scale."""
    return float(np.exp(random.uniform(np.log(low), np.log(high))))
