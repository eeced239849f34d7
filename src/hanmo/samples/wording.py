"""What a page is said to say, however it was typed."""

import re
import unicodedata
from pathlib import Path

from hanmo.core.errors import HanmoError
from hanmo.core.files import read_text
from hanmo.script.charsets import is_chinese, is_visible

MOST_CHARACTERS = 50_000
FULL_WIDTH = dict(zip(",.;:?!()", "，。；：？！（）", strict=True))


def given_wording(text: str | None) -> str | None:
    """From the value of `--text`, which may also name a `.txt` file."""
    if text is None:
        return None
    if text.lower().endswith(".txt"):
        return wording(read_text(Path(text)), text)
    return wording(text, "--text")


def wording(text: str, source: str) -> str:
    """A character for each mark on the page: no spaces, and full-width marks beside Chinese."""
    text = re.sub(r"\s+", "", text)[: 2 * MOST_CHARACTERS]
    plain = [
        unicodedata.normalize("NFKC", c) if c.isalnum() or "⼀" <= c <= "⿕" else c
        for c in unicodedata.normalize("NFC", text)
    ]
    text = "".join(c for c in "".join(plain) if is_visible(c) and unicodedata.category(c) != "Mn")
    if len(text) > MOST_CHARACTERS:
        raise HanmoError(
            f"{source} is over the limit of {MOST_CHARACTERS:,} characters; give each page its own."
        )
    return "".join(
        FULL_WIDTH.get(c, c) if is_chinese(after if c == "(" else before) else c
        for before, c, after in zip(f" {text}", text, f"{text[1:]} ", strict=False)
    )
