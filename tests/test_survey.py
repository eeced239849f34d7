import io
import json
import re
from base64 import b64decode
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from support import needs_chromium, run, screenshot

import hanmo
from hanmo.hand.hand import Hand
from hanmo.hand.store import save_hand
from hanmo.judge.survey.design import design
from hanmo.judge.survey.interval import interval
from hanmo.script.charsets import gb2312

PICTURE = re.compile(r"data:image/png;base64,([^\"]+)")
OTHER = {"genuine": "imitation", "imitation": "genuine"}


@pytest.fixture(scope="module")
def made(saved, tmp_path_factory):
    return hanmo.survey(saved, tmp_path_factory.mktemp("survey") / "test.html")


@pytest.fixture
def key(made):
    return json.loads(made.key.read_text("utf-8"))


def answered(path, key, wrong=0, **changes):
    """A judge who gets the first few wrong."""
    kinds = [question["kind"] for question in key["questions"]]
    answers = [*map(OTHER.get, kinds[:wrong]), *kinds[wrong:]]
    record = {"format": "hanmo-survey-answers", "version": 1, "survey": key["survey"]}
    path.write_text(json.dumps(record | {"sitting": path.stem, "answers": answers} | changes))
    return path


@pytest.mark.parametrize(("count", "shown", "judged"), [(90, 20, 50), (45, 20, 24), (20, 10, 10)])
def test_half_are_imitated_and_no_judged_character_is_seen(hand, count, shown, judged):
    sample, parts = hand.examples[0]
    twice = Hand(tuple((replace(sample, character=c), parts) for c in 2 * gb2312()[:count]))
    plan = design(twice, 0)
    asked = {sample.character for sample in plan.judged}
    assert (len(plan.shown), len(asked), 2 * sum(plan.imitated)) == (shown, judged, judged)
    assert not asked & {*plan.teacher.written, *(sample.character for sample in plan.shown)}
    assert len(plan.teacher.written) == count - judged


def test_the_seed_alone_does_not_give_the_order(hand):
    orders = [design(Hand(hand.entries[n:] + hand.entries[:n]), 0).imitated for n in range(24)]
    assert len({*map(tuple, orders)}) > 20
    assert design(hand, 0).imitated == orders[0] != design(hand, 1).imitated


def test_the_pictures_differ_only_in_their_writing(made, key):
    page = made.path.read_text("utf-8")
    files = [*map(b64decode, PICTURE.findall(page))]
    assert (made.shown, made.judged, made.scaled_down) == (12, 12, True)
    assert len(set(files)) == 24 and len({len(file) for file in files}) == 1
    for file in files:
        image = Image.open(io.BytesIO(file))
        left, top, right, bottom = image.point(lambda level: level > 7).getbbox()
        assert not image.info and image.size == (256, 256)
        assert abs(left + right - 256) < 8 and abs(top + bottom - 256) < 8
    assert len({re.sub(r"\d+", "", tag) for tag in re.findall("<img alt=.*?src", page)}) == 2
    assert not re.search("https?:|url\\(|@import", PICTURE.sub("", page))


def test_a_key_is_never_lost(made, saved):
    before = made.key.read_bytes(), made.path.read_bytes()
    hanmo.survey(saved, made.path)
    with pytest.raises(hanmo.HanmoError, match=r"test-key\.json exists"):
        hanmo.survey(saved, made.path, seed=1)
    assert (made.key.read_bytes(), made.path.read_bytes()) == before


def test_too_few_characters_are_refused(hand, tmp_path):
    save_hand(Hand(hand.entries[:19]), tmp_path / "few.hanmo")
    with pytest.raises(hanmo.HanmoError, match=r"few\.hanmo .*\(19\).* at least 20"):
        hanmo.survey(tmp_path / "few.hanmo", tmp_path / "a.html")
    assert [path.name for path in tmp_path.iterdir()] == ["few.hanmo"]


def test_answers_are_scored_by_person_and_character(made, key, tmp_path):
    answered(tmp_path / "a.json", key, 0, judge="李")
    answered(tmp_path / "b.json", key, 3, judge="李")
    answered(tmp_path / "c.json", key, 6)
    answered(tmp_path / "d.json", key, 6, sitting="c")
    scores = hanmo.score_survey(made.key, tmp_path, tmp_path / "scores.png")
    assert scores.people == {"李": 1, "李 (2)": 0.75, "c": 0.5}
    assert [*scores.characters] == [question["character"] for question in key["questions"]]
    assert [*scores.characters.values()] == pytest.approx([1 / 3] * 3 + [2 / 3] * 3 + [1] * 6)
    assert scores.histogram == [0] * 6 + [1, 0, 0, 1, 0, 0, 1]
    assert scores.interval[0] < scores.accuracy == 0.75 < scores.interval[1]
    assert len(scores.skipped) == 1 and len(scores.imitations) == 6
    assert Image.open(scores.path).convert("L").getextrema()[0] < 50


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"survey": "0"}, "another survey"),
        ({"version": 2}, "newer hanmo"),
        ({"answers": ["genuine"]}, "1 answers to 12"),
        ({"answers": [None] * 12}, "Answer 1 in"),
        ({"judge": 5}, "not a judge's answers"),
        ({"format": "hanmo-survey-key"}, "not a judge's answers"),
        ({"judge": "x" * 100_000}, "over 100 kB"),
    ],
)
def test_unsound_answers_are_refused(made, key, tmp_path, changes, message):
    with pytest.raises(hanmo.HanmoError, match=message):
        hanmo.score_survey(made.key, answered(tmp_path / "a.json", key, **changes))


def test_a_damaged_file_is_refused_with_its_line(made, tmp_path):
    (tmp_path / "a.json").write_text("{\n,")
    with pytest.raises(hanmo.HanmoError, match=r"a\.json is not sound JSON at line 2"):
        hanmo.score_survey(made.key, tmp_path)


@pytest.mark.parametrize(("people", "characters"), [(3, 50), (5, 12), (100, 50)])
def test_the_interval_holds_though_judges_and_characters_vary(people, characters):
    random, imitated, held = np.random.default_rng(0), np.arange(characters) % 2 == 0, 0
    for _ in range(400):
        ease = random.uniform(-0.1, 0.1, (people, 1)) + random.uniform(-0.25, 0.25, characters)
        low, high = interval(random.random(ease.shape) < 0.6 + ease, imitated)
        held += low < 0.6 < high
    assert 0.91 < held / 400 < 0.99


def test_the_command_prints_a_name_as_text(made, key, tmp_path):
    answered(tmp_path / "a.json", key, 3, judge="[red]\x1b[2J")
    answered(tmp_path / "b.json", key, 3)
    done = run("survey", made.key, "--score", "a.json", "b.json", cwd=tmp_path)
    assert "Accuracy: 75.0%" in done.stdout and "[red]\\x1b[2J" in done.stdout


JUDGE = """<script>
const press = (key) => dispatchEvent(new KeyboardEvent("keydown", { key }));
let file;
URL.createObjectURL = (blob) => ((file = blob.parts[0]), "#");
Blob = class { constructor(parts) { this.parts = parts; } };
HTMLAnchorElement.prototype.click = () => {};
byId("begin").click();
["ArrowRight", "2", "ArrowLeft", ..."121212121212"].forEach(press);
byId("name").value = "李";
byId("finish").requestSubmit();
const { sitting, ...record } = JSON.parse(file);
if (JSON.stringify(record) === JSON.stringify(EXPECTED)) document.body.style.background = "#0f0";
</script>"""


@needs_chromium
def test_a_judge_can_answer_by_keyboard_and_save(made, key, tmp_path):
    expected = {"format": "hanmo-survey-answers", "version": 1, "survey": key["survey"]}
    expected |= {"judge": "李", "answers": ["genuine", "imitation"] * 6}
    script = JUDGE.replace("EXPECTED", json.dumps(expected))
    (tmp_path / "a.html").write_text(made.path.read_text("utf-8") + script, "utf-8")
    assert screenshot(tmp_path / "a.html").convert("RGB").getpixel((2, 2)) == (0, 255, 0)
