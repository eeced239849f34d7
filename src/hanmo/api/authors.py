"""What writes for a font or a page: an imitated hand, a trained run, or a font's own glyphs."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from hanmo.api.hands import PathName, gather
from hanmo.core.data import Engine, Glyph, Skipped
from hanmo.core.errors import HanmoError
from hanmo.core.progress import Progress, one_step
from hanmo.core.workers import spread
from hanmo.gan.run import Run, is_run, open_run
from hanmo.hand.hand import Hand
from hanmo.hand.manner import Manner
from hanmo.hand.repertoire import Repertoire
from hanmo.hand.writer import METHODS, Writer
from hanmo.script.charsets import scripts_of
from hanmo.script.standard import CREDIT, RARE_CREDIT

MOST_VARIANTS = 8
PUNCTUATION_STYLES = ("mainland", "taiwan")


@dataclass(frozen=True, slots=True)
class Wishes:
    """The options that `font` and `write` share, checked."""

    text: str | None
    engine: str
    seed: int
    variants: int | None
    reference: PathName | None
    punctuation: str | None
    manner: dict[str, float | None]
    target: str | None
    device: str | None

    def __post_init__(self) -> None:
        if self.engine not in METHODS:
            raise HanmoError(
                f"There is no engine called {self.engine}; choose {' or '.join(METHODS)}."
            )
        require_seed(self.seed)
        if self.variants is not None and not 1 <= self.variants <= MOST_VARIANTS:
            raise HanmoError(
                f"A character cannot have {self.variants} variants; choose 1 to {MOST_VARIANTS}."
            )
        if self.punctuation not in (None, *PUNCTUATION_STYLES):
            raise HanmoError(
                f"There is no punctuation called {self.punctuation}; "
                f"choose {' or '.join(PUNCTUATION_STYLES)}."
            )
        Manner().changed(**self.manner)

    def run_among(self, sources: Sequence[Path]) -> Run | None:
        """The training run that is to write, if one is given and these options suit it."""
        run = open_run(sources[0]) if len(sources) == 1 and is_run(sources[0]) else None
        others = self.text, self.reference, *self.manner.values()
        if run and (self.engine != "default" or (self.variants or 1) > 1 or set(others) != {None}):
            raise HanmoError(
                f"{run.path} draws one way only; leave out --engine, --variants, --text, "
                "--reference, --weight, --slant and --neatness."
            )
        if not run and (self.target or self.device):
            raise HanmoError("--target and --device are for a training run; leave them out.")
        return run

    def centred(self, characters: Collection[str]) -> bool:
        """Whether stops go where Taiwan puts them: by default, among traditional forms alone."""
        if self.punctuation:
            return self.punctuation == "taiwan"
        simplified, traditional = scripts_of(characters)
        return traditional > 10 * simplified

    def repertoire(self, wanted: Collection[str], progress: Progress) -> Repertoire:
        if self.reference is None:
            return Repertoire()
        from hanmo.api.reference import extracted  # it loads what only a reference needs

        return Repertoire(extracted(Path(self.reference), wanted, progress))

    def writer(self, hand: Hand, repertoire: Repertoire, progress: Progress) -> Writer:
        hand = replace(hand, manner=hand.manner.changed(**self.manner))
        with one_step("Studying", progress):
            return Writer(hand, self.engine, repertoire)

    def credit(self, repertoire: Repertoire, wanted: Collection[str]) -> str:
        """The reference data that these characters are drawn from."""
        parts = [CREDIT, *[RARE_CREDIT] * any(map(repertoire.is_rare, wanted))]
        if repertoire.reference and self.reference:
            face = Path(self.reference).stem.encode(errors="replace").decode()
            parts.append(f"Standard forms also from the skeletons of {face}.")
        return " ".join(parts)


@dataclass(frozen=True, slots=True)
class Author:
    """An engine, how many samples it has of each character, and those that were left out."""

    engine: Engine
    credit: str
    written: dict[str, int] = field(default_factory=dict)
    skipped: tuple[Skipped, ...] = ()
    neatness: float = 0
    ready: bool = False  # whether its glyphs need only be looked up


def require_seed(seed: int) -> None:
    if seed < 0:
        raise HanmoError(f"The seed cannot be {seed}; choose a whole number from 0 up.")


def imitator(
    sources: list[Path], wanted: Callable[[Hand], set[str]], wishes: Wishes, progress: Progress
) -> tuple[Author, set[str]]:
    """The author, and the characters that are wanted of their hand."""
    hand, skipped = gather(sources, wishes.text, progress)
    characters = wanted(hand)
    repertoire = wishes.repertoire(characters, progress)
    writer = wishes.writer(hand, repertoire, progress)
    written = {character: len(samples) for character, samples in writer.written.items()}
    credit = wishes.credit(repertoire, characters)
    return Author(writer, credit, written, skipped, writer.manner.neatness), characters


def generator(run: Run, wanted: set[str], wishes: Wishes, progress: Progress) -> Author:
    from hanmo.api.runs import traced

    engine = traced(run, wanted, wishes.target, wishes.device, progress)
    return Author(engine, f"Drawn by {run.settings.description}.")


def write_all(
    engine: Engine,
    forms: Sequence[tuple[str, int]],
    seed: int,
    progress: Progress,
) -> list[Glyph]:
    """A glyph for each character and variant."""
    return spread(partial(_write, engine, seed), forms, "Writing", progress, seconds_each=0.015)


def _write(engine: Engine, seed: int, form: tuple[str, int]) -> Glyph:
    return engine.write(*form, seed)
