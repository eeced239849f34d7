"""A survey's key and its judges' answers, as JSON files. docs/judging.md describes them."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hanmo.core.errors import HanmoError
from hanmo.core.files import read_text, reading

KEY, ANSWERS, VERSION = "hanmo-survey-key", "hanmo-survey-answers", 1
KINDS = ("genuine", "imitation")
MOST_BYTES, LONGEST_NAME = 100_000, 80
WANTED = {
    KEY: "a survey's key; give the -key.json file that was made with the page",
    ANSWERS: "a judge's answers; give the file just as the survey's page saved it",
}


@dataclass(frozen=True, slots=True)
class Key:
    """The page's name, and the characters that it asks about, in order."""

    survey: str
    characters: str
    imitated: tuple[bool, ...]

    def as_json(self) -> str:
        questions = [
            {"character": character, "kind": KINDS[imitated]}
            for character, imitated in zip(self.characters, self.imitated, strict=True)
        ]
        record = {"format": KEY, "version": VERSION, "survey": self.survey, "questions": questions}
        return json.dumps(record, ensure_ascii=False, indent=1)


@dataclass(frozen=True, slots=True)
class Answers:
    """`sitting` is the page's random name for one pass through it."""

    judge: str
    sitting: str
    imitated: tuple[bool, ...]


def read_key(path: Path) -> Key:
    record = _record(path, KEY)
    try:
        characters = "".join(question["character"] for question in record["questions"])
        imitated = tuple(bool(KINDS.index(question["kind"])) for question in record["questions"])
    except (KeyError, TypeError, ValueError) as error:
        raise _not(path, KEY) from error
    distinct = len(set(characters)) == len(characters) == len(imitated)
    if not distinct or min(map(imitated.count, (True, False))) < 2:
        raise _not(path, KEY)
    return Key(record["survey"], characters, imitated)


def read_answers(path: Path, key: Key) -> Answers:
    record = _record(path, ANSWERS)
    if record["survey"] != key.survey:
        raise HanmoError(f"{path} answers another survey; leave it out, or give that one's key.")
    given, judge = record.get("answers"), record.get("judge") or ""
    if not isinstance(given, list) or not isinstance(judge, str):
        raise _not(path, ANSWERS)
    if len(given) != len(key.imitated):
        raise HanmoError(
            f"{path} has {len(given)} answers to {len(key.imitated)} questions; "
            "ask its judge to save it again."
        )
    for number, answer in enumerate(given, 1):
        if answer not in KINDS:
            raise HanmoError(
                f"Answer {number} in {path} is neither {' nor '.join(KINDS)}; "
                "ask its judge to save it again."
            )
    name = " ".join(judge.split())[:LONGEST_NAME].encode(errors="replace").decode()
    return Answers(name, str(record.get("sitting")), tuple(kind == KINDS[1] for kind in given))


def _record(path: Path, kind: str) -> dict[str, Any]:
    with reading():
        if path.stat().st_size > MOST_BYTES:
            raise HanmoError(f"{path} is over {MOST_BYTES // 1000} kB, so not {WANTED[kind]}.")
        try:
            record = json.loads(read_text(path))
            if record["format"] != kind or not isinstance(record["survey"], str):
                raise _not(path, kind)
            newer = record["version"] > VERSION
        except json.JSONDecodeError as error:
            raise HanmoError(
                f"{path} is not sound JSON at line {error.lineno}, so not {WANTED[kind]}."
            ) from error
        except (KeyError, TypeError, ValueError, RecursionError) as error:
            raise _not(path, kind) from error
    if newer:
        raise HanmoError(f"{path} is from a newer hanmo; upgrade hanmo to read it.")
    return record


def _not(path: Path, kind: str) -> HanmoError:
    return HanmoError(f"{path} is not {WANTED[kind]}.")
