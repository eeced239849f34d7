"""Photos of the made-up writer's pages, and what a reading of one holds."""

import numpy as np
from PIL import Image
from support import written

from hanmo.core.data import Sample
from tools.synthetic import writers
from tools.synthetic.pages import Conditions, photo_of

POEM = "白日依山尽黄河入海流欲穷千里目更上一层楼"
PARTS = "川儿明小北非门们旧好林品"


def writer_of(characters, pen=0.045):
    """It writes punctuation too."""
    inks = {c: 255 - np.asarray(written(c, pen, 160, 1, slant=0.08)) for c in set(characters)}
    samples = [Sample(c, cropped_ink(ink), 160, "") for c, ink in inks.items()]
    return writers.unsteady(writers.from_samples(samples), 0.008, 0, np.random.default_rng(0))


def cropped_ink(ink):
    image = Image.fromarray(ink)
    return np.asarray(image.crop(image.getbbox()))


def photo(text, seed=0, writer=None, **conditions):
    writer = writer or writer_of(c for c in text if "一" <= c <= "鿿")
    conditions = Conditions(**{"size": (10, 10)} | conditions)
    return photo_of(text, writer, None, conditions, np.random.default_rng(seed))


def saved_photo(path, text, wording=None, **conditions):
    """With its wording beside it, if that is given."""
    Image.fromarray(photo(text, **conditions).colours).save(path)
    if wording is not None:
        path.with_suffix(".txt").write_text(wording, "utf-8")
    return path
