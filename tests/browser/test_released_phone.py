import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE
from tests.released.contents import cards
from tests.released.files import FORMAT_1, read_json, restore


@pytest.mark.smoke
def test_taps_that_the_released_card_queued_are_sent(transactional_db, open_page):
    restore()
    phone, then = read_json(FORMAT_1 / "phone-storage.json"), read_json(FORMAT_1 / "contents.json")
    page = open_page(PHONE, insecure=True)
    page.goto("/method/")
    page.evaluate("(stored) => Object.assign(localStorage, stored)", phone["storage"])
    page.goto(phone["link"])
    page.wait_for_function("() => !Object.keys(localStorage).some((key) => key.startsWith('teamgen:tap:'))")
    expect(page.locator("#status-text")).to_have_text("Saved on the server")
    assert cards() == then["cards_after_the_queue"] != then["cards"]
