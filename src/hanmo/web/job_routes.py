"""Take files in, run long work on them, and hand results out."""

import re
import shutil
import unicodedata
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse
from starlette.concurrency import run_in_threadpool

from hanmo import HanmoError
from hanmo.core.files import replacing, writing
from hanmo.web import pages
from hanmo.web.forms import Key, Read, Score, Work
from hanmo.web.jobs import Jobs
from hanmo.web.shelf import Gone, Json, Shelf, new_id
from hanmo.web.tasks import JOB

MOST_FILE_MB, MOST_FILES = 200, 1000


def job_routes(shelf: Shelf, jobs: Jobs) -> APIRouter:
    routes = APIRouter(prefix="/api/hands/{hand}/jobs")

    def unstarted(hand: str, job: str) -> Path:
        folder = shelf[hand].folder / "jobs" / job
        if not folder.is_dir() or (folder / JOB).exists():
            raise Gone("That upload has been cancelled; give the files again.")
        return folder

    @routes.post("")
    def create(hand: Key) -> Json:
        folder = shelf[hand].folder / "jobs" / new_id()
        with writing(folder):
            (folder / "in").mkdir(parents=True)
        return {"id": folder.name, "most_mb": MOST_FILE_MB, "most_files": MOST_FILES}

    @routes.put("/{job}/upload")
    async def upload(hand: Key, job: Key, name: str, request: Request) -> None:
        path = _place(unstarted(hand, job) / "in", name)
        too_large = HanmoError(f"{path.name} is over {MOST_FILE_MB} MB; give a smaller file.")
        if int(request.headers.get("content-length", 0)) > MOST_FILE_MB * 2**20:
            raise too_large
        with replacing(path) as draft, draft.open("wb") as file:
            async for chunk in request.stream():
                await run_in_threadpool(file.write, chunk)
                if file.tell() > MOST_FILE_MB * 2**20:
                    raise too_large

    @routes.put("/{job}")
    def start(hand: Key, job: Key, form: Work) -> None:
        desk, folder = shelf[hand], unstarted(hand, job)
        options = form.model_dump(exclude={"kind"})
        master = options.pop("master", None)
        if isinstance(form, Read):
            options = {"page": form.page, "review": {"text": form.text}}
            if form.page:
                page = pages.page_of(desk.record, form.page)
                options["review"]["index"] = page["index"]
                with writing(folder):
                    shutil.copy(desk.folder / page["source"], folder / "in")
        elif isinstance(form, Score):
            options["key"] = jobs.get(desk, form.survey).record.get("result", {}).get("key", "")
        elif form.kind == "font":
            options["name"] = desk.record["name"]
        with writing(folder):
            jobs.start(desk, folder, form.kind, options, shelf[master] if master else None)

    @routes.delete("/{job}")
    def dismiss(hand: Key, job: Key) -> None:
        folder = shelf[hand].folder / "jobs" / job
        if (folder / JOB).exists():
            jobs.dismiss(jobs.get(shelf[hand], job))
        else:
            shutil.rmtree(folder, ignore_errors=True)

    @routes.get("/{job}/files/{name}")
    def result(hand: Key, job: Key, name: str) -> Response:
        found = jobs.get(shelf[hand], job)
        if found.running or name not in found.files:
            raise Gone("That result has been replaced or removed.")
        return FileResponse(
            found.folder / "out" / name, headers={"Content-Disposition": "attachment"}
        )

    return routes


def _place(folder: Path, name: str) -> Path:
    """A file's name is its label, so it is kept as far as every system allows."""
    plain = re.sub(r'[\0-\x1f\x7f/\\:*?"<>|]', "_", unicodedata.normalize("NFC", name)).strip(". ")
    stem, suffix = Path(plain or "file").stem[:50], Path(plain).suffix[:10]
    if re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", stem.partition(".")[0], re.IGNORECASE):
        stem = f"_{stem}"
    taken = {path.name.casefold() for path in folder.iterdir()}
    if len(taken) >= MOST_FILES:
        raise HanmoError(f"That is over {MOST_FILES:,} files; give them as one zip.")
    names = (f"{stem}{f'-{n}' * (n > 1)}{suffix}" for n in range(1, MOST_FILES + 2))
    return folder / next(name for name in names if name.casefold() not in taken)
