from playwright.sync_api import expect

from tests.browser.pages import PHONE
from tests.teamgen.draws.factories import FIRST_NAMES

REGULARS = FIRST_NAMES[:15]


def test_the_weekly_game_guide(follow):
    with follow("weekly-game", PHONE | {"viewport": {"width": 390, "height": 480}}) as walk:
        page = walk.page
        page.goto("/")
        walk.field("Paste a list").fill("\n".join(f"{name}, {at * 5 % 8 + 2}" for at, name in enumerate(REGULARS)))
        walk.press("Make teams")
        expect(page.locator(".player")).to_have_count(15)

        page.goto("/")
        walk.press("None")
        for name in REGULARS[:10]:
            page.get_by_role("checkbox", name=name).tap()
        walk.picture("weekly-tonight", bottom=page.get_by_role("button", name="Make teams"))
        walk.press("Make teams")
        walk.press("Copy")
        expect(page.locator(".toast")).to_contain_text("Copied.")
        page.locator(".toast button").click()
        walk.picture("weekly-teams", top=page.locator(".board-bar"), bottom=page.locator(".at-the-pitch"))

        walk.press("Late player")
        page.get_by_role("button", name=REGULARS[10]).tap()
        expect(page.locator(".player")).to_have_count(11)
        walk.press("Enter a result")
        page.get_by_label("Team 1: score").fill("4")
        page.get_by_label("Team 2: score").fill("2")
        walk.press("Save the score")
        expect(page.locator(".side.won")).to_contain_text("Team 1")
        walk.picture("weekly-result", top=page.locator(".tabs"), bottom=page.locator(".night"))

        walk.press("Records and ratings")
        walk.press("Use the learned ratings")
        walk.press("Results")
        walk.press("Make a link")
        expect(page.get_by_label("Link to the results")).to_be_visible()
