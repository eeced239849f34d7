"""Start, watch, cancel and resume long work. What a killed studio left undone starts again."""

import json
import re
import shutil
import subprocess
import sys
import threading
from dataclasses import dataclass, field
from pathlib import Path

from hanmo import HanmoError, OpenHand
from hanmo.web import pages
from hanmo.web.shelf import SAVED, Desk, Gone, Json, Shelf, load_json, save_json
from hanmo.web.tasks import JOB, MASTER, TAKEN

AT_ONCE, MOST_WAITING, MOST_NOTES = 3, 20, 30
GROUP = None if sys.platform == "win32" else 0  # its own, so that Ctrl-C reaches only the studio
KEPT = ("read", "survey")  # of other kinds, only the latest result is


@dataclass(eq=False)
class Job:
    """`record` has its kind, options, the hand's stamp, and once it has ended a result or error."""

    desk: Desk
    folder: Path
    record: Json
    progress: list[object] | None = None
    process: "subprocess.Popen[str] | None" = None
    stopped: bool = False
    ended: threading.Event = field(default_factory=threading.Event)

    @property
    def running(self) -> bool:
        return not self.record.keys() & {"result", "error"}

    @property
    def files(self) -> list[str]:
        return sorted(path.name for path in self.folder.glob("out/*.*"))

    def shown(self) -> Json:
        told = {k: self.record.get(k) for k in ("kind", "stamp", "result", "error", "seen")}
        files = [] if self.running else self.files
        return told | {
            "id": self.folder.name,
            "running": self.running,
            "progress": self.progress,
            "files": files,
        }


class Jobs:
    def __init__(self, shelf: Shelf) -> None:
        self.shelf, self._all = shelf, dict[str, Job]()
        self._turns = threading.Semaphore(AT_ONCE)
        for desk in shelf.desks.values():
            for folder in sorted(desk.folder.glob("jobs/*")):
                if not (folder / JOB).exists():  # an upload that was never finished
                    shutil.rmtree(folder, ignore_errors=True)
                    continue
                try:
                    self._begin(Job(desk, folder, load_json(folder / JOB)))
                except HanmoError as error:
                    shelf.problems.append(str(error))
            self.sweep(desk)

    def of(self, desk: Desk) -> list[Job]:
        return [job for _, job in sorted(self._all.copy().items()) if job.desk is desk]

    def get(self, desk: Desk, key: str) -> Job:
        if key not in self._all or self._all[key].desk is not desk:
            raise Gone("That result has been replaced or removed.")
        return self._all[key]

    def start(
        self, desk: Desk, folder: Path, kind: str, options: Json, master: Desk | None
    ) -> None:
        """It works on copies of the hands as they are now."""
        if sum(job.running for job in self.of(desk)) >= MOST_WAITING:
            raise HanmoError(f"{MOST_WAITING} jobs are waiting already; let some finish.")
        with desk.lock:
            if folder.name in self._all:
                raise HanmoError("That job has been started already.")
            (folder / "in").mkdir(parents=True, exist_ok=True)
            if kind not in ("read", "tutor", "score"):
                shutil.copyfile(desk.folder / SAVED, folder / SAVED)
            if master:
                shutil.copyfile(master.folder / SAVED, folder / MASTER)
            record = {"kind": kind, "options": options, "stamp": desk.record["stamp"]}
            save_json(folder / JOB, record)
            self._begin(Job(desk, folder, record))

    def dismiss(self, job: Job) -> None:
        """Cancel it if it runs, and delete it unless a page still needs its files."""
        self._stop(job)
        with job.desk.lock:
            if job.folder.name in pages.jobs_needed(job.desk.record):
                job.record = {"result": {}} | job.record | {"seen": True}
                save_json(job.folder / JOB, job.record)
            else:
                self._all.pop(job.folder.name, None)
                (job.folder / JOB).unlink(missing_ok=True)
                shutil.rmtree(job.folder, ignore_errors=True)

    def sweep(self, desk: Desk) -> None:
        """Delete what was read and is on no page, unless there is still something to say of it."""
        needed = pages.jobs_needed(desk.record)
        for job in self.of(desk):
            quiet = job.record["kind"] == "read" and job.record.get("result", {}).get("notes") == []
            if (quiet or job.record.get("seen")) and job.folder.name not in needed:
                self.dismiss(job)

    def stop(self, desk: Desk | None = None) -> None:
        """Leave them to be resumed."""
        for job in self.of(desk) if desk else list(self._all.values()):
            self._stop(job)

    def _begin(self, job: Job) -> None:
        self._all[job.folder.name] = job
        if job.running:
            threading.Thread(target=self._run, args=(job,), daemon=True).start()

    def _stop(self, job: Job) -> None:
        with job.desk.lock:
            job.stopped, process = True, job.process
        if process and process.stdin:
            process.stdin.close()
            job.ended.wait(10)

    def _run(self, job: Job) -> None:
        with self._turns:
            outcome = self._watch(job)
        job.ended.set()
        with job.desk.lock:
            if job.stopped:
                return
            try:
                if "result" in outcome:
                    self._take(job, outcome["result"])
            except HanmoError as error:
                outcome = {"error": str(error)}
            if notes := outcome.get("result", {}).get("notes"):
                outcome["result"]["notes"] = [_plain(note, job) for note in notes[:MOST_NOTES]]
            if "error" in outcome:
                outcome["error"] = _plain(outcome["error"], job)
            job.record = job.record | outcome
            save_json(job.folder / JOB, job.record)
        for name in (SAVED, MASTER, TAKEN):
            (job.folder / name).unlink(missing_ok=True)
        kind = job.record["kind"]
        for old in self.of(job.desk) if kind not in KEPT and "result" in outcome else ():
            if old.record["kind"] == kind and not old.running and old.folder < job.folder:
                self.dismiss(old)

    def _watch(self, job: Job) -> Json:
        outcome = {"error": "The work stopped without a result; try it again."}
        with job.desk.lock:
            if job.stopped:
                return outcome
            command = [sys.executable, "-P", "-m", "hanmo.web.tasks", str(job.folder)]
            pipe = subprocess.PIPE
            job.process = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, text=True, process_group=GROUP
            )
        with job.process as process:
            for message in map(json.loads, process.stdout or ()):
                job.progress = message.pop("progress", job.progress)
                if message:
                    outcome = message
                    break
            process.wait()
        return outcome

    def _take(self, job: Job, result: Json) -> None:
        """Doing this twice is harmless, as a killed studio may."""
        if job.record["kind"] == "read":
            found = OpenHand.load(job.folder / TAKEN)
            with job.desk.editing() as edit:
                replaced = job.record["options"]["page"]
                result["pages"] = pages.take(
                    edit, found, result["pages"], job.folder.name, replaced
                )
        elif job.record["kind"] == "beautify" and job.folder.name not in self.shelf.desks:
            tidier = OpenHand.load(job.folder / "out/tidier.hanmo")
            self.shelf.add(job.record["options"]["name"], tidier, job.folder.name)


def _plain(message: str, job: Job) -> str:
    """Name files as their owner does."""
    message = message.replace(str(job.folder / SAVED), job.desk.record["name"])
    return re.sub(re.escape(str(job.folder)) + r"[/\\](in[/\\]|out[/\\])?", "", message)
