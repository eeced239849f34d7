"""The page that judges see. It is made from the pictures alone, so it cannot hold the answers."""

import hashlib
from base64 import b64encode
from collections.abc import Sequence
from importlib.resources import files
from string import Template

from hanmo.judge.survey.records import ANSWERS, VERSION


def name_of(pictures: Sequence[bytes]) -> str:
    """What ties answers and a key to one page."""
    return hashlib.sha256(b"".join(pictures)).hexdigest()[:16]


def page(shown: Sequence[bytes], judged: Sequence[bytes]) -> str:
    html, style, script = (
        (files(__package__) / f"page.{suffix}").read_text("utf-8")
        for suffix in ("html", "css", "js")
    )
    return Template(html).substitute(
        style=style,
        script=script,
        format=ANSWERS,
        version=VERSION,
        survey=name_of(judged),
        shown=len(shown),
        judged=len(judged),
        examples=_images(shown, "真迹 Genuine character"),
        questions=_images(judged, "待辨 Character to judge"),
    )


def _images(pictures: Sequence[bytes], caption: str) -> str:
    return "\n".join(
        f'<img alt="{caption} {number}" src="data:image/png;base64,{b64encode(png).decode()}">'
        for number, png in enumerate(pictures, 1)
    )
