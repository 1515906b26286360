from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.pages import PHONE
from tryouts.models import Evaluator


def prepare(walk):
    walk.make_account("Riverside Soccer")
    walk.import_players("tryout-players.csv", 26)
    walk.press("U12", of="26 players")
    walk.press("Tryout")
    walk.press("General", of="Skill")
    walk.press("Evaluators")
    walk.page.get_by_label("Names, one on each line").fill("Kim, Jo, Sam")
    walk.press("Add evaluators")
    walk.press("Print slips")
    expect(walk.page.get_by_text("Scan the code with the Camera app")).to_have_count(3)
    walk.page.go_back()


def score(walk, phone):
    walk.press("Check-in")
    walk.page.get_by_label("Bib: Bea Grant").fill("7")
    walk.press("Check in", of="Bea Grant")
    expect(walk.page.get_by_text("1 of 26 here")).to_be_visible()

    phone.goto(reverse("phones:card", args=[Evaluator.objects.get(name="Kim").token]))
    phone.get_by_role("link", name="Bea Grant").tap()
    for criterion, value in {"Skill": "4", "Athleticism": "3"}.items():
        phone.get_by_label(criterion, exact=True).get_by_role("button", name=value).tap()
    expect(phone.get_by_role("button", name="Saved on the server")).to_be_visible()
    walk.picture("tryout-card", bottom=phone.get_by_label("Game sense", exact=True).filter(visible=True))

    walk.press("Scores")
    walk.press("Import or export")
    walk.upload("A CSV file or a workbook", "tryout-scores.csv")
    walk.press("Import")
    expect(walk.page.get_by_role("heading", name="Import cards")).to_be_hidden()


def test_the_tryout_guide(follow, open_page):
    with follow("tryout") as walk:
        page, phone = walk.page, open_page(PHONE)
        prepare(walk)
        score(walk, phone)
        walk.press("Results")
        walk.picture("tryout-results", top=page.get_by_role("table"), bottom=page.get_by_role("row").nth(6))

        walk.press("Tiers")
        for label, values in {"Name": ["A", "B"], "Teams": ["1", "2"], "Players a team": ["8", "8"]}.items():
            fields = walk.field(label)
            for tier, value in enumerate(values):
                fields.nth(tier).fill(value)
        walk.press("Save and make teams")
        expect(page.locator("#not-placed .player")).to_have_count(2)
        walk.picture(
            "tryout-tiers", top=page.get_by_role("heading", name="Tier A"), bottom=page.locator(".line-up.team").last
        )

        walk.press("Share")
        walk.press("Make a family link")
        phone.goto(page.get_by_label("Family link", exact=True).input_value())
        expect(phone.locator(".shared-team li")).to_have_count(24)
        walk.picture("tryout-family", bottom=phone.locator(".shared-team").first)
