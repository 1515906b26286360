import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE, check_page
from tests.tryouts.pitch import Pitch
from tryouts.models import Attendance, Evaluator


@pytest.fixture
def pitch(transactional_db, roster):
    return Pitch(roster, criteria=["Ball control", "Passing", "Speed"])


def test_evaluators_get_links_limits_and_slips(open_page, device, user, pitch):
    page = open_page(device, user=user, insecure=True)
    page.goto(pitch.url("evaluators"))
    page.get_by_label("Names, one on each line").fill("Kim Ito\nJo Haddad")
    page.get_by_role("button", name="Add evaluators").click()
    page.get_by_role("link", name="QR code and limits Kim Ito").click()
    page.get_by_label("Passing").check()
    page.get_by_label("Only these bibs").fill("1-3")
    page.locator("summary", has_text="Own children").click()
    page.get_by_label("Find a player: Own children").fill("ito")
    page.get_by_role("group", name="Own children").locator("input:visible").check()
    check_page(page, "evaluator")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Passing · bibs 1-3 · not Ben Ito")).to_be_visible()
    page.get_by_label("Bibs only").check()
    expect(page.get_by_text("Evaluators now see bibs only.")).to_be_visible()
    check_page(page, "evaluators")

    page.get_by_role("link", name="Print slips").click()
    check_page(page, "slips")
    with page.expect_response("**/printed/"):
        page.pdf()
    assert set(Evaluator.objects.values_list("printed_address", flat=True)) == {page.evaluate("location.origin")}

    page.goto(pitch.url("paper_cards"))
    page.get_by_label("For", exact=True).select_option("each")
    expect(page.locator(".paper")).to_have_count(3)
    check_page(page, "paper-cards")
    page.goto(pitch.url("phone_test"))
    check_page(page, "phone-test")
    page.goto(page.get_by_label("Or type this address").input_value())
    expect(page.get_by_role("heading", name="This phone is ready")).to_be_visible()
    check_page(page, "phone-check")


def test_check_in_and_a_merge_with_undo(open_page, device, user, pitch):
    pitch.neighbour(names=["Zed Weiss"])
    Attendance.objects.all().delete()
    page = open_page(device, user=user, insecure=True)
    page.goto(pitch.url("check_in"))
    page.get_by_label("Bib: Ben Ito").fill("7")
    page.get_by_role("button", name="Check in Ben Ito").click()
    expect(page.get_by_text("1 of 4 here")).to_be_visible()
    page.get_by_label("Bib: Dev Rao").fill("7")
    page.keyboard.press("Tab")
    expect(page.get_by_text("Ben Ito has bib 7 already.")).to_be_visible()
    page.get_by_label("Bib: Dev Rao").fill("3")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Dev Rao has bib 3.")).to_be_visible()
    page.get_by_label("give the next free bib from").fill("7")
    page.get_by_role("button", name="Check in Ada Okafor").click()
    expect(page.get_by_label("Bib: Ada Okafor")).to_have_value("8")
    check_page(page, "check-in")

    page.get_by_role("searchbox").fill("zed")
    if page.viewport_size["width"] < 640:
        keyboard_top = page.viewport_size["height"] / 2
        assert page.get_by_role("button", name="Check in Zed Weiss").bounding_box()["y"] < keyboard_top - 50
    check_page(page, "check-in-search")
    page.get_by_role("button", name="Check in Zed Weiss").click()
    expect(page.get_by_role("button", name="Here Zed Weiss")).to_be_visible()
    page.get_by_role("searchbox").fill("Clio Nunez")
    page.get_by_role("button", name="Add them as a walk-on").click()
    check_page(page, "walk-on")
    page.get_by_role("button", name="Add and check in").click()
    expect(page.get_by_label("Bib: Clio Nunez")).to_have_value("9")
    expect(page.get_by_text("3 of 5 here")).to_be_visible()

    page.locator("summary", has_text="More").click()
    page.get_by_role("button", name="Give bibs in a run").click()
    check_page(page, "bib-run")
    page.get_by_role("button", name="Give bibs", exact=True).click()
    expect(page.get_by_label("Bib: Cleo Núñez")).to_have_value("1")

    page.get_by_role("link", name="Merge a walk-on").click()
    check_page(page, "mix-ups")
    page.get_by_role("button", name="Yes, merge").click()
    check_page(page, "mix-ups-done")
    assert pitch.players[2].attendances.get().bib == "9"
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("button", name="Yes, merge")).to_be_visible()


def test_an_error_at_check_in_goes_once_it_is_put_right(open_page, user, pitch):
    Attendance.objects.update(present=False)
    page = open_page(user=user)
    page.goto(pitch.url("check_in"))
    error = page.locator(".toast.bad")
    page.get_by_label("Bib: Dev Rao").fill("1")
    page.get_by_role("button", name="Check in Dev Rao").click()
    expect(error).to_contain_text("Ada Okafor has bib 1 already.")
    page.get_by_role("button", name="Check in Ben Ito").click()
    expect(page.get_by_text("Ben Ito is here, with bib 2.")).to_be_visible()
    expect(error).to_be_visible()
    page.get_by_label("Bib: Dev Rao").fill("9")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Dev Rao has bib 9.")).to_be_visible()
    expect(error).to_have_count(0)

    page.get_by_role("button", name="Walk-on").click()
    page.get_by_label("Name", exact=True).fill("Eve Lund")
    page.locator("#walk-on-bib").fill("1")
    page.get_by_role("button", name="Add and check in").click()
    expect(error).to_be_visible()
    page.get_by_role("button", name="Cancel").click()
    expect(error).to_have_count(0)


def test_the_tabs_take_one_row_on_a_phone_and_reach_every_page(open_page, user, pitch):
    pitch.day.groups.create(name="Blue")
    page = open_page(PHONE, user=user)
    page.goto(pitch.url("results"))
    tabs = page.get_by_role("navigation", name="Tryout")
    assert tabs.bounding_box()["height"] < 50
    for label, name in [("Criteria and days", "setup"), ("Evaluators", "evaluators"), ("Groups", "groups")]:
        tabs.locator("summary").press("Enter")
        check_page(page, "tryout-tabs-menu")
        tabs.get_by_role("link", name=label).click()
        expect(page).to_have_url(pitch.url(name))


def test_the_results_start_on_a_phones_first_screen_and_show_no_idle_column(open_page, user, pitch):
    for player in pitch.players:
        pitch.correct(player, 3)
    page = open_page(PHONE, user=user)
    page.goto(pitch.url("results"))
    expect(page.locator("#ratings tbody tr").first).to_be_in_viewport(ratio=0.3)
    headings = ["Rank", "Player", "Rating", "Ball control", "Passing", "Speed"]
    expect(page.get_by_role("columnheader")).to_have_text(headings)
    other = pitch.phone(pitch.add("Kim").evaluator)
    other.send(other.tap(pitch.players[0], 4), other.note(pitch.players[0], "Left foot"))
    page.reload()
    expect(page.get_by_role("columnheader")).to_have_text([*headings, "Cards", "Notes"])
