"""A hand held in memory, for programs that change and show one many times."""

import hashlib
import io
import tempfile
import threading
from collections.abc import Collection, Iterator, Sequence
from copy import copy
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path

from PIL import Image

from hanmo.api.authors import Author, Wishes
from hanmo.api.hands import PathName, Sources, as_paths, collect, no_samples
from hanmo.api.picking import one_character, picked, swapped
from hanmo.core.data import Sample, Skipped
from hanmo.core.errors import HanmoError
from hanmo.core.files import reading
from hanmo.core.progress import Progress, silent
from hanmo.hand import store
from hanmo.hand.hand import Hand, learn_hand
from hanmo.hand.notes import Notes
from hanmo.hand.writer import Writer
from hanmo.pages.svg import glyph_svg
from hanmo.recognise.label import Misfit
from hanmo.samples.pictures import read_picture
from hanmo.script.charsets import commonest, gb2312, scripts_of, usual_set
from hanmo.script.compose import Composer
from hanmo.script.marks import IN_A_FONT

FORESEEN = 1200  # of the commonest characters


@dataclass(frozen=True, slots=True)
class SampleFacts:
    """`key` depends on its ink alone. One that is not `used` did not fit its label."""

    key: str
    character: str
    used: bool


class OpenHand:
    """It never changes: each edit returns another. Its methods may be called from any thread."""

    def __init__(self, hand: Hand | None = None) -> None:
        self._hand, self._lock = hand or Hand(), threading.Lock()
        self._studied: Writer | None = None

    @classmethod
    def load(cls, path: PathName, progress: Progress = silent) -> "OpenHand":
        with reading():
            return cls(store.load_hand(as_paths(path)[0], progress))

    def save(self, path: PathName) -> None:
        with self._lock:
            store.save_hand(self._hand, Path(path))

    @cached_property
    def samples(self) -> list[SampleFacts]:
        return [
            SampleFacts(self.key(s), s.character, s.confirmed or not isinstance(found, Misfit))
            for s, found in self._hand.entries
        ]

    @staticmethod
    def key(sample: Sample) -> str:
        return hashlib.sha256(f"{sample.ink.shape}".encode() + sample.ink.tobytes()).hexdigest()[
            :20
        ]

    @property
    def can_write(self) -> bool:
        return bool(self._hand.examples)

    @property
    def manner(self) -> dict[str, float]:
        return asdict(self._hand.manner)

    @property
    def picks(self) -> str:
        return "".join(self._hand.picks)

    def __add__(self, other: "OpenHand") -> "OpenHand":
        return OpenHand(self._hand + other._hand)

    @classmethod
    def of(cls, samples: Sources) -> "OpenHand":
        """Unlike `learn`, it takes samples that teach nothing, such as a comma alone."""
        saved, found, unread = collect(paths := as_paths(samples), None, silent)
        if not (found or saved.entries):
            raise no_samples(paths, unread)
        return cls(saved + learn_hand(found))

    @classmethod
    def of_picture(
        cls,
        picture: PathName,
        character: str,
        edges: Sequence[int] | None = None,
        px_per_em: float | None = None,
    ) -> "OpenHand":
        """One confirmed sample: all of a picture, or what lies within edges, at that scale."""
        character, path = one_character(character), Path(picture)
        with tempfile.TemporaryDirectory() as folder, reading():
            if edges:
                left, top, right, bottom = edges
                image = Image.open(path)
                if not (0 <= left < right <= image.width and 0 <= top < bottom <= image.height):
                    raise HanmoError("That box lies off its page; draw it again.")
                image.crop((left, top, right, bottom)).save(path := Path(folder, "box.png"))
            sample = read_picture(path, character)
        if isinstance(sample, Skipped):
            raise HanmoError(f"That box {sample.reason}; draw it around one character.")
        return cls(
            learn_hand([replace(sample, px_per_em=px_per_em) if edges and px_per_em else sample])
        )

    def without(self, keys: Collection[str]) -> "OpenHand":
        pairs = zip(self._hand.entries, self.samples, strict=True)
        entries = tuple(entry for entry, facts in pairs if facts.key not in keys)
        same = len(entries) == len(self.samples)
        return self if same else OpenHand(replace(self._hand, entries=entries, notes=Notes()))

    def in_manner(self, **settings: float | None) -> "OpenHand":
        return self._with(replace(self._hand, manner=self._hand.manner.changed(**settings)))

    def picking(self, character: str, number: int | None) -> "OpenHand":
        """Keep one of `candidates`, counted from 1; or with None, forget the pick."""
        character = one_character(character)
        return self._with(
            picked(self._hand, character, number, lambda: self._writer.candidates(character, 0))
        )

    def swapping_in(self, own: "OpenHand") -> "OpenHand":
        """Make another's first sample its character's pick."""
        return self._with(swapped(self._hand, own._hand.entries[0][0], self._writer)[0])

    def picture(self, key: str) -> bytes:
        """A sample as a PNG."""
        for (sample, _), facts in zip(self._hand.entries, self.samples, strict=True):
            if facts.key == key:
                image, file = Image.fromarray(255 - sample.ink), io.BytesIO()
                image.thumbnail((160, 160))
                image.save(file, "PNG")
                return file.getvalue()
        raise HanmoError("That sample has been removed; reload the page.")

    def glyph(self, character: str) -> str | None:
        """As SVG, if it can be written."""
        writer = Composer(self._writer)
        return glyph_svg(writer.write(character)) if writer.can_write(character) else None

    def candidates(self, character: str) -> list[str]:
        """As SVG: the samples, and then the likeliest first."""
        writer = self._writer
        return [
            glyph_svg(writer.finished(g)) for g in writer.candidates(one_character(character), 0)
        ]

    @cached_property
    def repertoire(self) -> str:
        """The characters of its default font, the commonest first."""
        wanted = usual_set({*self._hand.written, *self._hand.picks})
        ordered = dict.fromkeys([*commonest(), *gb2312(), *sorted(wanted)])
        return "".join(c for c in ordered if c in wanted and not c.isspace()) + IN_A_FONT

    def most_useful(self, count: int, traditional: bool = False) -> str:
        """The characters to write next, in order."""
        from hanmo.samples.template.choose import most_useful

        simplified, others = scripts_of(self._hand.written)
        return most_useful(count, traditional or others > simplified, self._hand.written)

    def foresee(self) -> Iterator[str]:
        """Draw the commonest characters one by one, so that text will show at once."""
        for character in "，。" + self.repertoire[:FORESEEN]:
            if self._writer.can_write(character):
                self._writer.write(character)
                yield character

    def author(self, wishes: Wishes) -> Author:
        """For `write`."""
        if wishes.engine != "default" or wishes.reference:
            raise HanmoError("An open hand has the default engine and forms; save it for others.")
        writer = copy(self._writer)
        writer.manner = writer.manner.changed(**wishes.manner)
        return Author(writer, "", neatness=writer.manner.neatness, ready=True)

    @property
    def _writer(self) -> Writer:
        if self._studied is None:
            if not self.can_write:
                raise HanmoError(
                    "This hand has no Chinese character to learn from; write some first."
                )
            with self._lock:
                if self._studied is None:
                    writer = Writer(self._hand)
                    writer.memory = {}
                    self._studied = writer
        return self._studied

    def _with(self, hand: Hand) -> "OpenHand":
        """With the same samples, so that what was studied and drawn still holds."""
        other = OpenHand(hand)
        other._lock = self._lock  # they share their notes
        if self._studied:
            other._studied = writer = copy(self._studied)
            writer.manner, writer.picks = hand.manner, hand.picks
        return other
