"""A sheet to print and fill in."""

import math
from dataclasses import dataclass
from pathlib import Path

from hanmo.api.hands import PathName, Sources, as_paths, gather, require_apart
from hanmo.core.errors import HanmoError
from hanmo.core.files import replacing, require_writable
from hanmo.core.progress import Progress, one_step, silent
from hanmo.script.marks import DIGITS, LATIN, PUNCTUATION


@dataclass(frozen=True, slots=True)
class TemplateReport:
    """Where a template was saved, what it asks for in order, and how many pages it has."""

    path: Path
    characters: str
    pages: int


def template(
    output: PathName,
    *,
    count: int = 24,
    hand: Sources | None = None,
    traditional: bool = False,
    brush: bool = False,
    punctuation: bool = False,
    digits: bool = False,
    latin: bool = False,
    paper: str = "a4",
    progress: Progress = silent,
) -> TemplateReport:
    """Make a PDF that asks for the most useful characters, or for those that `hand` lacks most.

    The arguments are those of `hanmo template`. A mistake in them raises `HanmoError`.
    """
    from hanmo.samples.template.choose import most_useful, repertoire
    from hanmo.samples.template.pdf import PAPERS, save_templates
    from hanmo.samples.template.sheet import GRIDS, Sheet

    path, sources = Path(output), as_paths(hand) if hand else []
    marks = PUNCTUATION * punctuation + DIGITS * digits + LATIN * latin
    least, most = 0 if marks else 1, len(repertoire(traditional))
    if path.suffix.lower() != ".pdf":
        raise HanmoError(f"{path} is not a name for a template; end it in .pdf.")
    if paper.lower() not in PAPERS:
        raise HanmoError(f"There is no paper called {paper}; choose {' or '.join(PAPERS)}.")
    if not least <= count <= most:
        raise HanmoError(
            f"A template cannot ask for {count:,} characters; choose {least} to {most:,}."
        )
    require_apart(path, sources)
    require_writable(path)

    written = gather(sources, None, progress)[0].written if sources else {}
    with one_step("Choosing", progress):
        characters = most_useful(count, traditional, written)
    characters += "".join(mark for mark in marks if mark not in written)
    if not characters:
        raise HanmoError(f"{sources[0]} has all of these already; ask for others, or omit --hand.")
    tool = "brush" if brush else "pen"
    each = math.ceil(len(characters) / math.ceil(len(characters) / GRIDS[tool].most))
    each = math.ceil(each / GRIDS[tool].columns) * GRIDS[tool].columns
    sheets = [Sheet(tool, characters[n : n + each]) for n in range(0, len(characters), each)]
    with replacing(path) as draft:
        save_templates(sheets, paper.lower(), draft, progress)
    return TemplateReport(path, characters, len(sheets))
