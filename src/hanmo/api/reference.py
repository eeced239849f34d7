"""Standard forms from a typeface."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path

from hanmo.core.errors import HanmoError
from hanmo.core.progress import Progress
from hanmo.core.workers import spread
from hanmo.ink.raster import Picture
from hanmo.recognise.extract.clues import PX_PER_EM
from hanmo.recognise.extract.extract import extract
from hanmo.samples.faces import open_face
from hanmo.script.charsets import is_chinese
from hanmo.script.standard import Standard

Counts = Mapping[str, Sequence[int]]


def extracted(
    path: Path, wanted: Iterable[str], progress: Progress, counts: Counts | None = None
) -> dict[str, Standard]:
    """The forms of those of the Chinese characters that the face draws, in code point order.

    `counts` says how many strokes any of them are known to have.
    """
    face = open_face(path)
    if not any(map(is_chinese, face.characters)):
        raise HanmoError(f"{path} has no Chinese characters; give --reference a Chinese font.")
    characters = sorted(filter(is_chinese, face.characters.intersection(wanted) - {"〇"}))
    work = partial(_extract, face.pen(PX_PER_EM), counts or {})
    forms = spread(work, characters, "Extracting", progress, seconds_each=0.03)
    return {form.character: form for form in forms if form}


def _extract(draw: Callable[[str], Picture], counts: Counts, character: str) -> Standard | None:
    return extract(character, draw(character), counts.get(character, ()))
