from playwright.sync_api import expect

from tests.browser.pages import PHONE


def prepare(walk, phone):
    walk.make_account("Riverside Baseball")
    walk.import_players("draft-players.csv", 24)
    walk.press("Teams and practices")
    walk.field("Teams").fill("3")
    walk.press("Save")
    walk.press("Majors", of="24 players")
    walk.press("Teams")
    walk.press("Hold a draft")
    walk.field("By hand").check()
    walk.press("Open the room")
    walk.press("Coaches' links")
    phone.goto(walk.page.get_by_label("Team 1", exact=True).input_value())
    walk.press("Back to the draft")


def test_the_draft_guide(follow, open_page):
    with follow("draft") as walk:
        room, phone = walk.page, open_page(PHONE)
        for page in (room, phone):
            page.on("dialog", lambda question: question.accept())
        prepare(walk, phone)
        walk.press("More")
        with room.expect_popup() as popup:
            walk.press("Projector")
        projector = popup.value
        walk.press("Begin the draft")

        expect(phone.get_by_role("heading", name="Your turn")).to_be_visible()
        walk.picture("draft-coach", bottom=phone.get_by_role("button", name="Pick").nth(2))
        walk.press("Pick", on=phone, of="Eli Sato")
        expect(room.locator("#last-pick")).to_contain_text("Eli Sato")
        walk.press("Pick", of="Omar Ibarra")
        expect(room.locator("#last-pick")).to_contain_text("Omar Ibarra")
        walk.press("Undo")
        expect(room.locator("#last-pick")).to_contain_text("Eli Sato")
        for name in ("Kofi Zhou", "Maya Ortiz", "Theo Tran"):
            # By key, since quick clicks on one spot count as a double tap.
            room.get_by_role("button", name=f"Pick {name}").press("Enter")
            expect(room.locator("#last-pick")).to_contain_text(name)
        expect(room.locator("#forecast-gap")).to_be_visible()
        walk.picture(
            "draft-room",
            top=room.get_by_role("region", name="Whose turn it is"),
            bottom=room.get_by_role("button", name="Pick").nth(3),
        )
        expect(projector.locator("#last-pick")).to_contain_text("Theo Tran")
        walk.picture("draft-projector", bottom=projector.get_by_role("table"))

        walk.press("Finish fairly")
        expect(room.locator(".line-up.team")).to_have_count(3)
        walk.press("Share")
        walk.press("Make a family link")
        phone.goto(room.get_by_label("Family link", exact=True).input_value())
        expect(phone.locator(".shared-team li")).to_have_count(24)
