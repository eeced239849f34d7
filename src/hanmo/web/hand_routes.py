"""Keep hands, and change their samples, pages, manner and picks."""

import json
import tempfile
from dataclasses import asdict
from pathlib import Path, PurePosixPath

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse

from hanmo import OpenHand
from hanmo.web import pages
from hanmo.web.foresight import Foresight
from hanmo.web.forms import Key, Mending, Naming, Picking, Setting, Written
from hanmo.web.jobs import Jobs
from hanmo.web.shelf import SAVED, Json, Shelf, Stale

MOST_LISTED = 600  # of a hand's samples, the latest
FORESEEN_FROM = 20  # samples; with fewer, more are surely coming
LASTING = {"Cache-Control": "private, max-age=3600"}


def hand_routes(shelf: Shelf, jobs: Jobs, foresight: Foresight) -> APIRouter:
    routes = APIRouter(prefix="/api/hands")

    @routes.get("")
    def listing() -> Json:
        hands = [{"id": key, "name": d.record["name"]} for key, d in shelf.desks.copy().items()]
        return {"hands": hands, "problems": shelf.problems}

    @routes.post("")
    def create(form: Naming) -> Json:
        return {"id": shelf.add(form.name, OpenHand())}

    @routes.get("/{hand}")
    def state(hand: Key) -> Json:
        desk = shelf[hand]
        work = [job.shown() for job in jobs.of(desk)]  # first, so that what they added is here
        record, held = desk.record, desk.hand
        if len(held.samples) >= FORESEEN_FROM:
            foresight.meet(held)
        shown = {
            key: page | {"name": PurePosixPath(page["source"]).name}
            for key, page in record["pages"].items()
        }
        boxed = {box["sample"] for page in shown.values() for box in page["boxes"].values()}
        return record | {
            "dropped": sorted(boxed - {None, *(sample.key for sample in held.samples)}),
            "id": hand,
            "pages": shown,
            "samples": [*map(asdict, held.samples[-MOST_LISTED:])],
            "count": sum(sample.used for sample in held.samples),
            "ready": held.can_write,
            "manner": held.manner,
            "picks": held.picks,
            "jobs": work,
        }

    @routes.delete("/{hand}")
    def delete(hand: Key) -> None:
        jobs.stop(shelf[hand])
        shelf.remove(hand)

    @routes.get("/{hand}/export")
    def export(hand: Key) -> Response:
        data = (shelf[hand].folder / SAVED).read_bytes()
        return Response(
            data, 200, {"Content-Disposition": "attachment"}, "application/octet-stream"
        )

    @routes.put("/{hand}/name")
    def rename(hand: Key, form: Naming) -> None:
        with shelf[hand].editing() as edit:
            if edit.record["name"] != form.seen:
                raise Stale
            edit.record["name"] = form.name

    @routes.put("/{hand}/manner")
    def adjust(hand: Key, form: Setting) -> None:
        with shelf[hand].editing() as edit:
            if edit.hand.manner[form.setting] != form.seen:
                raise Stale
            edit.hand = edit.hand.in_manner(**{form.setting: form.value})

    @routes.put("/{hand}/pick")
    def pick(hand: Key, form: Picking) -> None:
        with shelf[hand].editing() as edit:
            if edit.record["stamp"] != form.stamp:  # its candidates may be others by now
                raise Stale
            edit.hand = edit.hand.picking(form.character, form.number)

    @routes.post("/{hand}/samples")
    def add(hand: Key, form: Written) -> None:
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "drawing.pad")).write_text(json.dumps(form.pad), "utf-8")
            written = OpenHand.of(path)
        with shelf[hand].editing() as edit:
            edit.hand = edit.hand.swapping_in(written) if form.swap else edit.hand + written

    @routes.get("/{hand}/samples/{sample}")
    def picture(hand: Key, sample: Key) -> Response:
        return Response(shelf[hand].hand.picture(sample), 200, LASTING, "image/png")

    @routes.delete("/{hand}/samples/{sample}")
    def drop(hand: Key, sample: Key) -> None:
        with shelf[hand].editing() as edit:
            edit.hand = edit.hand.without({sample})

    @routes.get("/{hand}/pages/{page}")
    def photo(hand: Key, page: Key) -> Response:
        desk = shelf[hand]
        return FileResponse(desk.folder / pages.page_of(desk.record, page)["picture"])

    @routes.delete("/{hand}/pages/{page}")
    def remove(hand: Key, page: Key) -> None:
        with shelf[hand].editing() as edit:
            pages.remove(edit, page)
        jobs.sweep(shelf[hand])

    @routes.put("/{hand}/pages/{page}/{box}")
    def mend(hand: Key, page: Key, box: Key, form: Mending) -> None:
        desk = shelf[hand]
        with desk.editing() as edit:
            own = pages.page_of(edit.record, page)
            pages.mend(edit, desk.folder, own, box, form.seen, form.character, form.edges)

    @routes.delete("/{hand}/pages/{page}/{box}")
    def erase(hand: Key, page: Key, box: Key, seen: int) -> None:
        with shelf[hand].editing() as edit:
            pages.delete(edit, pages.page_of(edit.record, page), box, seen)

    return routes
