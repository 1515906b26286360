"""Both ways through, with no pointer at all."""

import pytest
from playwright.sync_api import expect

from tests.factories import PlayerFactory
from tryouts.models import Score


def tab_to(target):
    expect(target).to_be_visible()
    target.page.wait_for_load_state()
    for _ in range(120):
        if target.evaluate("element => element === document.activeElement"):
            return
        target.page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {target}")


def press(page, role, name):
    tab_to(page.get_by_role(role, name=name, exact=True).first)
    page.keyboard.press("Enter")


def publish(page):
    expect(page.locator(".card.team")).to_have_count(2)
    press(page, "link", "Share")
    press(page, "button", "Make a family link")
    expect(page.get_by_label("Family link", exact=True)).to_be_visible()


def test_from_a_typed_list_to_a_link(open_page):
    page = open_page()
    page.goto("/")
    tab_to(page.get_by_label("Paste a list"))
    page.keyboard.type("Ana, 1\nBo, 2\nCal, 3\nDee, 4")
    press(page, "button", "Make teams")
    publish(page)


def test_from_typed_scores_to_a_link(open_page, user, roster):
    for name in ("Ana", "Bo", "Cal", "Dee"):
        PlayerFactory(roster=roster, name=name)
    page = open_page(user=user)
    page.goto(roster.get_absolute_url())
    press(page, "link", "Tryout")
    tab_to(page.get_by_role("button", name="Soccer"))
    page.keyboard.press("Enter")
    press(page, "link", "Scores")
    tab_to(page.get_by_label("Evaluator’s name"))
    page.keyboard.type("Robin\n")
    tab_to(page.locator("#grid tbody input").first)
    page.keyboard.type("11111" + "22222" + "33333" + "44444")
    expect(page.locator("#grid-status")).to_contain_text("All saved")
    press(page, "link", "See the results")
    assert Score.objects.count() == 20
    press(page, "button", "Make teams")
    publish(page)
