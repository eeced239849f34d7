"""Standard forms from a typeface."""

from collections.abc import Callable, Iterable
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


def extracted(path: Path, wanted: Iterable[str], progress: Progress) -> dict[str, Standard]:
    """The forms of those of the Chinese characters that the face draws, in code point order."""
    face = open_face(path)
    if not any(map(is_chinese, face.characters)):
        raise HanmoError(f"{path} has no Chinese characters; give --reference a Chinese font.")
    characters = sorted(filter(is_chinese, face.characters.intersection(wanted)))
    work = partial(_extract, face.pen(PX_PER_EM))
    forms = spread(work, characters, "Extracting", progress, seconds_each=0.015)
    return {form.character: form for form in forms if form}


def _extract(draw: Callable[[str], Picture], character: str) -> Standard | None:
    return extract(character, draw(character))
