"""The pages in a hand's record, and the boxes on them. A box names its sample, if it has one."""

from collections.abc import Sequence
from operator import add
from pathlib import Path, PurePosixPath

from hanmo import OpenHand
from hanmo.web.shelf import Edit, Gone, Json, Stale


def page_of(record: Json, key: str) -> Json:
    if key not in record["pages"]:
        raise Gone("That page has been removed.")
    page: Json = record["pages"][key]
    return page


def take(
    edit: Edit, found: OpenHand, pages: list[Json], job: str, replaced: str | None
) -> list[str]:
    """Add what was read, and return the pages' keys. A page read again keeps its mended boxes."""
    if replaced is None:
        keys = [f"{job}-{nth}" for nth in range(len(pages))]
        edit.record["pages"] |= zip(keys, pages, strict=True)
        edit.hand += found
        return keys
    old = page_of(edit.record, replaced)
    for page in pages:
        if page["problem"]:
            old |= {"problem": page["problem"], "text": page["text"]}
            continue
        mended = {key: box for key, box in old["boxes"].items() if box["mended"]}
        kept = _carried(mended, old["corner"], page) if old["corner"] else {}
        covered = [
            key
            for key, box in page["boxes"].items()
            if any(_overlap(box["edges"], other["edges"]) for other in kept.values())
        ]
        unwanted = {page["boxes"].pop(key)["sample"] for key in covered}
        earlier = {box["sample"] for key, box in old["boxes"].items() if key not in mended}
        edit.hand = edit.hand.without(earlier) + found.without(unwanted)
        edit.record["pages"][replaced] = page | {"boxes": page["boxes"] | kept}
    return [replaced]


def mend(
    edit: Edit, folder: Path, page: Json, key: str, seen: int, character: str, edges: Sequence[int]
) -> None:
    """Confirm a box, new or old, as this character. `seen` is how often it had been mended."""
    box = _box(page, key, seen)
    if box.get("picture") and list(edges) == list(box["edges"]):
        sample = OpenHand.of_picture(folder / box["picture"], character)
    else:
        sample = OpenHand.of_picture(folder / page["picture"], character, edges, page["px_per_em"])
        box["picture"] = None
    edit.hand = edit.hand.without({box.get("sample", "")}) + sample
    (facts,) = sample.samples
    changes = {"character": facts.character, "edges": list(edges), "sample": facts.key}
    page["boxes"][key] = box | changes | {"fault": "", "mended": seen + 1, "deleted": False}


def delete(edit: Edit, page: Json, key: str, seen: int) -> None:
    """It is remembered, so that reading the page again does not bring it back."""
    box = _box(page, key, seen)
    edit.hand = edit.hand.without({box.get("sample", "")})
    box |= {"sample": None, "mended": seen + 1, "deleted": True}


def remove(edit: Edit, key: str) -> None:
    boxes = page_of(edit.record, key)["boxes"].values()
    del edit.record["pages"][key]
    elsewhere = {
        b["sample"] for page in edit.record["pages"].values() for b in page["boxes"].values()
    }
    edit.hand = edit.hand.without({box["sample"] for box in boxes} - elsewhere)


def jobs_needed(record: Json) -> set[str]:
    """Those in whose folders the pages' files lie."""
    pages = record["pages"].values()
    files = [page[key] for page in pages for key in ("source", "picture")]
    files += [box["picture"] for page in pages for box in page["boxes"].values()]
    return {PurePosixPath(file).parts[1] for file in files if file}


def _carried(boxes: Json, corner: Sequence[int], page: Json) -> Json:
    """Boxes from another cut of the same page, as far as they lie on this one."""
    shift = [then - now for then, now in zip(corner, page["corner"], strict=True)] * 2
    moved = {key: box | {"edges": [*map(add, box["edges"], shift)]} for key, box in boxes.items()}
    return {key: box for key, box in moved.items() if _overlap(box["edges"], (0, 0, *page["size"]))}


def _box(page: Json, key: str, seen: int) -> Json:
    box: Json = page["boxes"].get(key, {"mended": 0})
    if box["mended"] != seen:
        raise Stale
    return box


def _overlap(a: Sequence[int], b: Sequence[int]) -> bool:
    """Whether either holds the other's middle."""
    return any(
        p[0] < (q[0] + q[2]) / 2 < p[2] and p[1] < (q[1] + q[3]) / 2 < p[3]
        for p, q in ((a, b), (b, a))
    )
