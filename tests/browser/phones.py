"""A whole game with three phones, and a lesson through a proxy. Its argument is the program."""

import sys
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from room import PATIENCE, Host, Phones, Proxy, wait_until

NAMES = ["Ada", "<img src=x>", "Cy"]
# Ada climbs 3 → 14, 20 → 35 and is home in six rolls. The others creep.
ADAS_ROLLS = [3, 6, 6, 1, 4, 2]
ROLLS = ",".join(f"{face},1,1" for face in ADAS_ROLLS)


def headline(page):
    return page.get_by_role("heading", level=1)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def piece_place(page, seat):
    return page.locator(".piece").nth(seat).evaluate("piece => piece.style.transform")


def sleep_and_return(phones, page, link):
    """The network drops and comes back; and then the page is closed and opened again."""
    page.context.set_offline(True)
    expect(page.get_by_text("Cannot reach the host")).to_be_visible()
    page.context.set_offline(False)
    expect(page.get_by_text("Cannot reach the host")).to_be_hidden()
    phone = page.context
    page.close()
    return phones.open_on(phone, link)


def a_game(program, phones):
    with Host(program, "quick", "--names", "Player", "--speed", "fast", "--rolls", ROLLS) as host:
        link = host.expect(r"http://\S+/\w{10}/")[0]
        pages = []
        for name, scheme in zip(NAMES, ["light", "dark", "light"]):
            page = phones.open(link, scheme)
            with page.expect_response(f"**/*-{scheme}.svg") as picture:
                page.reload()
            assert picture.value.text().startswith("<svg")
            page.get_by_label("Name").fill(name)
            button(page, "Join").tap()
            expect(page.get_by_text("You are in!")).to_be_visible()
            host.expect(name)
            pages.append(page)
        host.press("\r")
        expect(pages[0].get_by_text("Your chance to win")).to_be_visible()
        start = piece_place(pages[2], 0)
        for turn in range(3 * len(ADAS_ROLLS) - 2):
            seat = turn % 3
            if turn == 4:
                pages[seat] = sleep_and_return(phones, pages[seat], link)
            expect(headline(pages[seat])).to_have_text("Your turn")
            expect(headline(pages[seat - 1])).to_have_text(f"{NAMES[seat]}'s turn")
            expect(button(pages[seat - 1], "Roll")).to_have_count(0)
            button(pages[seat], "Roll").click(click_count=2 if turn == 0 else 1)
        expect(headline(pages[0])).to_have_text("You win!")
        expect(headline(pages[1])).to_have_text("Ada wins!")
        expect(pages[2].get_by_role("list", name="Players")).to_contain_text("<img src=x>on 16")
        assert pages[2].locator("img").count() == 0 and piece_place(pages[2], 0) != start
        host.expect("Game over")
        host.press("q")
        expect(headline(pages[2])).to_have_text("The host has gone")


def a_lesson(program, phones):
    proxy = Proxy()
    with Host(program, "learn", "2", "--url", proxy.url) as host:
        link = host.expect(proxy.url + r"/\w{10}/")[0]
        proxy.port_behind = int(host.expect(r"(?s)must lead to.*127\.0\.0\.1:(\d+)\.")[1])
        pages = [phones.open(link), phones.open(link.rstrip("/")), phones.open(link)]
        host.expect("3 phones joined")
        host.press("\r")
        for page, guess, said in [(0, "1/2", "Sent: 1/2, read as 0.5."), (1, "lots", "is not a number"), (1, "35/36", "Sent"), (2, "90 %", "Sent")]:
            pages[page].get_by_label("Your guess").fill(guess)
            button(pages[page], "Send").tap()
            expect(pages[page].get_by_text(said)).to_be_visible()
        host.expect("Guesses from phones: 3 of 3")
        host.press(" ")
        host.expect("median guess 0.9 ")
        answer = host.expect(r"answer (\d+/\d+)")[1]
        expect(headline(pages[0])).to_have_text(f"The answer is {answer}")
        expect(pages[0].get_by_text("You said 1/2.", exact=True)).to_be_visible()
        host.press("w")
        saved = Path(host.home.name, "guesses.csv")
        wait_until(saved.exists, host.text)
        assert [line.split(",")[-1] for line in saved.read_text().splitlines()[:2]] == ["guess", "0.5"]
    assert proxy.strays == [], proxy.strays


def main():
    expect.set_options(timeout=1000 * PATIENCE)
    with sync_playwright() as playwright:
        phones = Phones(playwright)
        for test in [a_game, a_lesson]:
            test(sys.argv[1], phones)
            assert phones.faults == [], phones.faults
            print(f"{test.__name__} ... ok")


main()
