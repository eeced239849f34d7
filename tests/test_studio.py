"""The studio's server: what it keeps, and whom it keeps out."""

import io
import json
import shutil
import socket
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from fastapi.testclient import TestClient
from PIL import Image
from studios import Studio, pad_of, until
from support import DATA, EXAMPLE

import hanmo
from hanmo.web.app import application
from hanmo.web.guard import Guard


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    with Studio(tmp_path_factory.mktemp("studio") / "我的 work") as running:
        yield running


def written(studio, characters="永和"):
    hand = studio.hand()
    for character in characters:
        studio.call("POST", f"{hand}/samples", json={"pad": pad_of(character)})
    return hand


def characters(studio, hand):
    return sorted(sample["character"] for sample in studio.call("GET", hand)["samples"])


def test_it_listens_on_loopback_alone_and_once(studio):
    sockets = psutil.Process(studio.process.pid).net_connections()
    assert {s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN} == {"127.0.0.1"}
    with pytest.raises(hanmo.HanmoError, match="A studio is using"):
        hanmo.studio(folder=studio.folder)
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        pytest.raises(hanmo.HanmoError, match="another --port"),
    ):
        hanmo.studio(folder=studio.folder.parent / "other", port=taken.getsockname()[1])


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://elsewhere.test"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Host": "rebound.test", "Origin": "http://rebound.test"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_other_websites_can_neither_read_nor_change(studio, headers):
    before = studio.call("GET", "hands")
    studio.call("GET", "hands", 403, headers=headers)
    studio.call("POST", "hands", 403, headers=headers, json={"name": "theirs"})
    assert studio.call("GET", "hands") == before
    assert "frame-ancestors 'none'" in studio.client.get("/").headers["Content-Security-Policy"]


def test_another_device_needs_the_token(tmp_path):
    app, url = application(tmp_path, Guard(80, "192.0.2.5", "secret")), "http://192.0.2.5"
    phone = TestClient(app, url, client=("192.0.2.9", 1))
    assert [phone.get(path).status_code for path in ("/", "/api/hands", "/?token=guess")] == [
        403
    ] * 3
    assert phone.get("/?token=secret").url == f"{url}/"
    assert phone.get("/api/hands").status_code == 200 and phone.get("/api/invitation").json() == {}
    assert phone.post("/api/hands", json={"name": "a"}).status_code == 403  # it names no origin
    shown = (
        TestClient(app, "http://localhost", client=("127.0.0.1", 1)).get("/api/invitation").json()
    )
    assert shown["url"].endswith("/?token=secret") and "<svg" in shown["svg"]


def test_two_tabs_do_not_overwrite_each_other(studio):
    hand = written(studio, "永")
    stamp = studio.call("GET", hand)["stamp"]
    with ThreadPoolExecutor(4) as tabs:
        list(
            tabs.map(
                lambda c: studio.call("POST", f"{hand}/samples", json={"pad": pad_of(c)}),
                "九年山水",
            )
        )
    assert characters(studio, hand) == sorted("永九年山水")
    for status, value in ((200, 1.2), (409, 0.8)):
        studio.call(
            "PUT", f"{hand}/manner", status, json={"setting": "weight", "value": value, "seen": 1}
        )
        studio.call("PUT", f"{hand}/name", status, json={"name": str(value), "seen": "mine"})
    studio.call("PUT", f"{hand}/manner", json={"setting": "slant", "value": 3, "seen": 0})
    studio.call("PUT", f"{hand}/pick", 409, json={"character": "天", "number": 1, "stamp": stamp})
    state = studio.call("GET", hand)
    assert (state["name"], state["manner"]) == ("1.2", {"weight": 1.2, "slant": 3, "neatness": 0})


def test_bad_uploads_are_named_and_lose_nothing(studio, tmp_path):
    hand = written(studio, "永")
    (tmp_path / "torn.jpg").write_bytes((EXAMPLE.parent / "page.jpg").read_bytes()[:3000])
    (tmp_path / "notes.docx").write_text("x")
    job = studio.start(
        hand, [tmp_path / "torn.jpg", tmp_path / "notes.docx", EXAMPLE / "和.png"], kind="read"
    )
    notes = studio.finished(hand, job)["result"]["notes"]
    assert sorted(note.split()[0] for note in notes) == ["notes.docx", "torn.jpg"]
    job = f"{hand}/jobs/" + studio.call("POST", f"{hand}/jobs")["id"]
    huge = (bytes(2**20) for _ in range(201))
    assert (
        "over 200 MB" in studio.call("PUT", f"{job}/upload?name=a.png", 400, content=huge)["error"]
    )
    studio.call("PUT", f"{job}/upload", params={"name": "../../hand.json"}, content=b"x")
    assert [path.name for path in (studio.folder / job).rglob("*.*")] == ["_.._hand.json"]
    studio.call("PUT", job, 400, json={"kind": "font", "chars": "/etc/passwd"})
    studio.call("POST", f"{hand}/samples", 400, json={"pad": pad_of("永") | {"strokes": [[[1]]]}})
    assert characters(studio, hand) == sorted("永和")


def test_the_preview_is_the_page_that_the_exported_hand_writes(studio, tmp_path):
    hand = written(studio)
    studio.call("POST", f"{hand}/preview", json={"text": "天地"})
    studio.call("PUT", f"{hand}/manner", json={"setting": "slant", "value": 9, "seen": 0})
    (tmp_path / "a.hanmo").write_bytes(studio.client.get(f"/api/{hand}/export").content)
    shown = studio.call("POST", f"{hand}/preview", json={"text": "天地<😀"})
    page = hanmo.write(tmp_path / "a.hanmo", "天地<😀", tmp_path / "a.svg").path
    assert (shown["svg"], shown["missing"]) == (page.read_text("utf-8"), ["😀"])
    sheet = studio.call("GET", f"{hand}/glyphs", params={"first": "赢"})
    assert [glyph["character"] for glyph in sheet["glyphs"][:2]] == ["赢", "的"] and sheet[
        "total"
    ] > 8500


def test_work_and_jobs_survive_a_killed_server_and_cancelling_ends_them(tmp_path):
    with Studio(tmp_path) as studio:
        hand = written(studio, "永")
        studio.start(hand, [EXAMPLE / "和.png"], kind="read")
        font = studio.start(hand, kind="font")
        workers = until(psutil.Process(studio.process.pid).children)
    until(lambda: all(not w.is_running() or w.status() == psutil.STATUS_ZOMBIE for w in workers))
    with Studio(tmp_path) as studio:
        until(lambda: characters(studio, hand) == sorted("永和"))
        until(lambda: studio.job(hand, font)["progress"])
        studio.call("DELETE", f"{hand}/jobs/{font}")
        assert not psutil.Process(studio.process.pid).children()
        assert not (tmp_path / hand / "jobs" / font).exists()
        studio.call("DELETE", hand)
        assert not any((tmp_path / "hands").iterdir())


def test_format_1_opens_whole_and_a_newer_one_is_left_alone(tmp_path):
    shutil.unpack_archive(DATA / "studio-format-1.zip", tmp_path)
    (folder,) = (tmp_path / "hands").iterdir()
    newer = shutil.copytree(folder, folder.with_name("ffffffff"))
    (newer / "hand.json").write_text(json.dumps({"version": 2}))
    client = TestClient(
        application(tmp_path, Guard(80)), "http://localhost", client=("127.0.0.1", 1)
    )
    listing, state = (client.get(f"/api/hands{tail}").json() for tail in ("", f"/{folder.name}"))
    assert [hand["name"] for hand in listing["hands"]] == ["小明"] and "newer" in listing[
        "problems"
    ][0]
    ((key, page),) = state["pages"].items()
    assert [box["character"] for box in page["boxes"].values()] == list("白日依山") and state[
        "count"
    ] == 4
    photo = client.get(f"/api/hands/{folder.name}/pages/{key}").content
    assert list(Image.open(io.BytesIO(photo)).size) == page["size"]
    client.delete(f"/api/hands/{folder.name}/pages/{key}", headers={"Origin": "http://localhost"})
    assert (
        not [*folder.rglob("*.jpg")]
        and client.get(f"/api/hands/{folder.name}").json()["count"] == 0
    )
