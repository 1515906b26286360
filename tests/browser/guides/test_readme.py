"""The two ways in that the README gives, and its pictures of them."""

from playwright.sync_api import expect

from tests.browser.guides.walk import LAPTOP, take_picture
from tests.browser.pages import PHONE

NAMES = "Maya Torres, 8\nOscar Lindgren, 6\nPriya Nair, 9\nJonah Weiss, 5"


def test_a_pasted_list_becomes_teams(transactional_db, open_page):
    page = open_page(PHONE)
    page.goto("/")
    page.get_by_role("textbox").first.fill(NAMES)
    expect(page.get_by_text("4 players").first).to_be_visible()
    take_picture("front", bottom=page.get_by_text("4 players").first)
    page.get_by_role("button", name="Make teams").click()
    expect(page.locator(".line-up.team .player")).to_have_count(4)


def test_the_example_league_has_a_board(transactional_db, open_page):
    page = open_page(LAPTOP | {"viewport": {"width": 1200, "height": 800}})
    page.goto("/")
    page.get_by_role("button", name="Try an example league").click()
    page.get_by_role("link", name="Open the board").click()
    expect(page.locator(".line-up.team")).to_have_count(5)
    take_picture("board", top=page.locator(".board-bar"), bottom=page.locator(".line-up.team .player").nth(1))
