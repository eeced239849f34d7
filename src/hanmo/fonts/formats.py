"""Choose a font format by its suffix."""

from pathlib import Path

from hanmo.core.errors import HanmoError
from hanmo.core.files import replacing, require_writable
from hanmo.core.progress import Progress, silent
from hanmo.core.ufo import MARK
from hanmo.fonts import opentype, ufo
from hanmo.fonts.typeface import Typeface

SAVERS = {
    ".ttf": opentype.save_ttf,
    ".otf": opentype.save_otf,
    ".woff2": opentype.save_woff2,
    ".ufo": ufo.save_ufo,
}


def require_font_output(path: Path) -> None:
    suffix = path.suffix.lower()
    if suffix not in SAVERS:
        raise HanmoError(f"{path} names no font format; end it in one of {', '.join(SAVERS)}.")
    require_writable(path, MARK if suffix == ".ufo" else None)


def save_font(typeface: Typeface, path: Path, progress: Progress = silent) -> None:
    with replacing(path) as draft:
        SAVERS[path.suffix.lower()](typeface, draft, progress)
