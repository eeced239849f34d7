"""Write the files that `script/standard.py` reads.

Each holds, for characters in code point order:

    notice      where the data came from, and under what licence
    characters  their code points
    strokes     how many strokes each has
    types       each stroke's index in `stroke_types.TYPES`
    in_radical  whether each stroke belongs to its character's radical
    meets       packed bits: each character's square table of which strokes share ink
    vertices    how many vertices each stroke's centreline has
    steps       (2, vertices): x and y as differences from the vertex before, 1024 to the em, y down
    along       how far along its stroke each vertex is, 0 to 240; corners have fixed values
"""

import numpy as np

from hanmo.core.files import replacing
from hanmo.script.standard import ALONG


def save_table(path, notice, counts, lines, shares, types, in_radical, meets):
    """`counts` is by character and `meets` a table for each; the rest go stroke by stroke."""
    with replacing(path) as draft:
        np.savez_compressed(
            draft,
            notice=np.bytes_(notice),
            characters=np.uint32([*map(ord, counts)]),
            strokes=np.uint8([*counts.values()]),
            types=np.uint8(types),
            in_radical=in_radical,
            meets=np.packbits(np.concatenate([table.ravel() for table in meets])),
            vertices=np.uint8([*map(len, lines)]),
            steps=np.int16(np.diff(np.rint(np.concatenate(lines)).T, prepend=0)).copy(),
            along=np.uint8(np.rint(ALONG * np.concatenate(shares))),
        )
    print(f"{len(counts):,} characters, {path.stat().st_size:,} bytes")
