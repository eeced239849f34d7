"""The studio's folder of hands. `docs/studio.md` describes its format."""

import json
import secrets
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hanmo import HanmoError, OpenHand
from hanmo.core.files import DRAFT_PREFIX, read_text, replacing

FORMAT, VERSION = "hanmo-studio", 1
RECORD, SAVED = "hand.json", "me.hanmo"
MOST_HANDS = 200

Json = dict[str, Any]


class Gone(HanmoError):
    """What was asked for has been deleted."""


class Stale(HanmoError):
    """Another window changed it first."""

    def __init__(self) -> None:
        super().__init__("That was changed in another window; look again, and then repeat it.")


def new_id() -> str:
    """They sort by age."""
    return f"{time.time_ns() // 10**6:011x}{secrets.token_hex(4)}"


def save_json(path: Path, value: Json) -> None:
    with replacing(path) as draft:
        draft.write_text(json.dumps({"format": FORMAT, "version": VERSION} | value), "utf-8")


def load_json(path: Path) -> Json:
    try:
        value: Json = json.loads(read_text(path))
        if value["version"] > VERSION:
            raise HanmoError(f"{path} was saved by a newer hanmo; upgrade hanmo to open it.")
    except (OSError, ValueError, TypeError, KeyError) as error:
        raise HanmoError(f"{path} is damaged; restore it, or move its folder away.") from error
    return value


@dataclass(slots=True)
class Edit:
    record: Json
    hand: OpenHand


class Desk:
    """One hand. Its samples, picks and manner are in a saved hand, and the rest in its record."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.lock = folder, threading.RLock()
        self.record = load_json(folder / RECORD)
        self._hand: OpenHand | None = None

    @property
    def hand(self) -> OpenHand:
        if self._hand is None:
            with self.lock:
                self._hand = self._hand or OpenHand.load(self.folder / SAVED)
        return self._hand

    @contextmanager
    def editing(self) -> Iterator[Edit]:
        """Edits take turns, each on the latest state. One that fails changes nothing."""
        with self.lock:
            if not (self.folder / RECORD).exists():
                raise Gone("That hand has been deleted.")
            edit = Edit(deepcopy(self.record), self.hand)
            yield edit
            if edit.hand is not self._hand:
                edit.hand.save(self.folder / SAVED)
                edit.record["stamp"], self._hand = new_id(), edit.hand
            save_json(self.folder / RECORD, edit.record)
            self.record = edit.record


class Shelf:
    def __init__(self, folder: Path) -> None:
        self.folder, self._lock = folder / "hands", threading.Lock()
        self.folder.mkdir(exist_ok=True)
        for litter in list(self.folder.rglob(f"{DRAFT_PREFIX}*")):  # left by a killed server
            shutil.rmtree(litter, ignore_errors=True)
        self.desks: dict[str, Desk] = {}
        self.problems: list[str] = []
        for place in sorted(filter(Path.is_dir, self.folder.iterdir())):
            try:
                self.desks[place.name] = Desk(place)
            except HanmoError as error:
                self.problems.append(str(error))

    def __getitem__(self, key: str) -> Desk:
        if key not in self.desks:
            raise Gone("That hand has been deleted.")
        return self.desks[key]

    def add(self, name: str, hand: OpenHand, key: str | None = None) -> str:
        key = key or new_id()
        with self._lock:
            if len(self.desks) >= MOST_HANDS:
                raise HanmoError(f"The studio holds {MOST_HANDS} hands; export and delete some.")
            with replacing(self.folder / key) as draft:
                draft.mkdir()
                hand.save(draft / SAVED)
                save_json(draft / RECORD, {"name": name, "stamp": new_id(), "pages": {}})
            self.desks[key] = Desk(self.folder / key)
        return key

    def remove(self, key: str) -> None:
        """Renamed first, so that it is whole or gone."""
        desk = self[key]
        with desk.lock, self._lock:
            if self.desks.pop(key, None):
                shutil.rmtree(desk.folder.rename(self.folder / f"{DRAFT_PREFIX}{key}"), True)
