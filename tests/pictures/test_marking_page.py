"""The click-to-mark page, in a real browser."""

import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import sync_playwright

from bot.pictures import blank_picture, marking_page
from bot.rules.body import Kind, Part
from bot.rules.parts import MOST_LOCATIONS, read_parts, write_parts

PARTS = read_parts("head D2 15%, torso G4 31.5x42 hp 5, flail E9 kind head")
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
]


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def visit(browser, tmp_path):
    """Open the page on a phone. Any script error or request fails the test."""
    page = browser.new_page(viewport={"width": 360, "height": 740}, has_touch=True, offline=True)
    file = tmp_path / "mark.html"
    errors, requests = [], []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: requests.append(request.url))

    def opened(parts=PARTS, title="Ogre"):
        file.write_text(marking_page(blank_picture((720, 540)), parts, title), encoding="utf-8")
        page.goto(file.as_uri())
        return page

    yield opened
    page.close()
    assert not errors
    assert [url for url in requests if not url.startswith("data:")] == [file.as_uri()]


def tap(page, across, down):
    box = page.locator("#picture").bounding_box()
    page.tap("#sheet", position={"x": across * box["width"], "y": down * box["height"]})


def name(page, text, button):
    page.fill("#name", text)
    page.click(button)


def test_untouched_parts_come_back_as_given(visit):
    page = visit()
    assert page.input_value("#text") == write_parts(PARTS)
    assert page.locator(".pin span").all_inner_texts() == ["head", "torso", "flail"]


def test_taps_and_edits_make_a_text_the_bot_reads_back(visit):
    page = visit()
    tap(page, 0.6, 0.2)
    page.get_by_label("Remove the pin of head at D2").tap()
    page.click("#parts >> text=torso")
    name(page, "chest", "#rename")
    page.click("#parts >> text=flail")
    page.click("#remove")
    name(page, " left  wing ", "#add")
    tap(page, 0.1, 0.8)
    tap(page, 0.3, 0.9)
    assert read_parts(page.input_value("#text")) == (
        replace(PARTS[0], spots=((0.6, 0.2),)),
        replace(PARTS[1], name="chest"),
        Part("left wing", Kind.WING, ((0.1, 0.8), (0.3, 0.9))),
    )


def test_copy_fills_the_clipboard(visit):
    page = visit()
    page.click("#copy")
    page.wait_for_selector("text=Copied")
    page.press("#name", "ControlOrMeta+v")
    assert read_parts(page.input_value("#name")) == PARTS


def test_a_part_without_pins_is_left_out_and_named(visit):
    page = visit()
    page.click("#clear")
    assert read_parts(page.input_value("#text")) == PARTS[1:]
    assert "head" in page.inner_text("#unmarked")


def test_names_the_bot_could_not_read_are_refused(visit):
    page = visit()
    for text in ("", "a, b", "arm B2", "leg 3x4", "HEAD", "x" * 41):
        name(page, text, "#add")
        assert page.inner_text("#problem"), text
    assert page.locator("#parts button").count() == len(PARTS)


def test_names_stay_text(visit):
    names = ["</script><script>boom()</script>", "<!--<script>", "\"'&lt {{creature}} \\ ü"]
    parts = tuple(Part(text, Kind.OTHER, ((0.5, 0.5),)) for text in names)
    title = "</title><img src=x onerror=boom()>"
    page = visit(parts, title)
    assert page.inner_text("h1") == title
    assert page.locator("#parts button").all_inner_texts() == names
    assert read_parts(page.input_value("#text")) == parts


def test_the_fullest_page_fits_a_phone(visit):
    parts = [Part(f"{'W' * 37} {n}", Kind.OTHER, ((0.99, n / 40),)) for n in range(MOST_LOCATIONS)]
    page = visit(parts, "W" * 40)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    name(page, "one more", "#add")
    assert "at most 40" in page.inner_text("#problem")


def test_marking_can_start_from_nothing(visit):
    page = visit(())
    tap(page, 0.5, 0.5)
    assert page.inner_text("#problem") == "Add a part first."
    name(page, "body", "#add")
    tap(page, 0.5, 0.5)
    assert page.input_value("#text") == "body 50x50"
