"""Prints a kit in four languages in Chromium, on A4, on Letter and as a poster."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright
from room import chromium

LANGUAGES = Path(__file__).parent.parent / "languages"
# The flags, the paper in the printer, and the pages that come out.
ORDERS = [
    ([], "A4", 5),
    ([], "Letter", 5),
    (["--paper", "a4"], "A4", 5),
    (["--paper", "letter", "--poster", "2x2"], "Letter", 8),
]
OVERFLOWING = """[...document.querySelectorAll('section:not(.sheet), section:not(.sheet) :is(li, header, figure)')]
    .filter(box => box.scrollWidth > box.clientWidth + 1).map(box => box.textContent)"""
# In the first rule, whether the full stop stands to the left of the first letter.
RUNS_LEFTWARDS = """() => {
    const text = document.querySelector('.rules li').firstChild
    const left = at => {
        const letter = new Range()
        letter.setStart(text, at)
        letter.setEnd(text, at + 1)
        return letter.getBoundingClientRect().left
    }
    return left(text.length - 1) < left(0)
}"""

with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
    page = chromium(playwright).new_page()
    kit = Path(folder) / "kit.html"
    for language in ["en", "es", "hi", "ar"]:
        for flags, paper, count in ORDERS:
            subprocess.run([sys.argv[1], "draw", "board", LANGUAGES / f"{language}.toml", "-o", kit, *flags], check=True)
            page.goto(kit.as_uri())
            printed = page.pdf(format=paper, prefer_css_page_size=True)
            pages = len(re.findall(rb"/Type\s*/Page\b", printed))
            assert pages == count, (language, flags, paper, pages)
            assert page.evaluate(OVERFLOWING) == [], (language, flags)
        assert page.evaluate(RUNS_LEFTWARDS) == (language == "ar"), language
        english = re.findall("[A-Za-z]{2,}", page.evaluate("document.body.textContent"))
        assert language in ["en", "es"] or english == [], english
print("The kit prints in four languages.")
