"""Read single characters with RapidOCR's bundled model."""

import numpy as np
from PIL import Image, ImageOps
from rapidocr import RapidOCR

from hanmo.core.data import Array

HEIGHT, WIDTH, CHARACTER = 48, 96, 36  # in pixels, of the line that the model is given


class Reader:
    def __init__(self) -> None:
        settings = {"Global.log_level": "error", "Rec.rec_img_shape": [3, HEIGHT, WIDTH]}
        self._ocr = RapidOCR(params=settings)

    def __call__(self, pixels: Array) -> str:
        """What a square, dark-on-white picture says."""
        inner = Image.fromarray(pixels).resize((CHARACTER, CHARACTER))
        margins = (WIDTH - CHARACTER) // 2, (HEIGHT - CHARACTER) // 2
        line = np.asarray(ImageOps.expand(inner, margins, 255).convert("RGB"))
        result = self._ocr(line, use_det=False, use_cls=False)
        return "".join(getattr(result, "txts", None) or ()).strip()
