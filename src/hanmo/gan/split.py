"""Which characters a run trains on, and which it holds out: the same in every font."""

import hashlib
import json
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from hanmo.core.data import Squares
from hanmo.core.errors import HanmoError
from hanmo.core.files import read_text

FORMAT = 1
TEST_SHARE = 0.2


@dataclass(frozen=True, slots=True)
class Split:
    train: frozenset[str]
    test: frozenset[str]

    def save(self, path: Path) -> None:
        stored = {"format": FORMAT, "train": sorted(self.train), "test": sorted(self.test)}
        text = json.dumps(stored, ensure_ascii=False)
        path.write_text(f"{text}\n", "utf-8", "backslashreplace")


def make_split(fonts: Sequence[Squares], seed: int, held_out: frozenset[str]) -> Split:
    """Unless `held_out` says which, a fifth of the keys that are in each combination of fonts."""
    in_fonts: dict[str, set[int]] = {}
    for number, font in enumerate(fonts):
        for key in font.keys:
            in_fonts.setdefault(key, set()).add(number)
    groups: dict[frozenset[int], list[str]] = {}
    for key in sorted(in_fonts, key=lambda key: _lot(seed, key)):
        groups.setdefault(frozenset(in_fonts[key]), []).append(key)
    test = held_out or frozenset(
        key for keys in groups.values() for key in keys[: round(TEST_SHARE * len(keys))]
    )
    return Split(frozenset(in_fonts) - test, test)


def _lot(seed: int, key: str) -> bytes:
    return hashlib.sha256(f"{seed} {key}".encode(errors="surrogatepass")).digest()


def load_split(path: Path) -> Split:
    try:
        stored = json.loads(read_text(path))
        if stored.get("format", FORMAT) > FORMAT:
            raise HanmoError(f"{path} was saved by a newer hanmo; upgrade to read it.")
        split = Split(*(frozenset(map(_composed, stored[part])) for part in ("train", "test")))
    except json.JSONDecodeError as error:
        raise HanmoError(
            f"{path} is not a split, as its JSON is wrong ({error}); mend it."
        ) from error
    except (AttributeError, KeyError, RecursionError, TypeError, ValueError) as error:
        raise HanmoError(
            f'{path} is not a split; give JSON like {{"train": ["永", "和"], "test": ["九"]}}.'
        ) from error
    if both := split.train & split.test:
        raise HanmoError(f"{path} has {min(both)} in both train and test; remove it from one.")
    return split


def _composed(key: str) -> str:
    """A syllable or accented letter may have been saved in pieces."""
    whole = unicodedata.normalize("NFC", key)
    return whole if len(whole) == 1 < len(key) else key
