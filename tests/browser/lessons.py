"""Goes through the course's pages in Chromium: on a phone, without scripts, and on paper."""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright
from room import chromium

GUESSES = json.loads((Path(__file__).parent / "guesses.json").read_text(encoding="utf-8"))
PHONE = {"width": 360, "height": 740}


def go_through(page):
    """Answers each question rightly. Until then, its answer and the later steps are out of sight."""
    steps = page.locator("section").all()
    for place, step in enumerate(steps):
        assert step.is_visible()
        if not step.locator("form").count():
            continue
        assert not any(later.is_visible() for later in [step.locator(".after"), *steps[place + 1 :]])
        if step.locator("input").count():
            step.locator("input").fill(step.locator("input").get_attribute("data-text"))
            step.locator("input").press("Enter")
        else:
            step.locator("[value=right], [value=show]").first.click()
        verdict = step.locator("output").inner_text()
        assert step.locator(".after").is_visible() and re.fullmatch("(.*ight!)?", verdict), verdict
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
    subprocess.run([Path(sys.argv[1]).resolve(), "learn", "-o", "site"], check=True, cwd=folder)
    site = Path(folder) / "site"
    browser = chromium(playwright)
    page = browser.new_page(viewport=PHONE)
    faults = []
    page.on("pageerror", faults.append)
    for file in sorted(site.glob("*.html")):
        page.goto(file.as_uri())
        go_through(page)

    page.goto((site / "mean.html").as_uri())
    for case in GUESSES:
        for verdict in ["right", "wrong"]:
            for guess in case[verdict].split("|"):
                is_right = page.evaluate("([guess, figure]) => matches(guess, figure)", [guess, case])
                assert is_right == (verdict == "right"), (guess, case["text"])
    first = page.locator("section").first
    for guess, verdict, is_out in [("lots", "Type a number", False), ("1/2", "You said 1/2.", True)]:
        first.locator("input").fill(guess)
        first.get_by_text("Check").click()
        assert verdict in first.locator("output").inner_text()
        assert first.locator(".after").is_visible() == is_out
    third = page.locator("section").nth(2)
    third.locator("input").fill("9")
    third.get_by_text("Check").click()
    assert third.locator("output").inner_text() == "9 is close!"
    page.emulate_media(media="print")
    assert page.locator(".reveal:visible").count() == 4 and not page.locator("input:visible").count()
    page.emulate_media(media="screen")
    page.goto((site / "ruin.html").as_uri() + "#5")
    assert page.locator("section:visible").count() == 6

    plain = browser.new_page(java_script_enabled=False)
    plain.goto((site / "mean.html").as_uri())
    assert plain.locator(".reveal:visible").count() == 4
    assert faults == [], faults
print("The course's pages check guesses and reveal.")
