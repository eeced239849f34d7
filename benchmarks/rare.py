"""How legible extracted forms are: `python -m benchmarks.rare FACE HAND...`, with saved hands.

It writes characters that the extractor never saw from their standard forms, and again from forms
extracted from FACE; and then bundled rare characters, and unusual ones that have standard forms.
OCR knows few of those, so only characters that it reads in FACE's own print are counted.
"""

import json
import sys
from functools import partial
from pathlib import Path

import numpy as np

from hanmo.api.reference import extracted
from hanmo.core.progress import silent
from hanmo.core.workers import spread
from hanmo.hand.repertoire import Repertoire
from hanmo.hand.store import load_hand
from hanmo.hand.writer import Writer
from hanmo.ink.squares import square
from hanmo.ink.trace import painted
from hanmo.recognise.ocr import Reader
from hanmo.samples.font_file import FontFile
from hanmo.script.charsets import big5, gb2312, gbk
from hanmo.script.standard import has_standard, rare_forms
from tools.extractor_data import held_out

COUNT, SIDE = 250, 128


def drawn(writer, character):
    ink = (255 * painted(writer.write(character).outline, SIDE).cover).astype(np.uint8)
    return square(ink, SIDE, np.full(2, 0.5), SIDE)


def legibility(read, writer, characters):
    pictures = spread(partial(drawn, writer), characters, "", silent, 0.02)
    return round(np.mean([read(p) == c for p, c in zip(pictures, characters, strict=True)]), 3)


def readable(read, face, characters):
    shuffled = np.random.default_rng(0).permutation(sorted(characters))[: 4 * COUNT].tolist()
    prints = face.squares(shuffled, SIDE, silent)
    found = (c for c in shuffled if c in prints.keys and read(prints.of([c])[0]) == c)
    return [character for _, character in zip(range(COUNT), found, strict=False)]


if __name__ == "__main__":
    path, read = Path(sys.argv[1]), Reader()
    face = FontFile(path)
    others = readable(read, face, filter(held_out, filter(has_standard, gbk())))
    rare = readable(read, face, set(gbk()) & rare_forms().keys())
    unusual = readable(read, face, set(filter(has_standard, gbk())) - {*gb2312(), *big5()[:5401]})
    reference = Repertoire(extracted(path, others, silent))
    for name in sys.argv[2:]:
        hand = load_hand(Path(name))
        scores = {
            "standard": legibility(read, Writer(hand), others),
            "the same, extracted": legibility(read, Writer(hand, repertoire=reference), others),
            "unusual standard": legibility(read, Writer(hand), unusual),
            "rare": legibility(read, Writer(hand), rare),
        }
        print(
            json.dumps(
                {"hand": Path(name).stem, "counts": [len(others), len(unusual), len(rare)]} | scores
            )
        )
