"""Long work, which runs in a process of its own: `python -m hanmo.web.tasks FOLDER`.

A job's folder holds `job.json`, the files that were given in `in`, and copies of the hands that it
needs. Results go in `out`. Each line of stdout is JSON: progress, and then a result or an error.
"""

import _thread
import json
import os
import shutil
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path

import hanmo
from hanmo.web.shelf import SAVED, Json, load_json

JOB, MASTER, TAKEN = "job.json", "master.hanmo", "taken.hanmo"
QUIET_SECONDS = 0.2


@dataclass
class Task:
    folder: Path
    options: Json
    _told: float = 0

    @property
    def hand(self) -> Path:
        return self.folder / SAVED

    @property
    def master(self) -> Path | None:
        return self.folder / MASTER if (self.folder / MASTER).exists() else None

    @property
    def given(self) -> list[Path]:
        return sorted((self.folder / "in").iterdir())

    @property
    def wording(self) -> str | None:
        """As a file, so that the words are never taken for a file's name."""
        if not self.options.get("text", "").strip():
            return None
        (self.folder / "wording.txt").write_text(self.options["text"], "utf-8", "replace")
        return str(self.folder / "wording.txt")

    def out(self, name: str) -> Path:
        return self.folder / "out" / name

    def progress(self, stage: str, done: int, total: int) -> None:
        if total and (not done or time.monotonic() > self._told + QUIET_SECONDS):
            self._told = time.monotonic()
            _tell(progress=[stage, done, total])

    def read(self) -> Json:
        (pages := self.out("pages")).mkdir()
        found = hanmo.review(self.given, pages, progress=self.progress, **self.options["review"])
        found.hand.save(self.folder / TAKEN)
        root = self.folder.parent.parent
        records = [
            {
                "source": page.source.relative_to(root).as_posix(),
                "index": page.index,
                "picture": page.picture.relative_to(root).as_posix(),
                "size": page.size,
                "corner": page.corner,
                "px_per_em": page.px_per_em,
                "problem": page.problem,
                "text": self.options["review"]["text"],
                "boxes": {
                    f"{self.folder.name}-{nth}": {
                        "character": box.character,
                        "edges": box.edges,
                        "fault": box.fault,
                        "picture": box.picture.relative_to(root).as_posix(),
                        "sample": None if box.fault else found.hand.key(box.sample),
                        "mended": 0,
                    }
                    for nth, box in enumerate(page.boxes)
                },
            }
            for page in found.pages
        ]
        notes = [*found.errors, *(f"{skipped}." for skipped in found.skipped)]
        return {"pages": records, "taken": len(found.hand.samples), "notes": notes}

    def template(self) -> Json:
        hand = self.hand if hanmo.OpenHand.load(self.hand).can_write else None
        hanmo.template(self.out("template.pdf"), hand=hand, progress=self.progress, **self.options)
        return {}

    def font(self) -> Json:
        options = dict(self.options)
        output = self.out(f"font.{options.pop('format')}")
        report = hanmo.font(self.hand, output, progress=self.progress, **options)
        doubtful = "".join(dict.fromkeys([*report.faulty, *report.retreated]))
        return {"doubtful": doubtful, "count": len(report.written + report.generated)}

    def page(self) -> Json:
        options = dict(self.options)
        kind, _, way = options.pop("format").partition("-")
        options |= {"plotter": way == "plotter", "animate": way == "animated"}
        report = hanmo.write(
            self.hand, output=self.out(f"page.{kind}"), progress=self.progress, **options
        )
        return {"missing": report.missing}

    def survey(self) -> Json:
        report = hanmo.survey(self.hand, self.out("survey.html"), progress=self.progress)
        return {"shown": report.shown, "judged": report.judged, "key": report.key.name}

    def score(self) -> Json:
        key = self.folder.parent / self.options["survey"] / "out" / self.options["key"]
        scores = hanmo.score_survey(key, self.given, self.out("scores.png"), progress=self.progress)
        told = {
            name: getattr(scores, name) for name in ("accuracy", "interval", "people", "characters")
        }
        return told | {"notes": [f"{skipped}." for skipped in scores.skipped]}

    def verify(self) -> Json:
        found = hanmo.verify(self.hand, self.given, text=self.wording, progress=self.progress)
        evidence = [*map(asdict, found.evidence)]
        return {"probability": found.probability, "count": found.characters, "evidence": evidence}

    def tutor(self) -> Json:
        sheet = self.out("lesson.png")
        report = hanmo.tutor(
            self.given, sheet, master=self.master, text=self.wording, progress=self.progress
        )
        lessons = [
            {"character": x.character, "score": x.score, "advice": [*map(asdict, x.advice)]}
            for x in report.lessons
        ]
        return {"lessons": lessons, "notes": [f"{skipped}." for skipped in report.skipped]}

    def beautify(self) -> Json:
        output, amount = self.out("tidier.hanmo"), self.options["amount"]
        hanmo.beautify(self.hand, output, master=self.master, amount=amount, progress=self.progress)
        return {}


def _tell(**message: object) -> None:
    print(json.dumps(message), flush=True)


def _stop_with_the_studio() -> None:
    """The studio closes stdin to cancel, and so does its death."""
    os.read(sys.stdin.fileno(), 1)
    _thread.interrupt_main()
    time.sleep(3)
    os._exit(1)


def main(folder: Path) -> None:
    threading.Thread(target=_stop_with_the_studio, daemon=True).start()
    job = load_json(folder / JOB)
    if job["kind"] != "read" and sys.platform != "win32":
        os.nice(19)  # previews come first
    shutil.rmtree(folder / "out", ignore_errors=True)
    (folder / "out").mkdir()
    work: Callable[[], Json] = getattr(Task(folder, job["options"]), job["kind"])
    try:
        _tell(result=work())
    except hanmo.HanmoError as error:
        _tell(error=str(error))
    except KeyboardInterrupt:
        pass


if __name__ == "__main__":
    main(Path(sys.argv[1]))
