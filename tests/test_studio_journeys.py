"""From nothing to a download, in a real browser."""

import shutil

import pypdfium2
import pytest
from fontTools.ttLib import TTFont
from playwright.sync_api import expect, sync_playwright
from studios import Studio, until
from support import EXAMPLE, needs_chromium, path_of

import hanmo
from hanmo.hand.store import load_hand

pytestmark = needs_chromium
MARKUP = '<img src=x onerror="a=1">'
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with Studio(tmp_path_factory.mktemp("studio")) as studio, sync_playwright() as driver:
        yield studio, driver.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(served):
    """On a new hand. Nothing may go wrong in it, nor be fetched from elsewhere."""
    studio, browser = served
    page, faults = browser.new_page(locale="en", viewport={"width": 1100, "height": 900}), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda r: r.url.startswith((studio.url, "data:")) or faults.append(r.url))
    page.goto(studio.url)
    press(page, "Start a new hand")
    page.get_by_text("From a photo").wait_for()
    yield page
    page.close()
    assert not faults


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click(timeout=60_000)


def fetched(page, name, folder):
    page.get_by_role("link", name=name, exact=True).wait_for(timeout=600_000)
    with page.expect_download() as download:
        press(page, name, "link")
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def write(page, strokes, force=0.5):
    """With a stylus."""
    box, device = page.locator("canvas").bounding_box(), page.context.new_cdp_session(page)
    for stroke in strokes[:, ::6] * box["width"] + (box["x"], box["y"]):
        points = [stroke[0], *stroke[1:], stroke[-1]]
        kinds = ["mousePressed", *["mouseMoved"] * (len(stroke) - 1), "mouseReleased"]
        for kind, (x, y) in zip(kinds, points, strict=True):
            event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}
            device.send("Input.dispatchMouseEvent", event | {"pointerType": "pen", "force": force})


def shown(page):
    expect(page.locator(".sheet img")).to_be_visible()
    return page.locator(".sheet img").get_attribute("src")


def test_by_photo(page, tmp_path):
    page.locator("input[type=file]").set_input_files(EXAMPLE.parent / "page.jpg")
    press(page, "Review", "link")
    expect(page.locator(".box")).to_have_count(24)

    press(page, "山")
    page.get_by_label("This character is").fill("出")
    press(page, "Confirm")
    press(page, "水")
    page.locator("form").get_by_role("button", name="Delete").click()
    expect(page.locator(".box")).to_have_count(23)
    press(page, "明")
    corner, whole = (
        page.locator(part).bounding_box() for part in (".box i:visible", ".box[aria-pressed=true]")
    )
    page.mouse.move(corner["x"] + 9, corner["y"] + 9)
    page.mouse.down()
    page.mouse.move(corner["x"] + 9 - 0.62 * whole["width"], corner["y"] + 9)
    page.mouse.up()
    page.get_by_label("This character is").fill("日")
    press(page, "Confirm")
    expect(page.get_by_role("button", name="日", exact=True)).to_have_attribute(
        "aria-pressed", "false"
    )
    page.get_by_label("What the page says").fill((EXAMPLE.parent / "page.txt").read_text("utf-8"))
    press(page, "Read it again")
    expect(page.locator("progress")).to_have_count(1)
    expect(page.locator("progress")).to_have_count(0)
    page.reload()
    expect(page.locator(".box")).to_have_count(23)

    press(page, "Try", "link")
    first = shown(page)
    page.get_by_label("Weight").press("ArrowRight")
    until(lambda: shown(page) != first)
    press(page, "Glyphs", "link")
    page.get_by_label("Find characters").fill("赢")
    press(page, "赢")
    press(page, "2")
    expect(page.locator(".tile.picked")).to_have_count(1)
    press(page, "Download", "link")
    page.get_by_label("Text").fill(f"永和{MARKUP}")
    page.get_by_label("Style").select_option("ruled")
    press(page, "Write it")
    (sheet,) = pypdfium2.PdfDocument(fetched(page, "Download the page", tmp_path))
    assert sheet.get_textpage().get_text_bounded() == f"永和{MARKUP}"

    hand = load_hand(fetched(page, "Export", tmp_path))
    assert hand.written.keys() == {path.stem for path in EXAMPLE.iterdir()} - set("山水明") | set(
        "出日"
    )
    height, width = hand.written["日"][0].ink.shape
    assert width < 0.8 * height and (hand.manner.weight, [*hand.picks]) == (1.05, ["赢"])


def test_by_pad_on_a_phone(page, tmp_path):
    page.set_viewport_size({"width": 390, "height": 800})
    press(page, "Rename")
    page.get_by_label("Its name in font menus").fill(MARKUP)
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(MARKUP)
    press(page, "Open the pad")
    prompts = []
    for count, force in enumerate((0.2, 0.9)):
        expect(page.get_by_text(f"{count} of 24 written")).to_be_visible()
        prompts.append(page.locator(".prompt").text_content())
        write(page, path_of(prompts[-1]), force)
        write(page, path_of("一"))
        press(page, "Undo")
        press(page, "Next")
    expect(page.get_by_text("2 of 24 written")).to_be_visible()
    page.keyboard.press("Escape")
    assert "".join(prompts) == hanmo.OpenHand().most_useful(2)
    light, heavy = (load_hand(fetched(page, "Export", tmp_path)).written[c][0] for c in prompts)
    assert (
        len(light.trajectory) == len(path_of(prompts[0]))
        and heavy.ink.mean() > 1.3 * light.ink.mean()
    )

    press(page, "More", "link")
    press(page, "Write it")
    write(page, path_of("永")[1:])
    press(page, "Done")
    expect(page.get_by_text("Stroke 1 is missing")).to_be_visible()
    press(page, "Download", "link")
    press(page, "Make the font")
    shown(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    press(page, "Cancel")
    expect(page.get_by_role("button", name="Make the font")).to_be_enabled()
    press(page, "中文")
    press(page, "删除")
    press(page, "永久删除")
    expect(page.get_by_text("把你的字，做成字体")).to_be_visible()
    assert page.get_by_text(MARKUP).count() == 0


@pytest.mark.slow
def test_to_a_whole_font_and_the_other_uses(page, saved, tmp_path):
    page.locator("input[type=file]").set_input_files(saved)
    press(page, "Try it →", "link")
    press(page, "Make the font →", "link")
    press(page, "Make the font")
    assert len(TTFont(fetched(page, "Download the font", tmp_path)).getBestCmap()) > 8600
    press(page, "Glyphs", "link")
    expect(page.locator(".tile").first).to_contain_class("doubtful")
    press(page, "More", "link")
    page.locator("input[type=file]").nth(1).set_input_files(sorted(EXAMPLE.iterdir())[:10])
    expect(page.get_by_text("likely the same writer, from 10 characters")).to_be_visible()
    press(page, "Make a survey")
    assert fetched(page, "Download the survey", tmp_path).stat().st_size > 10_000
    press(page, "Beautify")
    press(page, "Open the new hand", "link")
    expect(page.locator("h1")).to_contain_text("(tidier)")
