"""Draw characters with a trained run."""

from collections.abc import Sequence

from hanmo.core.data import Array, Squares
from hanmo.core.errors import HanmoError
from hanmo.core.extras import needing
from hanmo.core.progress import Progress
from hanmo.gan.engine import Traced
from hanmo.gan.run import SOURCE_FONT, Run
from hanmo.samples.font_file import FontFile
from hanmo.script.charsets import SPACES, gb2312, is_chinese


def trained_characters(run: Run) -> set[str]:
    """A run's default set: its source's characters, and GB2312 if they are Chinese."""
    known = {key for key in run.fonts()[0].keys if len(key) == 1}
    if not known:
        raise HanmoError(
            f"The source of {run.path} names no characters, so it cannot make a font; "
            "train from a font, or from pictures named like 永.png."
        )
    return known.union(SPACES, gb2312() if any(map(is_chinese, known)) else "")


def traced(
    run: Run, wanted: set[str], target: str | None, device: str | None, progress: Progress
) -> Traced:
    """Those of the characters that the run's source has, whether or not it trained on them."""
    source, *targets = run.fonts()
    style = choose_target(run, targets, target)
    if (run.path / SOURCE_FONT).exists():
        source = FontFile(run.path / SOURCE_FONT).squares(wanted, run.settings.size, progress)
    characters = sorted(wanted.intersection(source.keys))
    return Traced(characters, draw(run, source.of(characters), style, None, device, progress))


def draw(
    run: Run,
    source: Array,
    target: Squares,
    step: int | None,
    device: str | None,
    progress: Progress,
) -> Array:
    with needing("train"):
        from hanmo.gan.devices import find_device
        from hanmo.gan.drawing import drawer_of
    drawer = drawer_of(run, find_device(device), step)
    return drawer.draw(source, target.only(run.split().train).pixels, progress)


def choose_target(run: Run, targets: Sequence[Squares], name: str | None) -> Squares:
    found = [target for target in targets if name in (None, target.name)]
    if len(found) != 1:
        names = ", ".join(target.name for target in targets)
        raise HanmoError(f"{run.path} learned {names}; choose one with --target.")
    return found[0]
