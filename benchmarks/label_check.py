"""How often the label check refuses right and wrong labels: `label_check.py SAMPLES…`.

Each source lends 60 samples. A wrong label is a common character within two strokes of the right.
"""

import json
import random
import sys
from dataclasses import replace
from pathlib import Path

from hanmo.hand.hand import learn_hand
from hanmo.samples.read import read_samples
from hanmo.script.charsets import gb2312
from hanmo.script.standard import has_standard, standard

if __name__ == "__main__":
    chance, right, wrong = random.Random(0), [], []
    counts = {character: len(standard(character).types) for character in gb2312()[:3755]}
    for source in sys.argv[1:]:
        usable = [s for s in read_samples([Path(source)])[0] if has_standard(s.character)]
        right += chance.sample(usable, min(60, len(usable)))
    for sample in right:
        own = len(standard(sample.character).types)
        near = [c for c, count in counts.items() if abs(count - own) <= 2 and c != sample.character]
        wrong.append(replace(sample, character=chance.choice(near)))
    refused = [len(learn_hand(samples).misfits) for samples in (right, wrong)]
    print(
        json.dumps(
            {"samples": len(right), "right_refused": refused[0], "wrong_refused": refused[1]}
        )
    )
